package replay

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/life/states"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Figure is a number that each generation has.
type Figure string

// The figures of every rule. Each state has one too: see [InState].
const (
	Generation Figure = "generation"
	Population Figure = "population"
	Births     Figure = "births"
	Deaths     Figure = "deaths"
)

// Mass is the sum of the values under a continuous rule. A tally has it to the nearest whole number.
const Mass Figure = "mass"

// The mean position of a generation's live cells. They drive values, and no table has them.
const (
	CenterX Figure = "center-x"
	CenterY Figure = "center-y"
)

// CommonFigures are those of every rule, in the order of a table's columns.
var CommonFigures = []Figure{Generation, Population, Births, Deaths}

// CommonNames returns what those figures are called.
func CommonNames() (names []string) {
	for _, figure := range CommonFigures {
		names = append(names, figure.Name())
	}
	return names
}

// statePrefix keeps a state apart from a common figure of the same name.
const statePrefix = "in "

// InState returns the figure that counts the cells in a group of states. Groups of the same name under
// different rules are one figure.
func InState(group states.Group) Figure { return Figure(statePrefix + group.Name) }

// Name returns what scenes and tables call the figure.
func (f Figure) Name() string { return strings.TrimPrefix(string(f), statePrefix) }

// OfState reports whether the figure counts the cells in a state.
func (f Figure) OfState() bool { return strings.HasPrefix(string(f), statePrefix) }

// Tally is the figures of one generation. Those that were not counted, or have no end, are nil.
type Tally map[Figure]*big.Int

// Counter counts the generation, the population and some other figures. It never changes.
type Counter struct {
	changes bool // births and deaths
	mass    bool
	groups  []states.Group
}

// NewCounter returns a counter of some figures under a rule. It leaves out states that the rule lacks.
func NewCounter(rule life.Rule, figures ...Figure) Counter {
	c := Counter{changes: slices.Contains(figures, Births) || slices.Contains(figures, Deaths)}
	c.mass = slices.Contains(figures, Mass) && rule.Abilities().Continuous
	find := states.Finder(rule)
	for _, figure := range figures {
		if group, found := find(figure.Name()); found && figure.OfState() {
			c.groups = append(c.groups, group)
		}
	}
	return c
}

// LooksBack reports whether counting a generation needs the one before it.
func (c Counter) LooksBack() bool { return c.changes }

// Count returns the figures of a generation, and its cells. The seed's cells are the births of generation 0,
// even of a run that starts earlier.
func (c Counter) Count(ctx context.Context, run *Cursor, generation *big.Int) (Tally, life.Snapshot, error) {
	var before life.Snapshot
	var err error
	if c.changes && generation.Sign() > 0 {
		before, err = run.read(ctx, bigint.Plus(generation, -1))
		if err != nil {
			return nil, life.Snapshot{}, err
		}
	}
	cells, err := run.At(ctx, generation)
	if err != nil {
		return nil, life.Snapshot{}, err
	}
	tally := Tally{Generation: generation, Population: cells.Population()}
	if c.changes {
		tally[Births] = run.Rule().Births(before, cells).Population()
		tally[Deaths] = run.Rule().Deaths(before, cells).Population()
	}
	if c.mass {
		tally[Mass] = big.NewInt(int64(math.Round(quadtree.Tree(cells).Mass())))
	}
	if c.groups != nil {
		populations := states.Count(run.Rule(), cells)
		for _, group := range c.groups {
			tally[InState(group)] = populations.Of(group)
		}
	}
	return tally, cells, nil
}

// History returns the figures of some generations: of every one, or of as many as a plot can show, evenly spread.
func (c Counter) History(ctx context.Context, run *Cursor, span Span, progress Progress) ([]Tally, error) {
	const mostPlotted = 2048
	length := bigint.Sub(span.Last, span.First)
	intervals := int(bigint.Min(length, bigint.Of(mostPlotted)).Int64())
	history := make([]Tally, intervals+1)
	for i := range history {
		progress.Tell("counting", i, len(history))
		past := bigint.Div(bigint.Mul(length, bigint.Of(i)), bigint.Of(max(intervals, 1)))
		tally, _, err := c.Count(ctx, run, bigint.Add(span.First, past))
		if err != nil {
			return nil, err
		}
		history[i] = tally
	}
	return history, nil
}
