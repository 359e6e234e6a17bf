package scene

import (
	"image"
	"image/draw"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

const maxInsetSide, maxFocusRange, maxImagePixels = 256, 20, 1 << 25

var insetCells = refined(rectangle, func(r life.Rect) (life.Rect, error) {
	if bigint.Above(bigint.Max(r.Width, r.Height), maxInsetSide) {
		return r, mistake.Newf("an inset can have %d cells on a side at most", maxInsetSide).
			Try("show fewer, or use panels")
	}
	return r, nil
})

var overlayImage = loadedBy(func(c *checker, n *yamltree.Node) (*image.NRGBA, error) {
	file, err := c.measurePicture(n)
	if err != nil {
		return nil, err
	}
	if file.pixels > maxImagePixels {
		return nil, mistake.Newf("this picture has more than %d million pixels", maxImagePixels/1_000_000).
			Try("shrink it")
	}
	return parsedFile(c, file.path, func(data []byte) (*image.NRGBA, error) {
		colors, err := stencil.DecodeColors(data)
		if err != nil {
			return nil, err
		}
		pixels := image.NewNRGBA(colors.Pixels.Rect)
		draw.Draw(pixels, pixels.Rect, colors.Pixels, image.Point{}, draw.Src)
		return pixels, nil
	})
})

// neighborsInFocus returns the ways from a cell to those that its rule counts. They are found by asking which cells
// count a lone one.
func (c *checker) neighborsInFocus(focus *yamltree.Node, rule life.Rule) (ways []image.Point) {
	reach := rule.Range()
	if reach > maxFocusRange {
		c.fail(focus,
			mistake.Newf("a focus can show a range of %d at most, and this rule's is %d", maxFocusRange, reach).
				Try("use a box instead"))
		return nil
	}
	side := 2*reach + 1
	room, _ := life.NewWorld(int64(4*side), int64(4*side), life.Wrap) // it is small enough
	if roomy, err := rule.In(room); err == nil {
		rule = roomy
	}
	var lone life.Builder
	_ = lone.AddRow(0, 0, 1) // one cell is within every limit
	window := life.NewRect(int64(-reach), int64(-reach), int64(side), int64(side)).Window(0)
	for i, count := range rule.Neighbors(lone.Snapshot(), window) {
		if way := image.Pt(reach-i%side, reach-i/side); count != 0 && way != (image.Point{}) {
			ways = append(ways, way)
		}
	}
	return ways
}

// checkCloseUps reports a focus, an inset or an image in a panel whose look cannot have it.
func (c *checker) checkCloseUps(d *document, panel *Panel) {
	refuse := func(what, advice string) { c.fail(d.keys.overlays.node, mistake.New(what, advice)) }
	has := func(test func(Style) bool) bool {
		passes := func(l Layer) bool { return slices.ContainsFunc(l.Styles.Extremes(), test) }
		return slices.ContainsFunc(panel.Layers, passes)
	}
	ofCells := panel.Has(overlay.Focus) || panel.Has(overlay.Inset)
	switch {
	case d.keys.panels.given() || !ofCells && !panel.Has(overlay.Image): // each panel checks its own
	case has(func(s Style) bool { return s.Pens }):
		refuse("pens cannot draw a focus, an inset or an image", "use a box, or remove style.pens")
	case ofCells && has(func(s Style) bool { return s.Solid.Form != paint.Flat }):
		refuse("a focus and an inset need a flat picture", "remove them, or style.solid")
	case panel.Has(overlay.Inset) && panel.Layers[0].Layering != nil:
		refuse("an inset cannot blend layers", "show the close view as one of some panels, with its own camera.region")
	}
}
