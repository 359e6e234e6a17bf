package contour

import (
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// border is how many samples a plane has beyond each side, for the spline to lean on.
const border = 2

// plane is a number for each sample of a grid and of its border.
type plane struct {
	size   image.Point // without the border
	values []float32
}

func (p *plane) stride() int { return p.size.X + 2*border }

// row returns one without its border.
func (p *plane) row(y int) []float32 { return p.values[(y+border)*p.stride()+border:][:p.size.X] }

func (p *plane) reset(size image.Point) {
	p.size = size
	count := p.stride() * (size.Y + 2*border)
	p.values = slices.Grow(p.values[:0], count)[:count]
	clear(p.values)
}

func (p *plane) copyFrom(other *plane) {
	p.size = other.size
	p.values = append(p.values[:0], other.values...)
}

// add shares an amount among the four samples nearest to a place, which is brought within the grid.
func (p *plane) add(at surface.Point, amount float32) {
	x, right := split(at.X, p.size.X)
	y, down := split(at.Y, p.size.Y)
	i, stride := (y+border)*p.stride()+x+border, p.stride()
	upper, lower := amount*(1-down), amount*down
	p.values[i] += upper * (1 - right)
	p.values[i+1] += upper * right
	p.values[i+stride] += lower * (1 - right)
	p.values[i+stride+1] += lower * right
}

// split returns the last of some samples whose centre is not past a position, and how far past it that is.
func split(position float64, count int) (sample int, past float32) {
	position -= 0.5
	if position <= 0 {
		return 0, 0
	}
	if sample = int(position); sample >= count-1 {
		return count - 1, 0
	}
	return sample, float32(position - float64(sample))
}

// mirrored returns the sample that shows at a position, if each side of a row of them is a mirror.
func mirrored(position, count int) int {
	position = (position%(2*count) + 2*count) % (2 * count)
	return min(position, 2*count-1-position)
}

// gaussian returns the weights of a blur, from its middle outward.
func gaussian(deviation float64) []float32 {
	const faintest = 0.3 // a narrower blur would leave every sample as it is
	if deviation < faintest {
		return []float32{1}
	}
	weights := make([]float32, int(3*deviation)+2)
	total := float32(-1) // the middle counts only once
	for i := range weights {
		weights[i] = float32(math.Exp(-float64(i*i) / (2 * deviation * deviation)))
		total += 2 * weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

// blur spreads each sample by some standard deviation, and fills the border. The sides are mirrors, so that
// land keeps its height up to the end of the world.
func (p *plane) blur(deviation float64, room *[]float32) {
	weights := gaussian(deviation)
	width, height := p.size.X, p.size.Y
	reach := len(weights) - 1 + border
	*room = slices.Grow((*room)[:0], width*height+width+2*reach)[:width*height+width+2*reach]
	before, line := (*room)[:width*height], (*room)[width*height:]
	for y := range height {
		copy(before[y*width:], p.row(y))
	}
	rowBefore := func(y int) []float32 { return before[mirrored(y, height)*width:] }
	for y := -border; y < height+border; y++ {
		middle := line[reach:][:width]
		convolve(middle, weights, func(offset int) []float32 { return rowBefore(y + offset) })
		for x := range reach {
			line[reach-1-x] = middle[mirrored(-1-x, width)]
			line[reach+width+x] = middle[mirrored(width+x, width)]
		}
		out := p.values[(y+border)*p.stride():][:p.stride()]
		convolve(out, weights, func(offset int) []float32 { return line[reach-border+offset:] })
	}
}

// convolve sets each value to a weighted sum of those at its place in the rows on either side.
func convolve(out, weights []float32, row func(offset int) []float32) {
	for x, value := range row(0)[:len(out)] {
		out[x] = weights[0] * value
	}
	for offset := 1; offset < len(weights); offset++ {
		weight, first, second := weights[offset], row(-offset)[:len(out)], row(offset)[:len(out)]
		for x := range out {
			out[x] += weight * (first[x] + second[x])
		}
	}
}
