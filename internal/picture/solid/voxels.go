package solid

import (
	"image"
	"math"
	"slices"
)

// voxels is a model as whole cells, with a base beneath it and an empty shell around both.
type voxels struct {
	lattice
	filled []bool
}

const (
	// rim is how far the model starts from the lattice's first node: past the shell, and then the base or its edge.
	rim           = 2
	mostVoxels    = 1 << 26
	terrainLevels = 32
)

// voxelsOf returns those of a model, with pillars under whatever would float.
func voxelsOf(m *Model) (*voxels, error) {
	levels, thickness := len(m.Layers), m.Thickness
	if m.isTerrain() {
		levels, thickness = terrainLevels, m.Size.Z/terrainLevels
	}
	var area image.Rectangle
	for b := range m.blocks() {
		area = area.Union(image.Rect(int(b.X), int(b.Y), int(b.X)+1, int(b.Y)+1))
	}
	v := &voxels{lattice: lattice{
		count: [3]int{area.Dx() + 2*rim, area.Dy() + 2*rim, levels + rim + 1},
		first: [3]float32{float32(area.Min.X-rim) + 0.5, float32(area.Min.Y-rim) + 0.5, (0.5 - rim) * thickness},
		step:  [3]float32{1, 1, thickness},
	}}
	if v.nodes() > mostVoxels {
		return nil, tooLargeToPrint()
	}
	v.filled = make([]bool, v.nodes())
	for y := 1; y < v.count[1]-1; y++ {
		for x := 1; x < v.count[0]-1; x++ {
			v.filled[v.index(x, y, rim-1)] = true
		}
	}
	for z, layer := range m.Layers {
		for _, b := range layer {
			end := z + 1
			if m.isTerrain() {
				end = int(math.Round(float64(b.Height / thickness)))
			}
			for level := z; level < end; level++ {
				v.filled[v.index(int(b.X)-area.Min.X+rim, int(b.Y)-area.Min.Y+rim, level+rim)] = true
			}
		}
	}
	v.support()
	return v, nil
}

// around returns the ways to a voxel's eight neighbours on its level.
func (v *voxels) around() []int {
	row := v.count[0]
	return []int{-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1}
}

// parents returns the voxels on the level below that one is joined to: the one beneath it, or else all that it touches.
func (v *voxels) parents(index int) (parents []int) {
	beneath := index - v.strides()[2]
	if v.filled[beneath] {
		return []int{beneath}
	}
	for _, way := range v.around() {
		if v.filled[beneath+way] {
			parents = append(parents, beneath+way)
		}
	}
	return parents
}

// support puts a pillar under each group of cells that has no parent, as one that is pasted in or has crossed the
// world's edge has not.
func (v *voxels) support() {
	seen := make([]bool, len(v.filled))
	level := v.strides()[2]
	for index := rim * level; index < len(v.filled); index++ {
		if !v.filled[index] || seen[index] {
			continue
		}
		held := false
		flood(seen, index, v.around(), func(i int) bool {
			held = held || v.filled[i] && v.parents(i) != nil
			return v.filled[i]
		})
		for i := index; !held; {
			i -= level
			v.filled[i] = true
			held = v.parents(i) != nil
		}
	}
}

// fillHollows fills whatever cannot be reached from outside, since a slicer would count each as a piece.
func (v *voxels) fillHollows() {
	outside := make([]bool, len(v.filled))
	strides := v.strides()
	flood(outside, 0, bothWays(strides[:]), func(i int) bool { return !v.filled[i] })
	for i := range v.filled {
		v.filled[i] = !outside[i]
	}
}

func bothWays(ways []int) []int {
	both := slices.Clone(ways)
	for _, way := range ways {
		both = append(both, -way)
	}
	return both
}

// flood marks the open places that can be reached from one by some ways.
func flood(reached []bool, start int, ways []int, open func(int) bool) {
	var front, next []int32
	visit := func(i int) {
		if i >= 0 && i < len(reached) && !reached[i] && open(i) {
			reached[i] = true
			next = append(next, int32(i))
		}
	}
	visit(start)
	for len(next) > 0 {
		front, next = next, front[:0]
		for _, i := range front {
			for _, way := range ways {
				visit(int(i) + way)
			}
		}
	}
}
