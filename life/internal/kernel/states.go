package kernel

import (
	"math/bits"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

// stepDecaying runs the table on the cells in state 1, and counts the others up toward state 0.
func (s *Stepper) stepDecaying(in *Around, phase int) {
	for i, planes := range in {
		first, end := 0, side
		switch i / 3 { // only the nearest row of a tile above or below is read
		case 0:
			first = last
		case 2:
			end = 1
		}
		rows := s.alive[i][0][first:end]
		copy(rows, planes[0][first:])
		for p := 1; p < len(planes); p++ {
			for y, dying := range planes[p][first:end] {
				rows[y] &^= dying
			}
		}
	}
	next, old := s.next, in[Self]
	s.apply(&next[0], &s.alive, phase)
	lastCount := uint64(s.rule.States - 2) // what the planes spell in the last state
	for y, wanted := range next[0] {
		occupied, alive := old[0][y], s.alive[Self][0][y]
		ageing := occupied &^ (alive & wanted)
		ending := occupied
		for p := 1; p < len(old); p++ {
			ending &^= old[p][y] ^ -(lastCount >> (p - 1) & 1)
		}
		next[0][y] = occupied&^ending | wanted&^occupied
		carry := ageing
		for p := 1; p < len(old); p++ {
			bit := old[p][y]
			next[p][y] = (bit ^ carry) &^ ending
			carry &= bit
		}
	}
}

// stepColoured runs Life on the occupied cells. A survivor keeps its colour, and a newborn takes
// that of two of its three parents, or the fourth if they all differ.
func (s *Stepper) stepColoured(in *Around, phase int) {
	next, old := s.next, in[Self]
	s.apply(&next[0], in, phase)
	for y, alive := range next[0] {
		for p := 1; p < len(old); p++ {
			next[p][y] = old[p][y] & alive
		}
		for born := alive &^ old[0][y]; born != 0; born &= born - 1 {
			x := bits.TrailingZeros64(born)
			colour := inherited(in, x, y)
			for p := 1; p < len(old); p++ {
				next[p][y] |= uint64(colour>>(p-1)&1) << x
			}
		}
	}
}

// inherited returns the colour, from 0, of a cell that is born at x, y of the middle tile.
func inherited(in *Around, x, y int) uint8 {
	var seen, all uint8
	for i := range 9 {
		x, y := x+i%3-1+side, y+i/3-1+side
		if state := quadtree.StateAt(in[y/side*3+x/side], x%side, y%side); state != 0 {
			colour := state - 1
			if seen>>colour&1 != 0 {
				return colour
			}
			seen |= 1 << colour
			all ^= colour
		}
	}
	return all // the four colours XOR to 0, so three of them XOR to the fourth
}
