package rulefile

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

const (
	mostVariables = 100_000
	mostRows      = 500_000 // transitions, counting each turn and reflection
)

// tableReader reads a @TABLE: a list of transitions, of which the first to match a cell gives its next state.
type tableReader struct {
	tableHeader
	variables   map[string]*variable
	definitions int // of variables, counting those that replace another
	plain       [automaton.MostStates]*variable
	transitions []transition
}

func readTable(s section) (*automaton.Automaton, error) {
	r := tableReader{variables: map[string]*variable{}}
	for state := range r.plain {
		r.plain[state] = &variable{states: []uint8{uint8(state)}}
		r.plain[state].set.add(uint8(state))
	}
	for l := range s.lines() {
		if err := r.readLine(l); err != nil {
			return nil, err
		}
		if err := r.checkSize(); err != nil {
			return nil, l.BlameAll(err)
		}
	}
	if err := r.complete(s.heading); err != nil {
		return nil, err
	}
	a := &automaton.Automaton{States: make([]automaton.State, r.states), Neighbourhood: r.shape.neighbourhood}
	if r.symmetry.name == permute {
		a.Next = newPermutedTable(r.transitions, r.states, a.Neighbourhood.Cells()).next
	} else {
		a.Next = newPlacedTable(r.transitions, r.states, r.symmetry.views(a.Neighbourhood)).next
	}
	return a, nil
}

func (r *tableReader) checkSize() error {
	if r.definitions > mostVariables {
		return mistake.Newf("the table is too large: it has over %d variables", mostVariables).Try("use fewer")
	}
	if r.symmetry != nil && len(r.transitions)*r.symmetry.size() > mostRows {
		return mistake.Newf("the table is too large: it has over %d transitions, counting their turns and reflections",
			mostRows).Try("join transitions with variables, or write the rule as a @TREE")
	}
	return nil
}

func (r *tableReader) readLine(l textfile.Line) error {
	offset, isVariable := l.Tagged("var")
	if key, value := setting(l); key != "" && !isVariable {
		return r.read(l, key, value)
	}
	if err := r.complete(l); err != nil {
		return err
	}
	if isVariable {
		return r.readVariable(l, offset)
	}
	return r.readTransition(l)
}

// readVariable reads a line such as "var a={1,2,b}", from its name. A name may be given new states.
func (r *tableReader) readVariable(l textfile.Line, offset int) error {
	const separators = "={,}"
	first := firstWords(l, offset, separators, 2)
	if len(first) < 2 || bytes.Contains(l.Text[:first[1].offset], []byte(",")) {
		return l.BlameAll(mistake.New("cannot read this variable", "write one name and its states, as in var a={1,2}"))
	}
	v := &variable{name: string(first[0].text)}
	for w := range words(l, first[1].offset, separators) {
		part, err := r.entry(l, w)
		if err != nil {
			return err
		}
		v.include(part)
	}
	r.variables[v.name] = v
	r.definitions++
	return nil
}

// entry reads a variable's name or a state.
func (r *tableReader) entry(l textfile.Line, w word) (*variable, error) {
	if v, ok := r.variables[string(w.text)]; ok {
		return v, nil
	}
	state, ok := w.number()
	switch {
	case !ok:
		return nil, w.blame(l, mistake.New(w.quoted()+" is neither a state nor a variable", r.adviceForUnknown(w)))
	case state >= r.states:
		return nil, w.blame(l, noSuchState(w, r.states))
	}
	return r.plain[state], nil
}

func (r *tableReader) adviceForUnknown(w word) string {
	const advice = "write a state's number, or define a variable on an earlier line, as in var a={1,2}"
	const shortestToSuggest, mostToSearch = 4, 1000 // among single letters, each is near any other
	if len(w.text) < shortestToSuggest || len(r.variables) > mostToSearch {
		return advice
	}
	return suggest.Hint(string(w.text), slices.Sorted(maps.Keys(r.variables)), advice)
}

func (r *tableReader) readTransition(l textfile.Line) error {
	written, err := r.wordsOfTransition(l)
	if err != nil {
		return err
	}
	entries := make([]*variable, len(written))
	for i, w := range written {
		if entries[i], err = r.entry(l, w); err != nil {
			return err
		}
	}
	t := newTransition(entries)
	if !t.output.single() && !t.binds(t.output) {
		last := written[len(written)-1]
		return last.blame(l, mistake.New("the new state "+last.quoted()+" could be any of several",
			"write a state, or a variable that comes earlier in this transition"))
	}
	r.transitions = append(r.transitions, t)
	return nil
}

// wordsOfTransition returns a word for each input, and one for the output. A remark may follow them.
func (r *tableReader) wordsOfTransition(l textfile.Line) ([]word, error) {
	needed := len(r.shape.neighbourhood.Cells()) + 2
	written := firstWords(l, 0, ",", needed+1)
	if r.isCommaFree(l, written) {
		written = digitsOf(written[0], needed+1)
	}
	switch {
	case len(written) < needed:
		return nil, l.BlameAll(mistake.Newf("this transition has only %d of its %d entries", len(written), needed).
			Try("write %s, with commas", r.order()))
	case len(written) > needed && r.continues(l, written[needed-1], written[needed]):
		return nil, written[needed].blame(l, mistake.Newf("this transition has more than %d entries", needed).
			Try("the %s neighborhood needs %s", r.shape.name, r.order()))
	}
	return written[:needed], nil
}

// isCommaFree reports whether a transition is written as a run of digits, one for each entry.
func (r *tableReader) isCommaFree(l textfile.Line, written []word) bool {
	if len(written) == 0 || r.states > 10 || bytes.HasPrefix(l.Text[written[0].end():], []byte(",")) {
		return false
	}
	_, digits := written[0].number()
	return digits && len(written[0].text) > 2
}

// digitsOf makes a word of each digit, up to so many.
func digitsOf(w word, most int) []word {
	digits := make([]word, min(len(w.text), most))
	for i := range digits {
		digits[i] = word{w.text[i : i+1], w.offset + i}
	}
	return digits
}

// continues reports whether the word after a transition's last is one entry too many, and not a remark.
func (r *tableReader) continues(l textfile.Line, last, next word) bool {
	_, isNumber := next.number()
	_, isVariable := r.variables[string(next.text)]
	return isNumber || isVariable && bytes.Contains(l.Text[last.end():next.offset], []byte(","))
}

// order spells the entries of a transition as Golly names them.
func (r *tableReader) order() string {
	compass := []string{"NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"}
	names := []string{"C"}
	for _, cell := range r.shape.neighbourhood.Cells() {
		names = append(names, compass[cell])
	}
	return strings.Join(names, ",") + " and the new state"
}
