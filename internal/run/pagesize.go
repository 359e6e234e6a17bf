package run

import (
	"cmp"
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

// naturalPage returns the size of a picture that follows from its views, and that of its text. It sets each
// subject's pixels to a cell.
func (p *Plan) naturalPage(page overlay.Contents, aims []aim, scales []*big.Rat) (size image.Point, unit float64, err error) {
	room, rows := largestDefault, (len(p.slots)+page.Columns-1)/page.Columns
	if len(p.slots) > 1 {
		const leastRoom = 120
		room = image.Pt(max(largestSpread.X/page.Columns, leastRoom), max(largestSpread.Y/rows, leastRoom))
	}
	for i, s := range p.subjects {
		var own image.Point
		if own, scales[i], err = s.naturalSize(aims[i], room); err != nil {
			return size, 0, err
		}
		size = image.Pt(max(size.X, own.X), max(size.Y, own.Y))
	}
	border := 2 * (p.Scene.Canvas.Bleed + p.Scene.Canvas.Margin)
	unit = overlay.Unit(image.Pt(size.X*page.Columns, size.Y*rows))
	size = overlay.NewLayout(page, unit, 1).Around(size).Add(image.Pt(border, border))
	return size, unit, scene.CheckCanvas(bigint.Of(size.X), bigint.Of(size.Y))
}

// naturalSize returns the size of a stage that follows from its view, and the pixels to a cell.
func (s *subject) naturalSize(a aim, room image.Point) (image.Point, *big.Rat, error) {
	if a.box.Empty() || s.Camera.Keys != nil {
		return image.Pt(min(defaultCanvas.X, room.X), min(defaultCanvas.Y, room.Y, room.X)), nil, nil
	}
	lens, scale, largest := camera.Lens{Size: room, Honeycomb: s.Style.Honeycomb}, bigint.Fraction(s.Canvas.Cell, 1), largestDefaultCell
	if len(s.Overlays) > 0 {
		largest = largestAnnotatedCell
	}
	if s.Canvas.Cell == 0 {
		scale = lens.Fit(a.box).Scale
		if whole := bigint.Floor(scale); whole.Sign() > 0 {
			scale = bigint.Rat(bigint.Min(whole, bigint.Of(largest)))
		}
	}
	width, height := pixelsOf(lens, a.box, scale)
	return image.Pt(int(width.Int64()), int(height.Int64())), scale, scene.CheckCanvas(width, height)
}

// columns returns how many slots go in a row: what the scene says, or else whatever gives a view the most room.
func (p *Plan) columns(page overlay.Contents, a aim) int {
	count, sheet := len(p.slots), p.Scene.Sheet
	if sheet.Columns > 0 {
		return min(sheet.Columns, count)
	}
	if len(p.subjects) > 1 && len(sheet.Generations) > 1 {
		return len(sheet.Generations)
	}
	const emptySlotCost, widestTried = 0.08, 64
	size, tall := cmp.Or(p.Scene.Canvas.Size, largestSpread), 1.0
	if !a.box.Empty() {
		across, down := camera.Lens{Honeycomb: p.subjects[0].Style.Honeycomb}.Extent(a.box)
		tall = bigint.Float(bigint.Quotient(down, across))
	}
	best, widest := count, 0.0
	for columns := min(count, widestTried); columns > 0 && count > 1; columns-- {
		page.Columns = columns
		room := overlay.NewLayout(page, overlay.Unit(size), 1).Room(image.Rectangle{Max: size}.Inset(p.Scene.Canvas.Bleed + p.Scene.Canvas.Margin))
		width, rows := min(float64(room.X), float64(room.Y)/tall), (count+columns-1)/columns
		if width *= 1 - min(emptySlotCost*float64(rows*columns-count), 0.5); width > widest {
			best, widest = columns, width
		}
	}
	return best
}
