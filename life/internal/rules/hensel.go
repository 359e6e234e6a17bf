package rules

import "sync"

// arrangements gives, for up to four neighbours, the letters of Alan Hensel's notation and one
// arrangement for each. A letter also stands for its rotations and reflections, and with 8 − n
// neighbours for their complements.
var arrangements = [5]struct {
	letters string
	cells   []int
}{
	1: {"ce", []int{
		NW, N,
	}},
	2: {"aceikn", []int{
		NW | N, NW | NE, N | W, N | S, NW | E,
		NW | SE,
	}},
	3: {"aceijknqry", []int{
		NW | N | W, NW | NE | SW, N | W | E, NW | N | NE, NW | N | E,
		NW | E | S, NW | N | SW, NW | N | SE, NW | N | S, NW | NE | S,
	}},
	4: {"aceijknqrtwyz", []int{
		NW | N | NE | W, NW | NE | SW | SE, N | W | E | S, NW | N | SW | S, NW | N | E | S,
		NW | N | E | SW, NW | N | NE | SW, NW | N | W | SE, NW | N | W | E, NW | N | NE | S,
		NW | N | E | SE, NW | N | SW | SE, NW | N | S | SE,
	}},
}

func lettersOf(count int) string { return arrangements[min(count, 8-count)].letters }

// letterIndex gives, for each set of neighbours, the position of its letter among those of its count.
var letterIndex = sync.OnceValue(func() *[512]uint8 {
	var index [512]uint8
	for count, a := range arrangements {
		for letter, cells := range a.cells {
			for turn := range 8 {
				index[cells] = uint8(letter)
				if count < 4 {
					index[moore^cells] = uint8(letter)
				}
				// Two mirrors in turn reach all eight symmetries of the square.
				cells = mirrored(cells, turn%2 == 0)
			}
		}
	}
	return &index
})

// mirrored reflects a block in its diagonal, or else from left to right.
func mirrored(block int, diagonal bool) int {
	result := 0
	for cell := range 9 {
		x, y := 2-cell%3, cell/3
		if diagonal {
			x, y = cell/3, cell%3
		}
		result |= block >> cell & 1 << (3*y + x)
	}
	return result
}
