package field

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// Kinds has every value of color_by.
var Kinds = []Kind{Age{}, State{}, Neighbors{}, Fates{}, Heat{}, Born{}, Origin{}, Image{}, Value{}}

// Kind is one way of giving cells their levels.
type Kind interface {
	// Name returns what a scene calls it.
	Name() string
	Traits() Traits
	// Top returns the highest level under a rule, or 0 if levels go on for ever.
	Top(rule life.Rule) int
	// Legend says what the levels from 0 to top mean.
	Legend(rule life.Rule, top int) []Entry
	newReader(Setup) reader
}

// Traits say which keys of a style suit a kind, and how its levels should look.
type Traits struct {
	Adjustable bool // a scene may choose its top
	// Historic says that levels come from following each cell through the latest generations. Such cells can
	// leave trails and, unless they are dyed, be flattened into a spacetime diagram.
	Historic bool
	Gathers  bool // a field shows every generation so far
	Rising   bool // a higher level should look stronger
	Fates    bool // the levels are each a Fate, not steps on a scale
	Counts   bool // levels come from counting live neighbours
	Dyed     bool // cells have colours of their own, from the seed's [Dyes]
	// Inherited says that cells hand their colours on, so every generation of the run has to be followed.
	Inherited bool
	// Continuous says that levels are smooth already, and that level 0 is empty space.
	Continuous bool
}

// Check reports why a kind would mean nothing under a rule, if it would.
func Check(kind Kind, rule life.Rule) error {
	switch traits := kind.Traits(); {
	case traits.Fates && rule.Abilities().Automaton:
		return mistake.New("under this rule cells change state, and none dies lonely or crowded, so there are no fates",
			"remove color_by to see the states; a sheet shows what they become")
	case traits.Continuous && !rule.Abilities().Continuous:
		return mistake.New("only the cells of Lenia have values", "choose another, such as age, or seed with an orbium")
	case traits.Counts, traits.Fates && rule.Abilities().Continuous:
		return CheckCounts(rule)
	}
	return nil
}

// CheckCounts reports why a count of live neighbours would mislead under a rule, if it would.
func CheckCounts(rule life.Rule) error {
	if rule.Abilities().Continuous {
		return mistake.New("Lenia goes by values, so a cell has no count of neighbours, and no fate",
			"remove this")
	}
	if rule.Abilities().Automaton && rule.States() > 2 {
		return mistake.New("this rule looks at which states a cell's neighbours are in, so it has no one count of them",
			"remove this; the legend names the states, and a plot counts them")
	}
	return nil
}

// Entry is one line of a legend, for Count levels from First.
type Entry struct {
	Words        string
	First, Count int
}

// gradient returns the legend of levels that are steps on one scale.
func gradient(words string, top int) []Entry { return []Entry{{words, 0, top + 1}} }

// dyedReader is the reader of a kind that is dyed.
type dyedReader interface{ redye(Dyes) }

// reader yields the levels of one run.
type reader interface {
	// read returns a field that covers a region, or nil if none of that is in the world.
	read(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error)
}
