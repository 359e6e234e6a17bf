package life_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

// drawnRule is a rule in two independent forms: a string for lifereel, and plain code.
type drawnRule struct {
	text   string
	states int
	naive  Rule
	sums   bool // of the Larger than Life family
}

type lookup = func(dx, dy int) uint8

// decay wraps the test of whether a cell should be in state 1.
func decay(states, reach int, wanted func(at lookup) bool) Rule {
	return Rule{Range: reach, Next: func(at lookup) uint8 {
		state := at(0, 0)
		switch {
		case state <= 1 && wanted(at):
			return 1
		case state == 0:
			return 0
		}
		return uint8((int(state) + 1) % states)
	}}
}

func live(at lookup, dx, dy int) int {
	if at(dx, dy) == 1 {
		return 1
	}
	return 0
}

func someStates(t *rapid.T) int {
	return rapid.SampledFrom([]int{2, 2, 2, 3, 4, 5, 9, 256}).Draw(t, "states")
}

func someCountingRule(t *rapid.T) drawnRule {
	shape := rapid.SampledFrom([]string{"", "", "H", "V"}).Draw(t, "shape")
	states := someStates(t)
	digits := "012345678"[:map[string]int{"": 9, "H": 7, "V": 5}[shape]]
	birth, survival := someDigits(t, digits[1:]), someDigits(t, digits)
	text := fmt.Sprintf("%s/%s/%d%s", survival, birth, states, shape)
	return drawnRule{text: text, states: states, naive: decay(states, 1, func(at lookup) bool {
		count := live(at, 0, -1) + live(at, -1, 0) + live(at, 1, 0) + live(at, 0, 1)
		if shape != "V" {
			count += live(at, -1, -1) + live(at, 1, 1)
		}
		if shape == "" {
			count += live(at, 1, -1) + live(at, -1, 1)
		}
		return strings.Contains([]string{birth, survival}[at(0, 0)], fmt.Sprint(count))
	})}
}

func someMapRule(t *rapid.T) drawnRule {
	truth := rapid.SliceOfN(rapid.Byte(), 64, 64).Draw(t, "truth")
	states := someStates(t)
	truth[0] &= 0x7f
	text := fmt.Sprintf("MAP%s/%d", base64.StdEncoding.EncodeToString(truth), states)
	return drawnRule{text: text, states: states, naive: decay(states, 1, func(at lookup) bool {
		index := 0
		for i := range 9 {
			index = 2*index + live(at, i%3-1, i/3-1)
		}
		return truth[index/8]&(0x80>>(index%8)) != 0
	})}
}

func someWolframRule(t *rapid.T) drawnRule {
	code := 2 * rapid.IntRange(0, 127).Draw(t, "code")
	return drawnRule{text: fmt.Sprint("W", code), states: 2, naive: decay(2, 1, func(at lookup) bool {
		return at(0, 0) == 1 || code>>(4*at(-1, -1)+2*at(0, -1)+at(1, -1))&1 == 1
	})}
}

func someColouredRule(t *rapid.T) drawnRule {
	name := rapid.SampledFrom([]string{"Immigration", "QuadLife"}).Draw(t, "name")
	states := map[string]int{"Immigration": 3, "QuadLife": 5}[name]
	return drawnRule{text: name, states: states, naive: Rule{Range: 1, Next: func(at lookup) uint8 {
		var parents []uint8
		for i := range 9 {
			if state := at(i%3-1, i/3-1); i != 4 && state != 0 {
				parents = append(parents, state)
			}
		}
		slices.Sort(parents)
		switch {
		case len(parents) != 2 && len(parents) != 3:
			return 0
		case at(0, 0) != 0 || len(parents) == 2:
			return at(0, 0)
		case parents[0] == parents[1] || parents[1] == parents[2]:
			return parents[1]
		}
		return 10 - parents[0] - parents[1] - parents[2]
	}}}
}

func someSumRule(t *rapid.T) drawnRule {
	r := rapid.IntRange(1, 5).Draw(t, "range")
	states := someStates(t)
	middle := rapid.IntRange(0, 1).Draw(t, "middle")
	shape := rapid.SampledFrom([]string{"M", "N", "C", "W"}).Draw(t, "shape")
	weights := map[image.Point]int{}
	total := 0
	for dy := -r; dy <= r; dy++ {
		for dx := -r; dx <= r; dx++ {
			weight := 1
			switch {
			case shape[0] == 'W':
				digit := rapid.SampledFrom([]int{0, 1, 1, 1, 2, 9}).Draw(t, "weight")
				shape = fmt.Sprint(shape, digit)
				weight = digit
				if digit >= 8 { // the top bit is a sign
					weight = 8 - digit
				}
			case dx == 0 && dy == 0:
				weight = middle
			case shape == "N" && max(dx, -dx)+max(dy, -dy) > r, shape == "C" && dx*dx+dy*dy > r*r+r:
				weight = 0
			}
			weights[image.Pt(dx, dy)] = weight
			total += max(weight, 0)
		}
	}
	low := [2]int{rapid.IntRange(1, total/4+1).Draw(t, "birth"), rapid.IntRange(0, total/4).Draw(t, "survival")}
	text := fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,N%s",
		r, states, middle, low[1], low[1]+total/4, low[0], low[0]+total/4, shape)
	return drawnRule{text: text, states: states, sums: true, naive: decay(states, r, func(at lookup) bool {
		count := 0
		for dy := -r; dy <= r; dy++ {
			for dx := -r; dx <= r; dx++ {
				if at(dx, dy) == 1 {
					count += weights[image.Pt(dx, dy)]
				}
			}
		}
		return count >= low[at(0, 0)] && count <= low[at(0, 0)]+total/4
	})}
}

// someAutomaton draws a list of changes, under which empty space stays empty.
func someAutomaton(t *rapid.T) drawnRule {
	states := someStates(t)
	// Soups are mostly in state 1, and the highest state uses every plane.
	someState := rapid.SampledFrom([]uint8{0, 1, 1, uint8(states / 2), uint8(states - 1)})
	shape := rapid.IntRange(0, 3).Draw(t, "neighbourhood")
	around := [][]image.Point{
		{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}},
		{{0, -1}, {-1, 0}, {1, 0}, {0, 1}},
		{{-1, -1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {1, 1}},
		{{-1, 0}, {1, 0}},
	}[shape]
	changes := automaton.Changes{
		Name: "Drawn", States: make([]automaton.State, states), Neighbourhood: automaton.Neighbourhood(shape),
	}
	for range rapid.IntRange(1, 8).Draw(t, "changes") {
		near := automaton.Condition{State: someState.Draw(t, "near")}
		near.Counts = rapid.SliceOfN(rapid.IntRange(1, len(around)-1), 1, 3).Draw(t, "counts")
		change := automaton.Change{From: someState.Draw(t, "from"), To: someState.Draw(t, "to")}
		change.Near = []automaton.Condition{near}
		changes.List = append(changes.List, change)
	}
	next := func(at lookup) uint8 {
		for _, change := range changes.List {
			count := 0
			for _, p := range around {
				if at(p.X, p.Y) == change.Near[0].State {
					count++
				}
			}
			if at(0, 0) == change.From && slices.Contains(change.Near[0].Counts, count) {
				return change.To
			}
		}
		return at(0, 0)
	}
	return drawnRule{text: rulefile.OfChanges(changes) + endOfFile, states: states, naive: Rule{Range: 1, Next: next}}
}

// endOfFile parts the text of a rule file from the suffix of its world.
const endOfFile = "\x00"

func ruleOf(text string) (life.Rule, error) {
	file, suffix, isFile := strings.Cut(text, endOfFile)
	if !isFile {
		return life.ParseRule(text)
	}
	rule, err := life.ReadRule(strings.NewReader(file), "")
	if err != nil {
		return rule, err
	}
	return rule.In(Must(life.ParseRule("Life" + suffix)).World())
}

func someLife(*rapid.T) drawnRule { return drawnRule{text: "B3/S23", states: 2, naive: Life()} }

func someRuleOfRange1(t *rapid.T) drawnRule {
	families := []func(*rapid.T) drawnRule{
		someLife, someCountingRule, someMapRule, someWolframRule, someColouredRule, someAutomaton, someAutomaton,
	}
	return rapid.SampledFrom(families).Draw(t, "family")(t)
}

// inSomeWorld bounds a rule, by the table of edges in Golly's notation.
func (r drawnRule) inSomeWorld(t *rapid.T) drawnRule {
	w, h := someSide(t), someSide(t)
	kinds := []string{"P", "T", "T+", "+T", "K*", "*K", "K*+", "C", "S"}
	if r.sums {
		w, h = max(w, 2*r.naive.Range), max(h, 2*r.naive.Range)
		kinds = kinds[:2]
	}
	kind := rapid.SampledFrom(kinds).Draw(t, "world")
	shift := rapid.IntRange(-5, 5).Draw(t, "shift")
	if kind == "S" {
		h = w
	}
	r.text += map[string]string{
		"P":   fmt.Sprintf(":P%d,%d", w, h),
		"T":   fmt.Sprintf(":T%d,%d", w, h),
		"C":   fmt.Sprintf(":C%d,%d", w, h),
		"S":   fmt.Sprint(":S", w),
		"T+":  fmt.Sprintf(":T%d%+d,%d", w, shift, h),
		"+T":  fmt.Sprintf(":T%d,%d%+d", w, h, shift),
		"K*":  fmt.Sprintf(":K%d*,%d", w, h),
		"*K":  fmt.Sprintf(":K%d,%d*", w, h),
		"K*+": fmt.Sprintf(":K%d*+1,%d", w, h),
	}[kind]
	r.naive = r.naive.Bounded(w, h)
	if kind == "P" {
		return r
	}
	r.naive.Beyond = func(x, y int) (int, int) {
		overX, overY := (x+w)/w-1, (y+h)/h-1
		switch {
		case (kind == "C" || kind == "S") && overX != 0 && overY != 0:
			return min(max(x, 0), w-1), min(max(y, 0), h-1)
		case kind == "S":
			return min(max(y, 0), h-1), min(max(x, 0), w-1)
		case kind == "T+":
			x += overY * shift
		case kind == "+T":
			y += overX * shift
		case overY != 0 && kind == "K*+" && w%2 == 0:
			x = w - 2 - x
		case overY != 0 && (kind == "C" || kind[0] == 'K'):
			x = w - 1 - x
		case overX != 0 && (kind == "C" || kind == "*K"):
			y = h - 1 - y
		}
		return (x%w + w) % w, (y%h + h) % h
	}
	return r
}
