package field

import (
	"maps"
	"slices"

	"github.com/lifereel/lifereel/life"
)

// Heat is how long a cell has lived in all, as the share of the others that lived less. A scale of generations
// would be nearly all one level, since a few still lifes outlast the rest many times over.
//
// Under an automaton it is how often a cell has changed state, since many never go back to state 0.
type Heat struct{}

// Name implements [Kind].
func (Heat) Name() string { return "heat" }

// Traits implements [Kind].
func (Heat) Traits() Traits { return Traits{Gathers: true, Rising: true} }

// Top implements [Kind].
func (Heat) Top(life.Rule) int { return exposureTop }

// Legend implements [Kind].
func (Heat) Legend(rule life.Rule, top int) []Entry {
	if rule.Abilities().Automaton {
		return gradient("seldom to often changed", top)
	}
	return gradient("seldom to often alive", top)
}

func (Heat) newReader(s Setup) reader {
	return newExposureReader(s, func(p *plate) func(lifetime) int {
		cooler, coolerThanHottest := rankHeats(p)
		return func(l lifetime) int {
			if coolerThanHottest == 0 {
				return s.Top // cells that are all alike are all the hottest
			}
			return (cooler[l.alive]*s.Top + coolerThanHottest/2) / coolerThanHottest
		}
	})
}

// rankHeats returns, for each number of generations, how many cells have lived for fewer; and the most of those.
func rankHeats(p *plate) (cooler map[int32]int, most int) {
	cooler = map[int32]int{}
	p.each(func(_, _ int, l lifetime) { cooler[l.alive]++ })
	total := 0
	for _, generations := range slices.Sorted(maps.Keys(cooler)) {
		most = total
		total += cooler[generations]
		cooler[generations] = most
	}
	return cooler, most
}
