package paint

import (
	"image"
	"image/color"
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Blocks is how many blocks a Brightness has on each side.
const Blocks = 12

// leastMeasured is the pixels within which small cells may be measured together, however small a block is.
const leastMeasured = 2

// Brightness is how far the mean luminance of each block of a page is from that of the book's background.
type Brightness struct {
	Blocks [Blocks][Blocks]float32
	Empty  bool // no cell shows
}

// Brightness measures a page from its cells, without drawing it. A transparent background counts as white.
func (b *Book) Brightness(page Page) *Brightness {
	var result *Brightness
	for _, page := range page.showing(b.Background) {
		if own := b.ownBrightness(&page); result == nil {
			result = own
		} else {
			result.dissolve(own, page.Opacity, luminanceOf(b.Background))
		}
	}
	return result
}

func luminanceOf(background color.NRGBA) float32 { return onWhite(light.Of(background)).Luminance() }

func onWhite(c light.Color) light.Color { return c.Over(light.Color{R: 1, G: 1, B: 1, A: 1}) }

func (b *Book) ownBrightness(page *Page) *Brightness {
	result := &Brightness{Empty: true}
	grid := blockGrid{float64(b.Size.X) / Blocks, float64(b.Size.Y) / Blocks}
	around := luminanceOf(page.Background)
	result.add(grid, surface.BoxOf(image.Rectangle{Max: b.Size}), around-luminanceOf(b.Background))
	for slot := range page.slots() {
		result.add(grid, surface.BoxOf(slot[0].View.Area), luminanceOf(slot[0].Look.background)-around)
		if slot[0].Layer == nil {
			result.addCells(grid, slot[0].settled())
		} else {
			result.addLayers(grid, slot)
		}
	}
	return result
}

// dissolve mixes in another page. Pages mix as sRGB values, which are about a power of their luminance.
func (b *Brightness) dissolve(upper *Brightness, opacity float64, zero float32) {
	const gamma = 2.2
	level := func(change float32) float64 { return math.Pow(float64(max(zero+change, 0)), 1/gamma) }
	b.Empty = b.Empty && upper.Empty
	for y := range Blocks {
		for x := range Blocks {
			mix := (1-opacity)*level(b.Blocks[y][x]) + opacity*level(upper.Blocks[y][x])
			b.Blocks[y][x] = float32(math.Pow(mix, gamma)) - zero
		}
	}
}

// add spreads a change of luminance over a box on the canvas.
func (b *Brightness) add(grid blockGrid, box surface.Box, change float32) {
	grid.each(box, func(x, y int, share float32) { b.Blocks[y][x] += change * share })
}

// addCells adds those of a frame that is no layer.
func (b *Brightness) addCells(grid blockGrid, f *Frame) {
	ground := luminanceOf(f.Look.background)
	change := func(c light.Color) float32 { return c.Luminance() - ground*c.A }
	columns, rows, share := grid.ofSmallCells(f)
	if share == 0 {
		grid.eachSpot(f, surface.Point{}, func(s *spot, box surface.Box) {
			b.Empty = false
			b.add(grid, box, change(s.color))
		})
		return
	}
	var changes [256]float32
	for ink, s := range f.Look.shades {
		changes[ink] = change(s.light) * share
	}
	f.inks().each(f.View.samples(), func(p image.Point, ink uint8) {
		b.Blocks[rows[p.Y]][columns[p.X]] += changes[ink]
		b.Empty = false
	})
}

// blockGrid is the width and the height of a block, in pixels.
type blockGrid surface.Point

// each visits the blocks that a box on the canvas touches, with the share of each that it covers.
func (g blockGrid) each(box surface.Box, visit func(x, y int, share float32)) {
	left, top, right, bottom := box.Left/g.X, box.Top/g.Y, box.Right/g.X, box.Bottom/g.Y
	for y := max(int(top), 0); float64(y) < bottom && y < Blocks; y++ {
		for x := max(int(left), 0); float64(x) < right && x < Blocks; x++ {
			width := min(right, float64(x+1)) - max(left, float64(x))
			height := min(bottom, float64(y+1)) - max(top, float64(y))
			visit(x, y, float32(width*height))
		}
	}
}

// detail returns the size in pixels of what is too small to matter to a block.
func (g blockGrid) detail() float64 { return min(g.X, g.Y) / 4 }

// eachSpot visits the spots of a frame that show once they are moved, each with a box that has as much ink.
func (g blockGrid) eachSpot(f *Frame, offset surface.Point, visit func(*spot, surface.Box)) {
	viewport := surface.BoxOf(f.View.Area)
	f.spots(viewport, f.View.coarseEnough(max(g.detail(), leastMeasured)), func(s *spot, side float64) {
		side = f.covered(s, side)
		if box := surface.Around(s.at.Plus(offset), side, side); box.Overlaps(viewport) {
			visit(s, box)
		}
	})
}

// ofSmallCells returns the block that holds the centre of each column and row of a frame's cells, and the share of
// one that a cell covers. Counting cells by those is many times quicker. The share is 0 if it would not do.
func (g blockGrid) ofSmallCells(f *Frame) (columns, rows []uint8, share float32) {
	v := f.View
	if !f.Look.crisp(v) || v.pitch >= g.detail() || v.Region.Empty() {
		return nil, nil, 0
	}
	blocksOf := func(count int, origin, size float64) []uint8 {
		blocks := make([]uint8, count)
		for i := range blocks {
			blocks[i] = uint8(min(max((origin+(float64(i)+0.5)*v.pitch)/size, 0), Blocks-1))
		}
		return blocks
	}
	side := max(v.pitch-float64(f.pixelGap()), 1)
	columns, rows = blocksOf(v.window.Width, v.origin.X, g.X), blocksOf(v.window.Height, v.origin.Y, g.Y)
	return columns, rows, float32(side * side / (g.X * g.Y))
}
