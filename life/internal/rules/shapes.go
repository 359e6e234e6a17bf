package rules

import (
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

func abs(n int) int { return max(n, -n) }

// shapes says, for each code that may follow N, whether an offset within range r is a neighbour.
var shapes = map[string]func(dx, dy, r int) bool{
	"m": func(_, _, _ int) bool { return true },
	"n": func(dx, dy, r int) bool { return abs(dx)+abs(dy) <= r },
	"c": func(dx, dy, r int) bool { return dx*dx+dy*dy <= r*r+r },
	"2": func(dx, dy, r int) bool { return dx*dx+dy*dy <= r*r },
	"h": func(dx, dy, r int) bool { return abs(dx-dy) <= r },
	"+": func(dx, dy, _ int) bool { return dx*dy == 0 },
	"x": func(dx, dy, _ int) bool { return abs(dx) == abs(dy) },
	"*": func(dx, dy, _ int) bool { return dx*dy == 0 || abs(dx) == abs(dy) },
	"#": func(dx, dy, _ int) bool { return abs(dx) == 1 || abs(dy) == 1 },
	"b": func(dx, dy, _ int) bool { return (dx+dy)&1 == 1 },
	"d": func(dx, dy, _ int) bool { return (dx+dy)&1 == 0 },
	"a": func(dx, dy, _ int) bool { return dx*dy == 0 || dx == dy },
	"3": func(dx, dy, _ int) bool { return dx*dy == 0 && dx+dy < 0 || dx == dy && dx > 0 },
}

func hexagonalShape(code string) bool {
	return code == "a" || code == "3" || strings.HasSuffix(code, "h")
}

var weightsSyntax = lazyregexp.New(`^w([0-9a-f]+)h?(?:,([0-9a-f]+)h?)?$`)

// setWeights fills in the neighbourhood that a code names. middle says that a cell counts itself.
func (s *Sum) setWeights(code string, middle bool, states int) error {
	if m := weightsSyntax.FindStringSubmatch(code); m != nil {
		return s.readWeights(m[1], m[2], states)
	}
	inside := shapes[code]
	if inside == nil {
		return mistake.Newf("lifereel cannot run the neighbourhood %s", mistake.Quote("N"+strings.ToUpper(code))).
			Try("use NM (square), NN (diamond), NC (circle), NW and weights, " +
				"or one of N2, NH, N+, NX, N*, N#, NB, ND, NA and N3")
	}
	for dy := -s.Range; dy <= s.Range; dy++ {
		for dx := -s.Range; dx <= s.Range; dx++ {
			var weight int8
			if centre := dx == 0 && dy == 0; centre && middle || !centre && inside(dx, dy, s.Range) {
				weight = 1
			}
			s.Weights = append(s.Weights, weight)
		}
	}
	return nil
}

// readWeights reads one or two hex digits for each cell, whose top bit is a sign, and one for each state.
func (s *Sum) readWeights(digits, byState string, states int) error {
	cells := (2*s.Range + 1) * (2*s.Range + 1)
	if len(digits) != cells && len(digits) != 2*cells {
		return mistake.Newf("NW has %d digits", len(digits)).
			Try("range %d needs %d weights, of one hex digit each or of two", s.Range, cells)
	}
	width := len(digits) / cells
	for i := range cells {
		value, _ := strconv.ParseInt(digits[i*width:][:width], 16, 16) // the syntax admits only hex
		if sign := int64(1) << (4*width - 1); value >= sign {
			value = sign - value
		}
		s.Weights = append(s.Weights, int8(value))
	}
	if byState != "" && (len(byState) != states || byState[0] != '0') {
		return mistake.New("cannot use these weights for the states",
			"give one hex digit for each state, starting with 0 for the dead")
	}
	for state := range byState {
		value, _ := strconv.ParseInt(byState[state:][:1], 16, 8)
		s.StateWeights[state] = int8(value)
	}
	return nil
}
