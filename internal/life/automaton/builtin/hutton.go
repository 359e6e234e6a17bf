package builtin

// huttonNext is Tim Hutton's rule, of 2008, in which one line of ordinary arrows can build a cell and then draw
// back. The arrow at its tip is excited for every bit that it writes: ordinary for 1, and special for 0. What it
// builds is turned as the tip is.
//
// It follows the notes to his replicator. Where those say nothing, as for two tips at one cell, it does what
// bgolly is seen to do.
func huttonNext(cell organ, around surroundings) organ {
	next := neumannNext(cell, around)
	switch {
	case cell < ordinary:
		return huttonBuilds(cell, around)
	case cell.isArrow() && cell.kind() == excitedSpecial:
		return afterZero(cell, around)
	case next == ground || cell.isSpecial():
		return next
	case cell.isArrow():
		return afterOrdinary(cell, around)
	case cell >= crossingAcross:
		return crossing(around)
	case cell == confluent && around.outputs() == 2 && around.inputs(allArrows...) == 2:
		return crossing(around)
	}
	return next
}

var allArrows = []organ{ordinary, excitedOrdinary, special, excitedSpecial}

// tip returns the excited arrow that points at a cell: of several, the first in the order of ways.
func (s surroundings) tip() (arrow organ, found bool) {
	for way := range headings {
		if behind := opposite(way); s.pointsIn(behind, excitedOrdinary, excitedSpecial) {
			return s[behind], true
		}
	}
	return ground, false
}

// The turns from a tip to the arrow that it builds.
const (
	forward = iota
	left
	back
	right
)

// huttonBuilt is like built. Its arrows are those of a tip that points east.
var huttonBuilt = [...][2]organ{
	ground:        {ordinary + forward, sensitized},
	sensitized:    {sensitized0, sensitized1},
	sensitized0:   {sensitized00, sensitized01},
	sensitized1:   {sensitized10, sensitized11},
	sensitized00:  {sensitized000, ordinary + back},
	sensitized01:  {ordinary + right, special + forward},
	sensitized10:  {special + left, special + back},
	sensitized11:  {special + right, confluent},
	sensitized000: {ordinary + forward, ordinary + left},
}

// abandoned has what the ground and each sensitized state become with no tip.
var abandoned = [...]organ{
	ground:        ground,
	sensitized:    sensitized0,
	sensitized0:   sensitized00,
	sensitized1:   sensitized10,
	sensitized00:  sensitized000,
	sensitized01:  sensitized11,
	sensitized10:  special + east,
	sensitized11:  excitedOrdinary + west,
	sensitized000: sensitized000,
}

func huttonBuilds(cell organ, around surroundings) organ {
	tip, found := around.tip()
	if !found {
		return abandoned[cell]
	}
	bit := min(around.inputs(excitedOrdinary), 1)
	next := huttonBuilt[cell][bit]
	switch {
	case cell == sensitized01 && bit == 1 && tip.isSpecial():
		return confluent + organ(tip.way())
	case next.isArrow():
		return next.kind() + organ((next.way()+tip.way())%headings)
	}
	return next
}

// afterOrdinary returns what an ordinary arrow becomes, unless it is killed. A signal after the last bit of a
// cell makes the tip draw back.
func afterOrdinary(arrow organ, around surroundings) organ {
	ahead := around[arrow.way()]
	signal := around.excites(arrow)
	excited := arrow.kind() == excitedOrdinary
	lastBit := ahead == sensitized000 || excited && ahead == sensitized00 || !excited && ahead == sensitized01
	switch {
	case signal && (lastBit || ahead.isArrow() && ahead.kind() == special):
		return ground
	case excited && ahead == sensitized11 && signal:
		return sensitized
	case excited && ahead == sensitized11:
		return ground
	case excited && ahead <= sensitized1 && !signal:
		return excitedSpecial + organ(arrow.way())
	}
	return arrow.charged(signal)
}

// afterZero returns what an excited special arrow becomes, which may be a tip that has written a 0.
func afterZero(arrow organ, around surroundings) organ {
	ahead := around[arrow.way()]
	way := organ(arrow.way())
	signal := around.inputs(excitedOrdinary) > 0
	switch {
	case ahead == ground:
		return arrow.charged(around.inputs(excitedSpecial) > 0)
	case !ahead.isSensitized() || around.inputs(ordinary, excitedOrdinary) == 0:
		return neumannNext(arrow, around)
	case ahead <= sensitized00 && signal:
		return excitedOrdinary + way
	case ahead <= sensitized00:
		return arrow
	case signal:
		return ground
	}
	return ordinary + way
}
