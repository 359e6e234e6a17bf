package quadtree

// Builder collects cells into a Tree. The zero value is ready to use.
type Builder struct {
	stacks map[[2]int64][]Tile
	tiles  int
}

// AddRow sets the cells from x, y rightward to the given states. State 0 leaves a cell as it is.
func (b *Builder) AddRow(x, y int64, states []uint8) {
	for len(states) > 0 {
		column := int(x & (TileSide - 1))
		n := min(len(states), TileSide-column)
		if words, depth := packRow(states[:n]); words[0] != 0 {
			planes := b.stack([2]int64{x >> TileLevel, y >> TileLevel}, depth)
			for p := range planes {
				row := &planes[p][y&(TileSide-1)]
				*row = *row&^(words[0]<<column) | words[p]<<column
			}
		}
		x += int64(n)
		states = states[n:]
	}
}

// stack returns the planes of one leaf, of which there are then at least depth.
func (b *Builder) stack(at [2]int64, depth int) []Tile {
	planes := b.stacks[at]
	if len(planes) < depth {
		if b.stacks == nil {
			b.stacks = map[[2]int64][]Tile{}
		}
		b.tiles += depth - len(planes)
		planes = append(make([]Tile, 0, depth), planes...)[:depth]
		b.stacks[at] = planes
	}
	return planes
}

// Tiles returns how many tiles the builder holds, counting every plane.
func (b *Builder) Tiles() int { return b.tiles }

// Leaves returns the cells added so far and leaves the builder empty.
func (b *Builder) Leaves() []Placed {
	leaves := make([]Placed, 0, len(b.stacks))
	for at, planes := range b.stacks {
		leaves = append(leaves, Placed{at[0], at[1], Leaf(planes)})
	}
	*b = Builder{}
	return leaves
}

// Tree returns the cells added so far and leaves the builder empty.
func (b *Builder) Tree() Tree { return FromLeaves(b.Leaves()) }
