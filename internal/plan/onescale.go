package plan

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/life"
)

// selfFraming returns the panels, of several, that leave their view to the scene's camera, which gives no region.
func (p *planner) selfFraming() (panels []*panel) {
	for _, panel := range p.panels {
		if len(p.panels) > 1 && panel.Camera.Region.Empty() && !panel.OwnCamera {
			panels = append(panels, panel)
		}
	}
	return panels
}

// matchAims gives the panels that frame themselves bounds of one size. If any is compared with the first,
// those that stand still get the same bounds.
func (p *planner) matchAims() {
	var aims, still []*aim
	var union camera.Bounds
	for _, panel := range p.selfFraming() {
		if panel.aim.bounds.Empty() || panel.isSolid() {
			continue
		}
		aims = append(aims, &panel.aim)
		if panel.aim.velocity == nil {
			still = append(still, &panel.aim)
			union = union.Union(panel.aim.bounds)
		}
	}
	if p.anyPanel(isCompared) {
		for _, a := range still {
			a.bounds = union
		}
	}
	if len(aims) > 0 {
		matchSizes(aims)
	}
}

// matchSizes widens all the bounds to the widest and the tallest. Those that stand still keep to whole cells.
func matchSizes(aims []*aim) {
	largest := aims[0].bounds
	for _, a := range aims {
		largest = largest.Widened(a.bounds)
	}
	across, down := camera.Lens{}.Extent(largest)
	width, height := bigint.Ceil(across), bigint.Ceil(down)
	centred := func(first, size, wider *big.Int) *big.Int {
		return bigint.Sub(first, bigint.Shr(bigint.Sub(wider, size), 1))
	}
	for _, a := range aims {
		if a.velocity != nil {
			a.bounds = a.bounds.Widened(largest)
			continue
		}
		own := a.bounds.Cells()
		x, y := centred(own.X, own.Width, width), centred(own.Y, own.Height, height)
		a.bounds = camera.BoundsOf(life.Rect{X: x, Y: y, Width: width, Height: height})
	}
}

// shareScale gives the panels that frame themselves cells of one size, at every instant.
func (p *planner) shareScale() {
	panels := p.selfFraming()
	var paths []camera.Path
	for _, panel := range panels {
		paths = append(paths, panel.path)
	}
	for i, path := range camera.AtOneScale(paths) {
		panels[i].path = path
	}
}
