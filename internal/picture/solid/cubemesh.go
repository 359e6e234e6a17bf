package solid

import "iter"

// Cubes that touched only along an edge or at a corner would fall apart, and would not make a sound mesh. So each is
// grown a little on every side. Space is then cut into slabs along each axis: a thin one about each joint between
// voxels, at an even number, and a thick one within each voxel.
const growth = 0.15

// slabEnds returns where each slab starts on each axis, and the last ends. The ground is at 0, and the base beneath it.
func (v *voxels) slabEnds(base float32) (ends [3][]float32) {
	for axis := range ends {
		for node := range v.count[axis] + 1 {
			joint := v.along(axis, node) - v.step[axis]/2
			ends[axis] = append(ends[axis], joint-growth*v.step[axis], joint+growth*v.step[axis])
		}
	}
	// Layers grow only downward, so that the model keeps its height.
	up := ends[2]
	for i := range up {
		up[i] -= growth * v.step[2]
	}
	copy(up, []float32{-3 * base, -2 * base, -base, -base * 3 / 4, max(up[2*rim], -base/2), 0})
	return ends
}

// slabs marks those of one level that some voxel touches.
func (v *voxels) slabs(level int, marks []bool) {
	clear(marks)
	width := 2*v.count[0] + 1
	for z := max(level-1, 0) / 2; z <= min(level/2, v.count[2]-1); z++ {
		for i, filled := range v.filled[v.index(0, 0, z):v.index(0, 0, z+1)] {
			for row := 0; filled && row < 3; row++ {
				start := (2*(i/v.count[0])+row)*width + 2*(i%v.count[0])
				copy(marks[start:], []bool{true, true, true})
			}
		}
	}
}

// mesh yields the faces between slabs that are filled and those that are not.
func (v *voxels) mesh(base float32) iter.Seq[triangle] {
	ends := v.slabEnds(base)
	width, length := 2*v.count[0]+1, 2*v.count[1]+1
	return func(yield func(triangle) bool) {
		below, here := make([]bool, width*length), make([]bool, width*length)
		for z := 1; z <= 2*v.count[2]; z++ {
			below, here = here, below
			v.slabs(z, here)
			for i := width + 1; i < len(here); i++ {
				for axis, before := range [3]bool{here[i-1], here[i-width], below[i]} {
					if before == here[i] {
						continue
					}
					face := faceOf(&ends, [3]int{i % width, i / width, z}, axis, before)
					if !yield(face[0]) || !yield(face[1]) {
						return
					}
				}
			}
		}
	}
}

// faceOf returns the first face of a slab across an axis, which looks along it or else back.
func faceOf(ends *[3][]float32, slab [3]int, axis int, forward bool) [2]triangle {
	corner := func(first, second int) Vector {
		at := slab
		at[(axis+1)%3] += first
		at[(axis+2)%3] += second
		return Vector{ends[0][at[0]], ends[1][at[1]], ends[2][at[2]]}
	}
	a, b, c, d := corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)
	if !forward {
		b, d = d, b
	}
	return [2]triangle{{a, b, c}, {a, c, d}}
}
