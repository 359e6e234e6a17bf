package sums

import (
	"math/bits"
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/rules"
)

// states does the part of a rule that needs no counting, on 64 cells at a time.
//
// A tile's stack starts with the planes of a quadtree's leaf. It ends with layers, which spell in
// binary what each cell counts for, highest bit first. Under most rules there is one layer, of the
// cells in state 1, and with two states the only plane serves as that layer too.
type states struct {
	depth, layers int
	height        int // of the whole stack
	last          int // the highest state
	weights       *[256]int8
	weighted      bool // some state counts for other than the usual 1 or 0
}

func statesOf(rule *rules.Rule) states {
	weights := &rule.Sum.StateWeights
	s := states{
		depth: quadtree.PlanesFor(rule.States), last: rule.States - 1, height: 1,
		layers:  max(1, bits.Len(uint(slices.Max(weights[:])))),
		weights: weights, weighted: *weights != [256]int8{1: 1},
	}
	if s.weighted || s.depth > 1 {
		s.height = s.depth + s.layers
	}
	return s
}

// verdicts marks the cells of a tile whose counts are among those for birth, and for survival.
type verdicts struct{ birth, survival quadtree.Tile }

// advance works out the planes that follow now, in the rows of a patch.
func (s *states) advance(next, now []quadtree.Tile, v *verdicts, p patch) {
	if s.depth == 1 {
		cells, result := &now[0], &next[0]
		for y := p.top; y < p.bottom; y++ {
			result[y] = v.birth[y]&^cells[y] | v.survival[y]&cells[y]
		}
		return
	}
	now = now[:s.depth]
	for y := p.top; y < p.bottom; y++ {
		staying := v.survival[y] & quadtree.FirstState(now, y)
		ageing := now[0][y] &^ staying &^ s.inLastState(now, y)
		next[0][y] = v.birth[y]&^now[0][y] | staying | ageing
		carry := ageing
		for plane := 1; plane < len(now); plane++ {
			next[plane][y] = (now[plane][y] ^ carry) & ageing
			carry &= now[plane][y]
		}
	}
}

// inLastState returns the cells of row y that have every bit of the last state, as no other state has.
func (s *states) inLastState(planes []quadtree.Tile, y int) uint64 {
	cells := planes[0][y]
	for set := uint(s.last - 1); set != 0; set &= set - 1 {
		cells &= planes[1+bits.TrailingZeros(set)][y]
	}
	return cells
}

// weigh brings the layers of a stack up to date with its planes, in the rows of a patch.
func (s *states) weigh(stack []quadtree.Tile, p patch) {
	if s.height == 1 {
		return
	}
	planes, layers := stack[:s.depth], stack[s.depth:]
	for y := p.top; y < p.bottom; y++ {
		if !s.weighted {
			layers[0][y] = quadtree.FirstState(planes, y)
			continue
		}
		var words [4]uint64 // a weight is one hex digit
		for row := planes[0][y]; row != 0; row &= row - 1 {
			x := bits.TrailingZeros64(row)
			weight := uint64(s.weights[quadtree.StateAt(planes, x, y)])
			for bit := range words {
				words[bit] |= weight >> bit & 1 << x
			}
		}
		for i := range layers {
			layers[i][y] = words[len(layers)-1-i]
		}
	}
}
