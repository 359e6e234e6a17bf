package rulefile

import (
	"encoding/hex"
	"image/color"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

const (
	noColour          = "none"
	mostChanges       = 10_000
	longestChangeLine = 1 << 14
)

// changesReader collects the lines of a @CHANGES section.
type changesReader struct{ automaton.Changes }

// readChanges returns a rule without a name.
func readChanges(section []byte) (*automaton.Automaton, error) {
	var r changesReader
	for l := range textfile.Lines(section) {
		line := strings.TrimSpace(string(l.Text))
		if line == "" || line[0] == '#' {
			continue
		}
		if err := r.read(line); err != nil {
			return nil, l.BlameAll(err)
		}
	}
	if len(r.States) < 2 {
		return nil, mistake.New("a rule needs at least two states", "the file may be cut short")
	}
	return Compile(r.Changes)
}

func (r *changesReader) read(line string) (err error) {
	if len(line) > longestChangeLine {
		return mistake.Newf("this line has more than %d characters", longestChangeLine).Try("shorten it")
	}
	words := strings.Fields(line)
	value := strings.Join(words[1:], " ")
	switch words[0] {
	case "neighborhood":
		return r.readNeighbourhood(value)
	case "seed":
		if r.Seed, err = strconv.ParseUint(value, 10, 64); err != nil {
			return mistake.New("a random seed must be a whole number from 0 to 2^64 − 1", "try 1")
		}
		return nil
	case "state":
		return r.readState(words[1:])
	case "from":
		return r.readChange(value)
	}
	return mistake.New("cannot read this line", "a line of changes starts with neighborhood, seed, state or from")
}

func (r *changesReader) readNeighbourhood(name string) error {
	var names []string
	for _, s := range shapes {
		if s.name == name {
			r.Neighbourhood = s.neighbourhood
			return nil
		}
		names = append(names, s.name)
	}
	return mistake.New("unknown neighborhood "+mistake.Quote(name), "use "+suggest.Or(names))
}

func (r *changesReader) readState(words []string) error {
	number := strconv.Itoa(len(r.States))
	example := "write it as in state " + number + " #2e8b57 tree"
	switch {
	case len(r.States) == automaton.MostStates:
		return mistake.Newf("there are more than %d states", automaton.MostStates).Try("remove some")
	case len(words) < 2 || words[0] != number:
		return mistake.New("expected state "+number+" and its colour", example)
	}
	state := automaton.State{Name: strings.ToValidUTF8(strings.Join(words[2:], " "), "")}
	if strings.ContainsFunc(state.Name, unicode.IsControl) {
		return mistake.New("a state's name cannot have a control character", example)
	}
	if words[1] != noColour {
		digits, marked := strings.CutPrefix(words[1], "#")
		rgb, err := hex.DecodeString(digits)
		if !marked || err != nil || len(rgb) != 3 {
			return mistake.New("cannot read the colour "+mistake.Quote(words[1]), example)
		}
		state.Color = color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
	}
	r.States = append(r.States, state)
	return nil
}

// changeSyntax matches what follows "from".
var changeSyntax = lazyregexp.New(`^(\d+) to (\d+)((?: near \d+:(?:\d(?:,\d)*)?)*)(?: chance (\d+)(?:/(\d+))?)?$`)

func (r *changesReader) readChange(text string) (err error) {
	m := changeSyntax.FindStringSubmatch(text)
	switch {
	case m == nil:
		return mistake.New("cannot read this change", "write it as in from 1 to 2 near 2:1,2,3 chance 3/10")
	case len(r.List) == mostChanges:
		return mistake.Newf("there are more than %d changes", mostChanges).Try("remove some")
	}
	var change automaton.Change
	if change.From, err = r.state(m[1]); err != nil {
		return err
	}
	if change.To, err = r.state(m[2]); err != nil {
		return err
	}
	if change.Near, err = r.conditions(m[3]); err != nil {
		return err
	}
	if m[4] != "" {
		if change.Chance, err = chanceOf(m[4], m[5]); err != nil {
			return err
		}
	}
	r.List = append(r.List, change)
	return nil
}

// state reads the number of a state that an earlier line has given.
func (r *changesReader) state(digits string) (uint8, error) {
	n, err := strconv.Atoi(digits)
	if err != nil || n >= len(r.States) {
		return 0, mistake.New("there is no state "+mistake.Quote(digits), "give each state a line before the changes")
	}
	return uint8(n), nil
}

func (r *changesReader) conditions(text string) ([]automaton.Condition, error) {
	var conditions []automaton.Condition
	for _, written := range strings.Split(text, " near ")[1:] {
		digits, counts, _ := strings.Cut(written, ":")
		state, err := r.state(digits)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(conditions, func(c automaton.Condition) bool { return c.State == state }) {
			return nil, mistake.Newf("this change counts state %d twice", state).Try("give it one near")
		}
		condition := automaton.Condition{State: state}
		for _, digit := range strings.ReplaceAll(counts, ",", "") {
			condition.Counts = append(condition.Counts, int(digit-'0'))
		}
		conditions = append(conditions, condition)
	}
	return conditions, nil
}

// chanceOf reads the digits of a fraction, whose denominator may be "".
func chanceOf(numerator, denominator string) (*big.Rat, error) {
	above, _ := new(big.Int).SetString(numerator, 10)
	below := big.NewInt(1)
	if denominator != "" {
		below.SetString(denominator, 10)
	}
	if below.Sign() == 0 || above.Cmp(below) > 0 {
		return nil, mistake.New("a chance must be from 0 to 1", "write it as in 3/10")
	}
	return new(big.Rat).SetFrac(above, below), nil
}
