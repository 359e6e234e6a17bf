package solid

import (
	"math"
	"slices"
)

// shadows is how much light reaches each place around a model. It keeps its memory from one to the next.
//
// All light comes from above, so each source's is a sheet that sinks through the model. At each level it loses what the
// model stops and spreads a little, which makes shadows softer the further they fall.
type shadows struct {
	sun, sky volume
	// sunSheet and skySheet are what reaches the ground, from the sun and from straight above.
	sunSheet, skySheet, sideSheet sheet
	filled, roughlyFilled         volume
}

// The most nodes that the sun's light is found at. The sky's has an eighth as many.
const sunNodes, longestSide = 1 << 21, 320

// cast finds the light around a model. fill marks the share of each node's steps that the model takes.
func (s *shadows) cast(size, toSun Vector, fill func(*volume)) {
	const finest, skySlope = 0.25, 1.3
	step := stepWithin(size, max(finest, max(size.X, size.Y, size.Z)/longestSide), sunNodes)
	margin := Vector{1, 1, 1}.times(4*step[0] + 1)
	low, high := Vector{-margin.X, -margin.Y, 0}, size.plus(margin)
	s.filled.reset(latticeOver(low, high, step))
	fill(&s.filled)
	s.sun.reset(s.filled.lattice)
	s.sunSheet.sink(&s.filled, point{toSun.X / toSun.Z, toSun.Y / toSun.Z}, 0.25, 1, &s.sun)

	s.roughlyFilled.reset(latticeOver(low, high, [3]float32{2 * step[0], 2 * step[1], 2 * step[2]}))
	s.halve()
	s.sky.reset(s.roughlyFilled.lattice)
	s.skySheet.sink(&s.roughlyFilled, point{}, 2, 0.2, &s.sky)
	for _, slope := range []point{{skySlope, 0}, {-skySlope, 0}, {0, skySlope}, {0, -skySlope}} {
		s.sideSheet.sink(&s.roughlyFilled, slope, 1, 0.2, &s.sky)
	}
}

// halve gives each node of roughlyFilled the mean of its eight in filled.
func (s *shadows) halve() {
	fine, rough := &s.filled, &s.roughlyFilled
	for z := range min(fine.count[2], 2*rough.count[2]) {
		for y := range min(fine.count[1], 2*rough.count[1]) {
			sums := rough.values[rough.index(0, y/2, z/2):]
			for x, filled := range fine.values[fine.index(0, y, z):][:min(fine.count[0], 2*rough.count[0])] {
				sums[x/2] += filled / 8
			}
		}
	}
}

// sheet is the shade in the light of one source, from 0 to 1, on a plane that slides along with its rays.
type sheet struct {
	shade, spare  []float32
	width, height int
	// first is the place on the ground of its first node, once it has sunk.
	first point
	step  float32
}

// sink takes the sheet from the top of a volume to the ground, and adds a share of its light to each node of another.
// slope is the way toward the source for each step up, and blurs how many times it spreads for each.
func (s *sheet) sink(filled *volume, slope point, blurs, share float32, lit *volume) {
	levels := float32(filled.count[2])
	border := 3*sqrt(2*spread*blurs*levels) + 2
	s.width = filled.count[0] + int(abs(slope.x)*levels+2*border) + 2
	s.height = filled.count[1] + int(abs(slope.y)*levels+2*border) + 2
	s.shade = slices.Grow(s.shade[:0], s.width*s.height)[:s.width*s.height]
	clear(s.shade)
	// onGround is where the volume's first node lies on the sheet when that has sunk.
	onGround := point{border + max(slope.x, 0)*levels, border + max(slope.y, 0)*levels}
	s.step = filled.step[0]
	s.first = point{filled.first[0] - onGround.x*s.step, filled.first[1] - onGround.y*s.step}
	// A node wider than a cell that is partly filled stops more than that part.
	density := max(0.6*s.step, 1.5)
	due := float32(0)
	for z := filled.count[2] - 1; z >= 0; z-- {
		up := float32(z) + 0.5
		corner := point{onGround.x - slope.x*up, onGround.y - slope.y*up}
		s.shine(lit.slice(z), filled.count[0], corner, share)
		s.block(filled.slice(z), filled.count[0], corner, density)
		for due += blurs; due >= 1; due-- {
			s.blur()
		}
	}
}

// around returns the first of the four nodes around a place, and the share of each.
func (s *sheet) around(p point) (index int, shares [4]float32) {
	x, y := int(p.x), int(p.y)
	right, down := p.x-float32(x), p.y-float32(y)
	return y*s.width + x, [4]float32{(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}
}

func (s *sheet) shine(level []float32, width int, corner point, share float32) {
	index, shares := s.around(corner)
	for row := range slices.Chunk(level, width) {
		upper, lower := s.shade[index:][:width+1], s.shade[index+s.width:][:width+1]
		for x := range row {
			shade := shares[0]*upper[x] + shares[1]*upper[x+1] + shares[2]*lower[x] + shares[3]*lower[x+1]
			row[x] += share * (1 - shade)
		}
		index += s.width
	}
}

func (s *sheet) block(level []float32, width int, corner point, density float32) {
	index, shares := s.around(corner)
	for row := range slices.Chunk(level, width) {
		for x, filled := range row {
			if filled <= 0 {
				continue
			}
			stopped := clamp(filled*density, 0, 1)
			for i, offset := range [4]int{0, 1, s.width, s.width + 1} {
				shade := &s.shade[index+x+offset]
				*shade += (1 - *shade) * stopped * shares[i]
			}
		}
		index += s.width
	}
}

// spread is the share of its shade that a node gives to each side in a blur.
const spread = 0.3

func (s *sheet) blur() {
	s.spare = slices.Grow(s.spare[:0], len(s.shade))[:len(s.shade)]
	blurBy(1, s.shade, s.spare)
	blurBy(s.width, s.spare, s.shade)
}

// blurBy mixes each number with those a stride before and after it.
func blurBy(stride int, from, to []float32) {
	const least = 1e-12 // which keeps clear of the tiny numbers that processors are slow with
	clear(to[:stride])
	clear(to[len(to)-stride:])
	to = to[stride : len(to)-stride]
	before, middle, after := from[:len(to)], from[stride:][:len(to)], from[2*stride:][:len(to)]
	for i := range to {
		to[i] = (1-2*spread)*middle[i] + spread*(before[i]+after[i]) + least
	}
}

// onGround returns the shade at a place there.
func (s *sheet) onGround(p Vector) float32 {
	at := point{(p.X - s.first.x) / s.step, (p.Y - s.first.y) / s.step}
	if at.x < 0 || at.y < 0 || at.x >= float32(s.width-1) || at.y >= float32(s.height-1) {
		return 0
	}
	index, shares := s.around(at)
	upper, lower := s.shade[index:], s.shade[index+s.width:]
	return shares[0]*upper[0] + shares[1]*upper[1] + shares[2]*lower[0] + shares[3]*lower[1]
}

// sunFrom returns the way to a sun that is so many degrees clockwise from the top of the canvas.
func sunFrom(degrees float64, orbit Orbit) Vector {
	const level, up = 0.62, 0.785
	sin, cos := math.Sincos((degrees - orbit.Turn) * math.Pi / 180)
	return Vector{level * float32(sin), -level * float32(cos), up}
}
