// Package replay gives the cells of any generation of a run, as often as they are wanted.
//
// A [Source] says how a run starts, and evolution is the same every time. A [Cursor] reads generations from
// one. [Pass] lets several listeners share one evolution, and [Ages], [Counter], [Measure] and [Analyse] are
// what listeners commonly want to know.
package replay

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// Source is everything that a run depends on. It never changes.
type Source struct {
	Rule   life.Rule
	Seed   life.Snapshot // generation 0
	Pastes []Paste       // the parts of the seed that come later, in order
	// Turn orders the runs of a pass: all that is wanted of one turn is served before any of the next.
	Turn int

	from      *checkpoint // a start other than the seed at generation 0
	eras      []era       // in order
	shortcuts []checkpoint
}

// Mode is what pasted cells do to those already there.
type Mode int

// The modes.
const (
	Add Mode = iota
	Toggle
	Erase
)

// Paste is some cells, and the generation at which they join the run.
type Paste struct {
	Generation *big.Int
	Cells      life.Snapshot
	Mode       Mode
}

// SortPastes puts some in the order in which they join a run. Those of one generation keep theirs.
func SortPastes(pastes []Paste) {
	slices.SortStableFunc(pastes, func(a, b Paste) int { return a.Generation.Cmp(b.Generation) })
}

// Onto returns some cells with the paste applied.
func (p Paste) Onto(cells life.Snapshot) life.Snapshot {
	switch p.Mode {
	case Toggle:
		return cells.Erase(p.Cells).Add(p.Cells.Erase(cells))
	case Erase:
		return cells.Erase(p.Cells)
	}
	return cells.Add(p.Cells)
}

// RunIn returns the same run of a pattern that repeats from its seed, extended back by some whole periods.
func (s Source) RunIn(fate analysis.Result, periods int) Source {
	back := bigint.Of(-periods)
	dx := bigint.Mul(back, bigint.Of(fate.DX))
	dy := bigint.Mul(back, bigint.Of(fate.DY))
	if first := bigint.Mul(back, bigint.Of(fate.Period)); first.Cmp(s.First()) < 0 {
		s.from = &checkpoint{first, s.Seed.Translate(dx, dy)}
	}
	return s
}

// First returns the generation at which the run starts: 0, unless it is run in.
func (s Source) First() *big.Int { return s.start().generation }

func (s Source) start() checkpoint {
	if s.from != nil {
		return *s.from
	}
	return checkpoint{new(big.Int), s.Seed}
}
