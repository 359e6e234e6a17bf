package encode

import (
	"encoding/binary"
	"image"
	"math/bits"
)

// ownColors is the room in which frames get palettes of their own. Index 0 of each is transparent.
type ownColors struct {
	histogram histogram
	numbers   []int32 // of each pixel's colour in the histogram, or leftOut
	clustered []counted
	mixtures  []mixture // by number
	indices   *image.Paletted
}

const (
	leftOut = -1
	// smoothStep is the furthest that neighbours in a gradient are apart: six levels in each channel.
	smoothStep = 11 * 6 * 6
	mostWeight = 1 << 24
)

// CompressInOwnColors compresses a frame with a palette made for it alone, for an animation whose colours change.
// Of the GIF's palette it matters only whether the first colour is transparent.
//
// Up to 255 colours are kept exactly. Beyond that, flat areas are favoured, and gradients get a fixed pattern of
// dither where they would show bands. Given the frame before, which may be nil, it leaves alone every pixel that
// has not changed, so that nothing still can flicker.
func (c *GIFCompressor) CompressInOwnColors(now, before image.Image) (GIFFrame, error) {
	if err := c.gif.animation.checkFrame(now); err != nil {
		return GIFFrame{}, err
	}
	var earlier *image.NRGBA
	if before != nil && !c.gif.seeThrough() {
		if err := c.gif.animation.checkFrame(before); err != nil {
			return GIFFrame{}, err
		}
		earlier = asNRGBA(before)
	}
	size, again := c.gif.animation.Size, c.noChange()
	if c.own == nil {
		c.own = &ownColors{numbers: make([]int32, size.X*size.Y)}
		c.own.indices = image.NewPaletted(image.Rectangle{Max: size}, nil)
	}
	area := c.own.count(asNRGBA(now), earlier, c.gif.seeThrough())
	if area.Empty() {
		area = image.Rect(0, 0, 1, 1)
	}
	if earlier == nil {
		area = c.own.indices.Rect
	}
	palette := c.own.index()
	rootBits := uint(max(bits.Len(uint(len(palette))), 2))
	table := make([]byte, 3<<rootBits)
	for i, color := range palette {
		table[3*i+3], table[3*i+4], table[3*i+5] = byte(color[0]), byte(color[1]), byte(color[2])
	}
	data := c.compress(c.runsOf(c.own.indices), area, rootBits, table)
	return GIFFrame{data: data, partial: earlier != nil, again: again}, nil
}

// count makes the histogram of the pixels that must be drawn, and returns their area.
func (o *ownColors) count(now, before *image.NRGBA, seeThrough bool) (area image.Rectangle) {
	// An error shows far more in a flat or smooth area than on an edge.
	const edgeWeight, smoothWeight, opaque = 1, 6, 0xff << 24
	o.histogram.reset()
	width := now.Rect.Dx()
	for y := range now.Rect.Dy() {
		row, numbers := nrgbaRow(now, y), o.numbers[y*width:][:width]
		var earlier []uint8
		if before != nil {
			earlier = nrgbaRow(before, y)
		}
		left, right := width, 0
		last, number := uint32(opaque), int32(leftOut)
		for x := range numbers {
			pixel := binary.LittleEndian.Uint32(row[4*x:])
			if earlier != nil && pixel == binary.LittleEndian.Uint32(earlier[4*x:]) || seeThrough && pixel < 0x80<<24 {
				numbers[x] = leftOut
				continue
			}
			weight := uint32(smoothWeight)
			if pixel &^= opaque; pixel != last {
				if step := rgbOf(pixel).minus(rgbOf(last)); step.dot(step) > smoothStep {
					weight = edgeWeight
				}
				last, number = pixel, o.histogram.number(pixel)
			}
			sum := &o.histogram.colors[number].weight
			*sum = min(*sum+weight, mostWeight)
			numbers[x] = number
			left, right = min(left, x), x+1
		}
		if left < right {
			area = area.Union(image.Rect(left, y, right, y+1))
		}
	}
	return area
}

// index chooses a palette for what was counted, and sets each pixel's index. It returns the colours from index 1.
func (o *ownColors) index() []rgb {
	o.clustered = append(o.clustered[:0], o.histogram.colors...)
	palette := sorted(quantize(o.clustered, 255))
	o.mixtures = append(o.mixtures[:0], mixture{}) // for what is left out
	for _, c := range o.histogram.colors {
		m := palette.mixtureFor(rgbOf(c.pixel))
		o.mixtures = append(o.mixtures, mixture{m.near + 1, m.far + 1, m.share})
	}
	width := o.indices.Rect.Dx()
	for y := range o.indices.Rect.Dy() {
		row, limits := palettedRow(o.indices, y), &thresholds[y%4]
		for x, number := range o.numbers[y*width:][:width] {
			m := o.mixtures[number+1]
			row[x] = m.near
			if m.share > limits[x&3] {
				row[x] = m.far
			}
		}
	}
	return palette.colors
}
