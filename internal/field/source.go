package field

import (
	"context"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// Spec says which levels are wanted.
type Spec struct {
	Kind Kind
	// Top is the level past which all look alike, and Trail the generations for which the dead are kept.
	Top, Trail int
	Spacetime  *Spacetime // nil for a field of the world itself
	// Stacked says that a field keeps those of all the generations before it, in its Stack.
	Stacked bool
}

// Gathers reports whether a field shows every generation so far.
func (s Spec) Gathers() bool { return s.Spacetime != nil || s.Stacked || s.Kind.Traits().Gathers }

// Reach returns how many generations before a field can affect the level of a cell, other than by gathering
// or inheriting.
func (s Spec) Reach() int {
	switch traits := s.Kind.Traits(); {
	case !traits.Historic:
		return 0
	case traits.Dyed:
		return s.Trail
	}
	return s.Top + s.Trail
}

// Gathering is the generations and the cells that a field which gathers takes in, or that one which inherits shows.
type Gathering struct {
	Span   replay.Span
	Region life.Rect
}

// Setup is all that a source of fields needs.
type Setup struct {
	Spec
	Gathering Gathering
	Run       *replay.Cursor
	Dyes      Dyes
	Moving    bool  // the regions asked for will keep changing
	MaxBytes  int64 // that gathering may take; 0 means 4 GB
	Progress  replay.Progress
}

// Source gives the fields of one run. They may be asked for in any order, though forward is quickest. Only one
// goroutine may use it.
type Source struct {
	reader  reader
	gathers bool
	moving  bool
	recent  [2]known // latest first; a tween asks for each generation again and again
}

type known struct {
	generation *big.Int
	region     life.Rect
	field      *Field
}

// NewSource returns a source of fields.
func NewSource(s Setup) *Source {
	source := &Source{gathers: s.Gathers(), moving: s.Moving}
	switch {
	case s.Spacetime != nil:
		source.reader = newSpacetimeReader(s)
	case s.Stacked:
		source.reader = newStackReader(s)
	default:
		source.reader = s.Kind.newReader(s)
	}
	return source
}

// Redye gives the source the dyes of a run that carries on its own, and that adds none to the generations read so far.
func (s *Source) Redye(dyes Dyes) {
	if r, ok := s.reader.(dyedReader); ok {
		r.redye(dyes)
	}
}

// At returns a field that covers a region at a generation. It may be nil if the region has no cells.
func (s *Source) At(ctx context.Context, generation *big.Int, region life.Rect) (*Field, error) {
	if region.Empty() && !s.gathers {
		return nil, nil
	}
	for _, k := range s.recent {
		if k.generation != nil && k.generation.Cmp(generation) == 0 && (s.gathers || k.region.Contains(region)) {
			return k.field, nil
		}
	}
	if s.moving && !s.gathers {
		region = s.steadied(region)
	}
	field, err := s.reader.read(ctx, generation, region)
	if err != nil {
		return nil, err
	}
	s.recent = [2]known{{generation, region, field}, s.recent[0]}
	return field, nil
}

// steadied returns the last region while that will do, since ages have to start again in a new one.
func (s *Source) steadied(region life.Rect) life.Rect {
	last := s.recent[0].region
	roomy := Roomy(region)
	if last.Contains(region) && last.Width.Cmp(bigint.Shl(roomy.Width, 1)) <= 0 {
		return last
	}
	return roomy
}

// Roomy returns a region with room for a moving camera to go on using it.
func Roomy(region life.Rect) life.Rect {
	shorter := bigint.Min(region.Width, region.Height)
	return region.Grow(bigint.Plus(bigint.Div(shorter, bigint.Of(8)), 4))
}

// WithinWorld returns the part of a region that a rule's world has.
func WithinWorld(rule life.Rule, region life.Rect) life.Rect {
	if world, bounded := rule.World().Bounds(); bounded {
		return region.Intersect(world)
	}
	return region
}
