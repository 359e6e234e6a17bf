// Package analysis says what a pattern is: whether it repeats, moves, dies or settles, and when.
//
// [Of] runs the pattern until it has an answer or its effort is spent. Effort is counted in work and
// not in time, so the answer is the same on every machine.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/internal/budget"
)

// Kind is what a pattern does in the long run.
type Kind string

// The kinds.
const (
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator" // in a bounded world, so is a ship that comes round again
	Spaceship  Kind = "spaceship"
	Gun        Kind = "gun" // it stays in place and sends out ships for ever
	Dies       Kind = "dies"
	Settles    Kind = "settles" // into still lifes, oscillators and ships that never meet
	Unknown    Kind = "unknown"
)

// Result describes a pattern.
type Result struct {
	Kind Kind
	// Period is how often everything in the pattern repeats, from RepeatsFrom on. It is 0 for Unknown.
	Period int
	// RepeatsFrom is 0 for a still life, oscillator or spaceship. For other kinds it may be well past
	// the first generation that would do.
	RepeatsFrom int
	// DX and DY are how far the whole pattern moves in a period.
	DX, DY int
	// SettlesAt is the first generation from which the population repeats for good, and
	// FinalPopulation the population then. Under an automaton it is the cells that repeat. They are set
	// for Dies and Settles.
	SettlesAt       int
	FinalPopulation *big.Int
}

// Options limits an analysis. The zero value is ready to use.
type Options struct {
	// Its Progress is told what share of the effort is spent.
	life.Options
	// Effort scales the work allowed. 0 means 1, which under Life takes about a second: enough for a
	// soup of 500×500, or for 250,000 generations of something small. Whatever the rule, an effort of up
	// to 32 ends within about 15 seconds, and a greater one in proportion.
	Effort float64
}

// Effort is counted in steps of one 64×64 tile. The default length of saved scenes depends on these numbers.
const (
	unitEffort     = 1 << 23
	generationWork = 32
	envelopeWork   = 8    // for each tile whose cells are gathered
	statesWork     = 8    // times as much under a rule with more than two states
	automatonWork  = 64   // times as much under an automaton
	sumsWork       = 128  // times as much under a rule of range above 1
	valuesWork     = 1024 // times as much under a continuous rule, whose values all but never recur
	chanceWork     = 512  // times as much under a rule with chance, whose tiles cannot sleep
)

// A step of one tile costs a hundred times more under some rules than under others, so a search also has
// a budget of what it really costs. The engines charge their steps to it, and these are the other costs.
const (
	longestSearch       = 15 * budget.Second
	longestSearchEffort = 32

	generationCost = 250
	countCost      = 6    // to add a tile to the population
	snapshotCost   = 500  // for each tile
	censusCost     = 80   // for each cell that is put in a cluster
	objectStepCost = 5000 // for each generation of an object that is run alone
)

// Of analyses a seed under a rule.
func Of(ctx context.Context, rule life.Rule, seed life.Snapshot, options Options) (Result, error) {
	if rule.World() == (life.World{}) && rule.Abilities().Deterministic { // chances depend on the place
		seed = seed.Translate(bigint.Neg(seed.Bounds().X), bigint.Neg(seed.Bounds().Y))
	}
	effort := cmp.Or(options.Effort, 1)
	search, spending := budget.New(ctx, longestSearch*budget.Cost(max(effort/longestSearchEffort, 1)))
	defer spending.Release()
	w := &watcher{rule: rule, options: options.Options, workLeft: unitEffort * effort}
	w.options.Progress = nil
	w.report = func() {
		if options.Progress != nil {
			options.Progress(max(spending.Share(), 1-max(w.workLeft, 0)/(unitEffort*effort)))
		}
	}
	result, err := w.follow(search, seed)
	if errors.Is(context.Cause(search), budget.ErrSpent) {
		return Result{Kind: Unknown}, ctx.Err()
	}
	return result, err
}
