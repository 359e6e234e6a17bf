package plan

import (
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene"
)

var (
	// A scene with no canvas gets the largest picture within largestDefault whose cells are a whole
	// number of pixels, and at most largestDefaultCell. If its view changes size, it gets defaultCanvas.
	largestDefault = image.Pt(1280, 960)
	defaultCanvas  = image.Pt(1280, 720)
	// Views that are side by side share largestSpread.
	largestSpread = image.Pt(1800, 1100)
)

// Cells may be larger where text has to fit in them or beside them.
const largestDefaultCell, largestAnnotatedCell = 48, 120

func larger(a, b image.Point) image.Point { return image.Pt(max(a.X, b.X), max(a.Y, b.Y)) }

// fullSize returns the size of the picture before any shrinking, and that of its text. If the scene gives no
// size it follows from the views, which then fixes each panel's scale.
func (p *planner) fullSize(contents overlay.Contents) (size image.Point, unit float64, err error) {
	canvas := p.piece.Canvas
	if !contents.Grows {
		return canvas.Size, p.textUnit(contents, canvas.Size), nil
	}
	room := largestDefault
	rows := (p.slotCount() + contents.Columns - 1) / contents.Columns
	if p.slotCount() > 1 {
		const leastRoom = 120
		room = larger(image.Pt(largestSpread.X/contents.Columns, largestSpread.Y/rows), image.Pt(leastRoom, leastRoom))
	}
	var view image.Point
	for _, panel := range p.panels {
		own, err := p.naturalSize(panel, room)
		if err != nil {
			return size, 0, err
		}
		view = larger(view, own)
	}
	border := 2 * (canvas.Bleed + canvas.Margin)
	unit = overlay.Unit(image.Pt(view.X*contents.Columns, view.Y*rows))
	size = overlay.NewLayout(contents, unit, 1).Around(view).Add(image.Pt(border, border))
	return size, unit, scene.CheckCanvas(bigint.Of(size.X), bigint.Of(size.Y))
}

// naturalSize returns the pixels that a panel's view would like within some room, and sets its scale.
func (p *planner) naturalSize(n *panel, room image.Point) (image.Point, error) {
	if n.aim.bounds.Empty() || n.Camera.Keys != nil {
		return image.Pt(min(defaultCanvas.X, room.X), min(defaultCanvas.Y, room.Y, room.X)), nil
	}
	n.scale = bigint.Fraction(p.piece.Canvas.Cell, 1)
	if p.piece.Canvas.Cell == 0 {
		n.scale = n.naturalScale(room)
	}
	width, height := n.pixels()
	return image.Pt(int(width.Int64()), int(height.Int64())), scene.CheckCanvas(width, height)
}

func (n *panel) naturalScale(room image.Point) *big.Rat {
	largest := largestDefaultCell
	if len(n.Overlays) > 0 {
		largest = largestAnnotatedCell
	}
	scale := n.scaleWithin(room)
	if whole := bigint.Floor(scale); whole.Sign() > 0 {
		return bigint.Rat(bigint.Min(whole, bigint.Of(largest)))
	}
	return scale
}

// scaleWithin returns the most pixels to a cell at which the panel's aim fits some room.
func (n *panel) scaleWithin(room image.Point) *big.Rat {
	return camera.Lens{Size: room, Honeycomb: n.style.Honeycomb}.Fit(n.aim.bounds).Scale
}

// extent returns the width and height of the panel's aim, in cells' widths.
func (n *panel) extent() (across, down *big.Rat) {
	return camera.Lens{Honeycomb: n.style.Honeycomb}.Extent(n.aim.bounds)
}

// pixels returns the size of the panel's aim at its scale.
func (n *panel) pixels() (width, height *big.Int) {
	across, down := n.extent()
	return bigint.Ceil(bigint.Product(across, n.scale)), bigint.Ceil(bigint.Product(down, n.scale))
}
