package paint

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Blocks is how many blocks a Brightness has on each side.
const Blocks = 12

// leastMeasured is the pixels within which small cells may be measured together, however small a block is.
const leastMeasured = 2

// Brightness is how far the mean luminance of each block of a page is from its background's.
type Brightness struct {
	Blocks [Blocks][Blocks]float32
	Empty  bool // no cell shows
}

// Brightness measures a page from its cells, without drawing it. A transparent background counts as white.
func (b *Book) Brightness(page Page) *Brightness {
	result := &Brightness{Empty: true}
	block := pt(float64(b.Size.X)/Blocks, float64(b.Size.Y)/Blocks)
	for _, frame := range page.Frames {
		f := frame.settled()
		viewport := surface.BoxOf(f.View.Area)
		ground := light.Of(f.Look.background).Over(light.Color{R: 1, G: 1, B: 1, A: 1}).Luminance()
		if f.Look.crisp(f.View) && f.View.pitch < min(block.X, block.Y)/4 && !f.View.Region.Empty() {
			result.addSmallCells(f, block, ground)
			continue
		}
		coarser := f.View.coarseEnough(max(min(block.X, block.Y)/4, leastMeasured))
		f.spots(viewport, coarser, func(s *spot, side float64) {
			side = f.covered(s, side)
			if box := surface.Around(s.at, side, side); box.Overlaps(viewport) {
				result.Empty = false
				inBlocks := surface.Box{
					Left: box.Left / block.X, Top: box.Top / block.Y,
					Right: box.Right / block.X, Bottom: box.Bottom / block.Y,
				}
				result.add(inBlocks, s.color.Luminance()-ground*s.color.A)
			}
		})
	}
	return result
}

// add spreads a change of luminance over a box that is measured in blocks.
func (b *Brightness) add(box surface.Box, change float32) {
	for y := max(int(box.Top), 0); float64(y) < box.Bottom && y < Blocks; y++ {
		for x := max(int(box.Left), 0); float64(x) < box.Right && x < Blocks; x++ {
			width := min(box.Right, float64(x+1)) - max(box.Left, float64(x))
			height := min(box.Bottom, float64(y+1)) - max(box.Top, float64(y))
			b.Blocks[y][x] += change * float32(width*height)
		}
	}
}

// addSmallCells puts each cell in the block that holds its centre, which is many times quicker.
func (b *Brightness) addSmallCells(f *Frame, block surface.Point, ground float32) {
	v := f.View
	side := max(v.pitch-float64(f.pixelGap()), 1)
	var changes [256]float32
	for ink, s := range f.Look.shades {
		changes[ink] = (s.light.Luminance() - ground*s.light.A) * float32(side*side/(block.X*block.Y))
	}
	blocksOf := func(count int, origin, size float64) []uint8 {
		blocks := make([]uint8, count)
		for i := range blocks {
			blocks[i] = uint8(min(max((origin+(float64(i)+0.5)*v.pitch)/size, 0), Blocks-1))
		}
		return blocks
	}
	columns, rows := blocksOf(v.window.Width, v.origin.X, block.X), blocksOf(v.window.Height, v.origin.Y, block.Y)
	f.inks().each(v.samples(), func(p image.Point, ink uint8) {
		b.Blocks[rows[p.Y]][columns[p.X]] += changes[ink]
		b.Empty = false
	})
}
