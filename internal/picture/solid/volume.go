package solid

import (
	"math"
	"slices"
)

// lattice is nodes at even steps along each axis.
type lattice struct {
	count       [3]int
	first, step [3]float32
}

// latticeOver returns nodes that cover a box, with one in the middle of each step.
func latticeOver(low, high Vector, step [3]float32) (l lattice) {
	l.step = step
	for axis, length := range high.minus(low).axes() {
		l.count[axis] = max(int(math.Ceil(float64(length/step[axis]))), 2)
		l.first[axis] = low.axes()[axis] + step[axis]/2
	}
	return l
}

// stepWithin returns the shortest step, of at least some length, that puts about so many nodes in a box or fewer.
func stepWithin(size Vector, least float32, nodes float64) [3]float32 {
	step := least
	for float64(size.X/step+4)*float64(size.Y/step+4)*float64(size.Z/step+4) > nodes {
		step *= 1.05
	}
	return [3]float32{step, step, step}
}

func (l *lattice) nodes() int { return l.count[0] * l.count[1] * l.count[2] }

func (l *lattice) strides() [3]int { return [3]int{1, l.count[0], l.count[0] * l.count[1]} }

func (l *lattice) index(x, y, z int) int { return (z*l.count[1]+y)*l.count[0] + x }

func (l *lattice) along(axis, node int) float32 { return l.first[axis] + float32(node)*l.step[axis] }

func (l *lattice) place(x, y, z int) Vector {
	return Vector{l.along(0, x), l.along(1, y), l.along(2, z)}
}

// between is a place among eight nodes: the first of them, and the share of the way to the next on each axis.
type between struct {
	index   int
	x, y, z float32
}

// locate takes a place outside the lattice to the nearest within it.
func (l *lattice) locate(p Vector) between {
	x := clamp((p.X-l.first[0])/l.step[0], 0, float32(l.count[0])-1.001)
	y := clamp((p.Y-l.first[1])/l.step[1], 0, float32(l.count[1])-1.001)
	z := clamp((p.Z-l.first[2])/l.step[2], 0, float32(l.count[2])-1.001)
	i, j, k := int(x), int(y), int(z)
	return between{l.index(i, j, k), x - float32(i), y - float32(j), z - float32(k)}
}

// volume is a number at each node of a lattice.
type volume struct {
	lattice
	values []float32
}

// reset makes it all zeros, in the memory that it has.
func (v *volume) reset(l lattice) {
	v.lattice = l
	v.values = slices.Grow(v.values[:0], l.nodes())[:l.nodes()]
	clear(v.values)
}

func (v *volume) slice(z int) []float32 { return v.values[v.index(0, 0, z):v.index(0, 0, z+1)] }

func (v *volume) at(p Vector) float32 { return v.read(v.locate(p)) }

func (v *volume) read(b between) float32 {
	row := v.count[0]
	below, above := v.values[b.index:], v.values[b.index+row*v.count[1]:]
	lower := lerp(lerp(below[0], below[1], b.x), lerp(below[row], below[row+1], b.x), b.y)
	upper := lerp(lerp(above[0], above[1], b.x), lerp(above[row], above[row+1], b.x), b.y)
	return lerp(lower, upper, b.z)
}

// addBox adds an amount to each node, by the share of its steps that a box fills.
func (v *volume) addBox(low, high Vector, amount float32) {
	var from, to [3]float32
	var first, end [3]int
	for axis := range from {
		from[axis] = (low.axes()[axis]-v.first[axis])/v.step[axis] + 0.5
		to[axis] = (high.axes()[axis]-v.first[axis])/v.step[axis] + 0.5
		first[axis], end[axis] = max(int(from[axis]), 0), min(int(to[axis])+1, v.count[axis])
	}
	share := func(axis, node int) float32 {
		return clamp(to[axis]-float32(node), 0, 1) - clamp(from[axis]-float32(node), 0, 1)
	}
	for z := first[2]; z < end[2]; z++ {
		for y := first[1]; y < end[1]; y++ {
			row, inRow := v.values[v.index(0, y, z):], amount*share(2, z)*share(1, y)
			for x := first[0]; x < end[0]; x++ {
				row[x] += inRow * share(0, x)
			}
		}
	}
}

// blur replaces the volume by a Gaussian blur of it, on another lattice, along its first so many axes. spare is room
// to work in.
func (v *volume) blur(onto lattice, axes int, deviation float32, spare *volume) {
	for axis := range axes {
		next := v.lattice
		next.count[axis], next.first[axis], next.step[axis] = onto.count[axis], onto.first[axis], onto.step[axis]
		spare.reset(next)
		v.blurAlong(axis, deviation, spare)
		*v, *spare = *spare, *v
	}
}

func (v *volume) blurAlong(axis int, deviation float32, into *volume) {
	run := v.strides()[axis]
	lines := v.nodes() / run / v.count[axis]
	for node := range into.count[axis] {
		first, weights := v.bell(axis, into.along(axis, node), deviation)
		for line := range lines {
			sums := into.values[(line*into.count[axis]+node)*run:][:run]
			for i, weight := range weights {
				for x, value := range v.values[(line*v.count[axis]+first+i)*run:][:run] {
					sums[x] += weight * value
				}
			}
		}
	}
}

// bell returns the weights of the nodes around a place on an axis. Beyond the lattice there are only zeros.
func (v *volume) bell(axis int, centre, deviation float32) (first int, weights []float32) {
	centre = (centre - v.first[axis]) / v.step[axis]
	deviation /= v.step[axis]
	first = max(floor(centre-3*deviation)+1, 0)
	for node := first; node < v.count[axis] && float32(node) < centre+3*deviation; node++ {
		off := float64((float32(node) - centre) / deviation)
		const atEnds = 0.011 // taken off, so that weights come and go smoothly
		weights = append(weights, float32(math.Exp(-off*off/2)-atEnds)/(deviation*(math.Sqrt2*math.SqrtPi-6*atEnds)))
	}
	return first, weights
}
