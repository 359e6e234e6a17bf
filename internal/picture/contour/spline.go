package contour

import (
	"image"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// taps weigh four samples in a row, for a uniform cubic B-spline.
type taps struct{ a, b, c, d float32 }

// valueTaps returns those for a place that is some way from the second sample to the third.
func valueTaps(t float32) taps {
	const sixth = 1.0 / 6
	s := 1 - t
	return taps{sixth * s * s * s, 2.0/3 + t*t*(0.5*t-1), 2.0/3 + s*s*(0.5*s-1), sixth * t * t * t}
}

// slopeTaps returns those for the rise from one sample to the next at such a place.
func slopeTaps(t float32) taps {
	s := 1 - t
	return taps{-0.5 * s * s, t * (1.5*t - 2), s * (2 - 1.5*s), 0.5 * t * t}
}

func (w taps) of(a, b, c, d float32) float32 { return w.a*a + w.b*b + w.c*c + w.d*d }

func (w taps) ofGround(a, b, c, d ground) ground {
	return ground{w.of(a.land, b.land, c.land, d.land), w.of(a.level, b.level, c.level, d.level)}
}

// locate returns the index of the first of the 4×4 samples around a place, and the place's position between the
// middle four. A place outside the grid is brought to its edge.
func locate(p surface.Point, size image.Point) (first int, right, down float32) {
	x, right := locateInRow(p.X, size.X)
	y, down := locateInRow(p.Y, size.Y)
	return y*(size.X+2*border) + x, right, down
}

func locateInRow(position float64, count int) (first int, past float32) {
	if position < 0 {
		position = 0
	} else if position > float64(count) {
		position = float64(count)
	}
	position += border - 1.5
	first = int(position)
	return first, float32(position - float64(first))
}

// at returns the surface at a place.
func (t *Terrain) at(p surface.Point) ground {
	first, right, down := locate(p, t.Size)
	stride, across := t.Size.X+2*border, valueTaps(right)
	var rows [4]ground
	for i := range rows {
		g := t.ground[first+i*stride:][:4]
		rows[i] = across.ofGround(g[0], g[1], g[2], g[3])
	}
	return valueTaps(down).ofGround(rows[0], rows[1], rows[2], rows[3])
}

// slopeAt returns the surface at a place, and how it rises from one sample to the next, across and down.
func (t *Terrain) slopeAt(p surface.Point) (here, across, down ground) {
	first, x, y := locate(p, t.Size)
	stride := t.Size.X + 2*border
	value, slope := valueTaps(x), slopeTaps(x)
	var values, slopes [4]ground
	for i := range values {
		g := t.ground[first+i*stride:][:4]
		values[i].land = value.of(g[0].land, g[1].land, g[2].land, g[3].land)
		values[i].level = value.of(g[0].level, g[1].level, g[2].level, g[3].level)
		slopes[i].land = slope.of(g[0].land, g[1].land, g[2].land, g[3].land)
		slopes[i].level = slope.of(g[0].level, g[1].level, g[2].level, g[3].level)
	}
	value, slope = valueTaps(y), slopeTaps(y)
	here = value.ofGround(values[0], values[1], values[2], values[3])
	across = value.ofGround(slopes[0], slopes[1], slopes[2], slopes[3])
	down = slope.ofGround(values[0], values[1], values[2], values[3])
	return here, across, down
}

// at returns the spline through a plane at a place.
func (p *plane) at(place surface.Point) float32 {
	first, right, down := locate(place, p.size)
	stride, across := p.stride(), valueTaps(right)
	var rows [4]float32
	for i := range rows {
		v := p.values[first+i*stride:][:4]
		rows[i] = across.of(v[0], v[1], v[2], v[3])
	}
	return valueTaps(down).of(rows[0], rows[1], rows[2], rows[3])
}
