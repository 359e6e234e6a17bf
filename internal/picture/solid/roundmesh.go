package solid

import (
	"iter"
	"math"
)

// casting is the depths of balls or of a body, with the struts and the base that make one piece of them.
type casting struct {
	volume
	strutRadius float32
	pressing    float32 // the thickness of the base, as a share of its steps
}

const castingNodes, finestCasting = 1 << 25, 1.0 / 3

func roundMesh(m *Model, base float32) (iter.Seq[triangle], error) {
	var c casting
	if m.Shape == Balls {
		if err := c.castBalls(m, base); err != nil {
			return nil, err
		}
	} else {
		c.castBody(m, base)
	}
	if !m.isTerrain() {
		if err := c.join(m); err != nil {
			return nil, err
		}
	}
	c.keepOnePiece()
	return c.triangles, nil
}

// start makes an empty casting on a base that reaches some way beyond a model.
func (c *casting) start(m *Model, base, margin, leastStep float32) {
	size := m.Size.plus(Vector{2 * margin, 2 * margin, margin + base})
	step := stepWithin(size, leastStep, castingNodes)
	c.strutRadius = 0.9 * step[0] // so that it holds a chain of nodes, whichever way it runs
	// The base is a whole number of steps, with its faces halfway between nodes, so they are flat.
	layers := float32(math.Ceil(float64(base / step[2])))
	step[2] = base / layers
	if step[2] < step[0]/2 {
		step[2], layers = step[0], 1
	}
	pad := Vector{margin + 2*step[0], margin + 2*step[1], margin + 2*step[0]}
	c.reset(latticeOver(Vector{-pad.X, -pad.Y, -(layers + 1) * step[2]}, m.Size.plus(pad), step))
	for z := range c.count[2] {
		// Far from anything, a node must not seem near, or it would draw the surface toward it.
		level := c.slice(z)
		for i := range level {
			level[i] = -max(c.along(2, z), step[2]/2)
		}
	}
	for z := 1; z <= int(layers); z++ {
		for y := 1; y < c.count[1]-1; y++ {
			for x := 1; x < c.count[0]-1; x++ {
				c.values[c.index(x, y, z)] = step[2] / 2
			}
		}
	}
	c.pressing = base / (layers * step[2])
}

func (c *casting) castBalls(m *Model, base float32) error {
	const coarsest = 0.51
	c.start(m, base, 1, finestCasting)
	if c.step[0] > coarsest {
		return tooLargeToPrint()
	}
	for b := range m.blocks() {
		centre, radius := m.ball(b)
		c.addRod(centre, centre, radius)
		if m.isTerrain() {
			c.addRod(centre, Vector{centre.X, centre.Y, 0}, c.strutRadius)
		}
	}
	return nil
}

func (c *casting) castBody(m *Model, base float32) {
	var b body
	b.melt(m, finestCasting)
	c.start(m, base, marginOf(m.Softness), b.depth.step[0])
	c.raise([3]int{}, c.count, b.depth.at)
}

// raise deepens the nodes of a box that are above the ground, and not in the casting's outermost shell.
func (c *casting) raise(first, end [3]int, depthAt func(Vector) float32) {
	for z := max(first[2], 1); z < min(end[2], c.count[2]-1); z++ {
		for y := max(first[1], 2); y < min(end[1], c.count[1]-2) && c.along(2, z) > 0; y++ {
			for x := max(first[0], 2); x < min(end[0], c.count[0]-2); x++ {
				depth := &c.values[c.index(x, y, z)]
				*depth = max(*depth, depthAt(c.place(x, y, z)))
			}
		}
	}
}

// addRod adds all that is within a radius of a line.
func (c *casting) addRod(from, to Vector, radius float32) {
	var first, end [3]int
	for axis := range first {
		a, b := from.axes()[axis]-c.first[axis], to.axes()[axis]-c.first[axis]
		first[axis] = floor((min(a, b)-radius)/c.step[axis]) - 1
		end[axis] = floor((max(a, b)+radius)/c.step[axis]) + 3
	}
	way := to.minus(from)
	c.raise(first, end, func(p Vector) float32 {
		along := clamp(p.minus(from).dot(way)/(way.dot(way)+trace), 0, 1)
		return radius - p.minus(from.toward(to, along)).length()
	})
}

// join adds a strut from each cell to its parents or, if it has none, to its neighbours.
func (c *casting) join(m *Model) error {
	v, err := voxelsOf(m)
	if err != nil {
		return err
	}
	strides := v.strides()
	centre := func(i int) Vector { return v.place(i%strides[1], i%strides[2]/strides[1], i/strides[2]) }
	for i := rim * strides[2]; i < len(v.filled); i++ {
		if !v.filled[i] {
			continue
		}
		others := v.parents(i)
		for _, way := range v.around() {
			if v.filled[i+way] && v.parents(i) == nil {
				others = append(others, i+way)
			}
		}
		for _, other := range others {
			c.addRod(centre(i), centre(other), c.strutRadius)
		}
	}
	return nil
}

// keepOnePiece drops any specks that do not touch the base, and fills any hollows.
func (c *casting) keepOnePiece() {
	s := c.strides()
	edges := bothWays([]int{s[0], s[1], s[2], s[0] + s[1], s[0] + s[2], s[1] + s[2], s[0] + s[1] + s[2]})
	piece, outside := make([]bool, len(c.values)), make([]bool, len(c.values))
	flood(piece, c.index(1, 1, 1), edges, func(i int) bool { return c.values[i] > 0 })
	flood(outside, 0, edges, func(i int) bool { return !piece[i] })
	for i, depth := range c.values {
		if outside[i] == (depth > 0) {
			c.values[i] = -depth + trace*trace
		}
	}
}

func (c *casting) triangles(yield func(triangle) bool) {
	const clearance = 0.05 // so that no triangle is too small to have a direction
	box := gridBox{volume: &c.volume}
	for i := range c.nodes() {
		x, y, z := i%c.count[0], i/c.count[0]%c.count[1], i/c.count[0]/c.count[1]
		if x == c.count[0]-1 || y == c.count[1]-1 || z == c.count[2]-1 || !box.load(x, y, z) {
			continue
		}
		for _, edges := range cuts[box.inside] {
			var t triangle
			for corner, e := range edges {
				t[corner], _ = box.crossing(e, clearance)
				if t[corner].Z < 0 { // a thin base has a whole step, and is pressed down to size
					t[corner].Z *= c.pressing
				}
			}
			if !yield(t) {
				return
			}
		}
	}
}
