package pen

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// distinct returns lines of which none lies on another. Where some did, the one of greatest rank stays.
func distinct(lines []line) []line {
	kept := make([]line, 0, len(lines))
	return appendDistinctStraights(appendDistinctCurves(kept, lines), lines)
}

// appendDistinctCurves takes two curves to be the same if their ends and their middles are.
func appendDistinctCurves(kept, lines []line) []line {
	points := places{}
	// A key is a curve's ends, and how many other curves between those came before it.
	seen := map[[3]int32]int{} // among those kept
	for i := range lines {
		l := &lines[i]
		if !l.Curved {
			continue
		}
		from, to := points.numberOf(l.From), points.numberOf(l.To)
		key := [3]int32{min(from, to), max(from, to), 0}
		twin, ok := seen[key]
		for ok && distance(kept[twin].At(0.5), l.At(0.5)) > placeSide {
			key[2]++
			twin, ok = seen[key]
		}
		if !ok {
			seen[key] = len(kept)
			kept = append(kept, *l)
		} else if compareRanks(l, &kept[twin]) > 0 {
			kept[twin] = *l
		}
	}
	return kept
}

// keyed is a line, or one of its ends, and a number by which to sort it.
type keyed struct {
	key  float64
	line int32
	ends bool
}

// clusters sorts some items, and yields each run of them whose keys are within a gap of the one before.
func clusters(items []keyed, gap float64) iter.Seq[[]keyed] {
	return func(yield func([]keyed) bool) {
		slices.SortFunc(items, func(a, b keyed) int {
			if a.key != b.key {
				return cmp.Compare(a.key, b.key)
			}
			return cmp.Compare(a.line, b.line)
		})
		start := 0
		for end := 1; end <= len(items); end++ {
			if end < len(items) && items[end].key-items[end-1].key <= gap {
				continue
			}
			if !yield(items[start:end]) {
				return
			}
			start = end
		}
	}
}

// forward is a direction to which no likely line is square, so that rounding cannot change which way one is turned.
var forward = surface.Pt(0.8716, 0.4903)

// appendDistinctStraights sorts straight lines by their direction, and then by their offset, to find those that lie
// along one track. It may reverse any of them.
func appendDistinctStraights(kept, lines []line) []line {
	const sameAngle = 1e-8
	var straights []keyed
	for i := range lines {
		l := &lines[i]
		if l.Curved || distance(l.From, l.To) <= tolerance {
			continue
		}
		if dot(l.To.Minus(l.From), forward) < 0 {
			l.Edge = l.Reversed()
		}
		straights = append(straights, keyed{key: math.Atan2(l.To.Y-l.From.Y, l.To.X-l.From.X), line: int32(i)})
	}
	t := track{lines: lines, kept: kept}
	for parallel := range clusters(straights, sameAngle) {
		sin, cos := math.Sincos(parallel[0].key)
		t.way = surface.Pt(cos, sin)
		for i := range parallel {
			parallel[i].key = cross(t.way, lines[parallel[i].line].From)
		}
		for collinear := range clusters(parallel, tolerance) {
			t.sweep(collinear)
		}
	}
	return t.kept
}

// track settles the lines that lie along one straight line. Its buffers serve one after another.
type track struct {
	lines, kept []line
	way         surface.Point
	ends        []keyed
	open        []*line // the lines that the sweep is in
}

// sweep keeps one line for each stretch between two ends that any covers. Every end thus stays a place at which other
// lines can join.
func (t *track) sweep(collinear []keyed) {
	t.ends = t.ends[:0]
	for _, item := range collinear {
		l := &t.lines[item.line]
		t.ends = append(t.ends, keyed{dot(t.way, l.From), item.line, false}, keyed{dot(t.way, l.To), item.line, true})
	}
	var last surface.Point
	for together := range clusters(t.ends, tolerance) {
		here := t.lines[together[0].line].From
		if together[0].ends {
			here = t.lines[together[0].line].To
		}
		if len(t.open) > 0 {
			top := slices.MaxFunc(t.open, compareRanks)
			t.kept = append(t.kept, line{surface.Straight(last, here), top.pen, top.ink})
		}
		for _, end := range together {
			if i := slices.Index(t.open, &t.lines[end.line]); i >= 0 {
				t.open = slices.Delete(t.open, i, i+1)
			} else {
				t.open = append(t.open, &t.lines[end.line])
			}
		}
		last = here
	}
}
