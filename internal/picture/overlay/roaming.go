package overlay

import (
	"math"
	"slices"
)

// placeRoaming moves each block that roams to the corner where it hides least, or leaves it if none is better.
func (s *slotLayout) placeRoaming(sights []sight) {
	for _, b := range s.floating {
		if !b.Roams || b.moves() {
			continue
		}
		best, least := b.Place, math.MaxInt
		for _, corner := range []Place{b.Place, TopLeft, BottomRight, BottomLeft} {
			s.moveTo(b, corner)
			if hidden := hiddenBy(b, sights); hidden < least {
				best, least = corner, hidden
			}
		}
		s.moveTo(b, best)
	}
}

func (s *slotLayout) moveTo(b *block, place Place) {
	b.Place = place
	settleFloating(s.floating, s.floatingArea, s.unit)
}

// hiddenBy counts the cells that a block covers in some sights. Anything that is pointed out counts as many.
func hiddenBy(b *block, sights []sight) (cells int) {
	const pointedOut = 1000
	for _, at := range sights {
		if !slices.Contains(at.floating, b) {
			continue
		}
		cells += int(at.cells.within(b.box))
		if slices.ContainsFunc(at.taken, b.box.Overlaps) {
			cells += pointedOut
		}
	}
	return cells
}
