package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// MaxRange is the farthest that a cell can look, as in Golly.
const MaxRange = 500

// Sum is a rule of the Larger than Life family: a cell's fate follows from a weighted count of the
// square around it.
type Sum struct {
	Range int
	// Weights lists the square row by row, centre included.
	Weights []int8
	// StateWeights says what a cell in each state counts for.
	StateWeights    [256]int8
	Birth, Survival Counts
}

// Weight returns the weight at an offset from the centre, which is 0 beyond the range.
func (s *Sum) Weight(dx, dy int) int {
	if max(dx, -dx, dy, -dy) > s.Range {
		return 0
	}
	return int(s.Weights[(dy+s.Range)*(2*s.Range+1)+dx+s.Range])
}

// Counts is a sorted list of inclusive intervals that neither overlap nor touch.
type Counts [][2]int

// Has reports whether a count lies in one of the intervals.
func (c Counts) Has(count int) bool {
	for _, interval := range c {
		if count <= interval[1] {
			return count >= interval[0]
		}
	}
	return false
}

func (c Counts) String() string {
	parts := make([]string, len(c))
	for i, interval := range c {
		parts[i] = strconv.Itoa(interval[0])
		if interval[1] > interval[0] {
			parts[i] += "-" + strconv.Itoa(interval[1])
		}
	}
	return strings.Join(parts, ",")
}

// parseIntervals reads a list such as "6-9,12", none of whose counts may pass most.
func parseIntervals(text string, most int) (Counts, error) {
	var listed, merged Counts
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		low, high, _ := strings.Cut(strings.Replace(part, "..", "-", 1), "-")
		interval := [2]int{number(low), number(cmp.Or(high, low))}
		if interval[0] > interval[1] || interval[1] > most {
			return nil, mistake.Newf("the rule cannot count %s", mistake.Quote(part)).
				Try("put the lower count first; the highest possible is %d", most)
		}
		listed = append(listed, interval)
	}
	slices.SortFunc(listed, func(a, b [2]int) int { return a[0] - b[0] })
	for _, interval := range listed {
		if n := len(merged); n > 0 && interval[0] <= merged[n-1][1]+1 {
			merged[n-1][1] = max(merged[n-1][1], interval[1])
		} else {
			merged = append(merged, interval)
		}
	}
	return merged, nil
}

const intervalsSyntax = `((?:\d+(?:(?:-|\.\.)\d+)?)?(?:,\d+(?:(?:-|\.\.)\d+)?)*)`

var (
	evansSyntax = lazyregexp.New(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
	// sumSyntax matches: range, states, middle, survival, birth, neighbourhood.
	sumSyntax = lazyregexp.New(
		`^r(\d+),c(\d+)(?:,m([01]))?,s` + intervalsSyntax + `,b` + intervalsSyntax + `(?:,n(.+))?,?$`)
)

// parseSum reads Larger than Life and HROT notation, in lower case.
func parseSum(compact string) (*Rule, error) {
	m := sumSyntax.FindStringSubmatch(evansSyntax.ReplaceAllString(compact, "r$1,c0,m1,s$4..$5,b$2..$3,nm"))
	if m == nil {
		return nil, mistake.New("cannot read the rule "+mistake.Quote(strings.ToUpper(compact)),
			"write it as in R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,12,B7-8")
	}
	s := &Sum{Range: number(m[1]), StateWeights: [256]int8{1: 1}}
	states := max(number(m[2]), 2)
	middle := m[3]
	shape := cmp.Or(m[6], "m")
	if s.Range < 1 || s.Range > MaxRange {
		return nil, mistake.Newf("a rule cannot have range %d", s.Range).Try("use from 1 to %d", MaxRange)
	}
	if err := checkStates(states); err != nil {
		return nil, err
	}
	if err := s.setWeights(shape, middle == "1", states); err != nil {
		return nil, err
	}
	var survivalErr, birthErr error
	s.Survival, survivalErr = parseIntervals(m[4], s.highest())
	s.Birth, birthErr = parseIntervals(m[5], s.highest())
	if err := cmp.Or(survivalErr, birthErr); err != nil {
		return nil, err
	}
	rule := &Rule{Name: s.spell(states, middle, shape), States: states, Sum: s, Hexagonal: hexagonalShape(shape)}
	if table := s.table(); table != nil {
		rule.Phases = [2]*Table{table, table}
	}
	return rule, nil
}

// highest returns a count that no neighbourhood passes. Golly lets an interval run one further where
// the cell itself is not counted.
func (s *Sum) highest() int {
	total := 0
	for _, weight := range s.Weights {
		total += int(max(weight, 0))
	}
	return total*int(slices.Max(s.StateWeights[:])) + 1
}

func (s *Sum) spell(states int, middle, shape string) string {
	if states == 2 {
		states = 0
	}
	name := fmt.Sprintf("R%d,C%d,", s.Range, states)
	if middle != "" && len(s.Survival) == 1 && len(s.Birth) == 1 {
		survival, birth := s.Survival[0], s.Birth[0]
		name += fmt.Sprintf("M%s,S%d..%d,B%d..%d", middle, survival[0], survival[1], birth[0], birth[1])
	} else {
		if middle == "1" {
			name += "M1,"
		}
		name += fmt.Sprintf("S%v,B%v", s.Survival, s.Birth)
		if shape == "m" {
			return name
		}
	}
	return name + ",N" + strings.ToUpper(shape[:1]) + strings.Replace(shape[1:], "h", "H", 1)
}

// table returns the rule as a Table, which the faster engines run, or nil if it has no such form.
func (s *Sum) table() *Table {
	if s.Range > 1 || s.Birth.Has(0) || s.StateWeights != [256]int8{1: 1} {
		return nil
	}
	return tableOf(func(block int) bool {
		count := 0
		for i, weight := range s.Weights {
			count += int(weight) * (block >> (8 - i) & 1)
		}
		if block&Centre != 0 {
			return s.Survival.Has(count)
		}
		return s.Birth.Has(count)
	})
}
