package solid

import (
	"math"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// body is the blocks of a model, melted into one. It keeps its memory from one to the next.
type body struct {
	// depth is about how far each node lies inside the surface. It is below 0 outside, and all along the sides.
	depth volume
	// paint has red, green and blue, each times the last, which is how much of a block is near.
	paint [4]volume
	spare volume
}

// marginOf returns how far a body of some softness can reach beyond its blocks.
func marginOf(softness float32) float32 { return 2*softness + 1 }

// The most nodes that a body's blocks are gathered on, and that its surface is found on.
const coarseNodes, fineNodes = 1 << 20, 1 << 22

// melt makes the body of a model, with nodes at least some way apart.
func (b *body) melt(m *Model, leastStep float32) {
	size, axes := m.Size, 3
	if m.isTerrain() {
		size.Z, axes = 0, 2
	}
	coarseStep := stepWithin(size, 1, coarseNodes)
	softness := max(m.Softness, 0.7*coarseStep[0])
	margin := float32(math.Ceil(float64(marginOf(softness) + coarseStep[0])))
	low := Vector{-margin, -margin, -margin}
	high := m.Size.minus(low)
	fine := latticeOver(low, high, stepWithin(size.minus(low.times(2)), max(leastStep, softness/4), fineNodes))
	coarse := latticeOver(low, high, coarseStep)
	if m.isTerrain() {
		coarse = latticeOver(Vector{low.X, low.Y, 0}, Vector{high.X, high.Y, 0}, coarseStep)
	}
	b.gather(m, coarse)
	for i := range b.paint {
		b.paint[i].blur(coarse, axes, softness, &b.spare)
	}
	b.depth.blur(fine, axes, softness, &b.spare)
	if !m.isTerrain() {
		b.measureDepth(softness)
		return
	}
	fine.count[2] = 2 // depth falls evenly, so two levels say all
	fine.first[2] = 0
	fine.step[2] = m.Size.Z + 1
	b.raise(fine, m.Size.Z)
}

// gather adds up the blocks and their colours. Those of a terrain are flat, and count by their heights.
func (b *body) gather(m *Model, coarse lattice) {
	b.depth.reset(coarse)
	for i := range b.paint {
		b.paint[i].reset(coarse)
	}
	for block := range m.blocks() {
		low, high := block.box()
		amount := float32(1)
		switch {
		case m.isTerrain():
			amount = block.Height
			low.Z, high.Z = 0, 2*coarse.step[2]
		case low.Z == 0: // it goes on into the ground, and so stands on it
			low.Z = coarse.first[2]
		}
		b.depth.addBox(low, high, amount)
		c := light.Of(block.Color)
		for channel, share := range [4]float32{c.R, c.G, c.B, 1} {
			b.paint[channel].addBox(low, high, share)
		}
	}
}

// measureDepth turns the share of space that is filled into depths. A thread of single cells is kept.
func (b *body) measureDepth(softness float32) {
	thread := 1 / (2 * math.Pi * softness * softness)
	skin := clamp(0.7*thread, 0.03, 0.4)
	for i, filled := range b.depth.values {
		b.depth.values[i] = (filled - skin) * softness / (0.2 + skin)
	}
}

// raise turns the heights of a terrain into depths. Its faintest parts sink into the ground.
func (b *body) raise(fine lattice, highest float32) {
	const sunk = 0.02
	b.depth, b.spare = b.spare, b.depth
	b.depth.reset(fine)
	for z := range fine.count[2] {
		level := b.depth.slice(z)
		for i, height := range b.spare.slice(0) {
			level[i] = height - sunk*highest - fine.along(2, z)
		}
	}
}

func (b *body) colorAt(p Vector) light.Color {
	at := b.paint[3].locate(p)
	c := light.Color{R: b.paint[0].read(at), G: b.paint[1].read(at), B: b.paint[2].read(at)}
	return c.Times(1 / (b.paint[3].read(at) + trace))
}

// normalAt returns the way out of a volume of depths at a node. It is not of unit length.
func (v *volume) normalAt(node [3]int) Vector {
	var fall [3]float32
	index, strides := v.index(node[0], node[1], node[2]), v.strides()
	for axis, at := range node {
		back, on := min(at, 1), min(v.count[axis]-1-at, 1)
		drop := v.values[index-back*strides[axis]] - v.values[index+on*strides[axis]]
		fall[axis] = drop / (float32(back+on) * v.step[axis])
	}
	return Vector{fall[0], fall[1], fall[2]}
}
