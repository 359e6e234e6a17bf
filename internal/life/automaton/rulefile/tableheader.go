package rulefile

import (
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// tableHeader is the three settings of a table. Each is zero until it has been read.
type tableHeader struct {
	states   int
	shape    *shape
	symmetry *symmetry // as in Golly, the last that is given holds for the whole table
}

var tableSettings = []string{"n_states", "neighborhood", "symmetries"}

func (h *tableHeader) read(l textfile.Line, key string, value word) error {
	switch key {
	case "n_states":
		return h.readStates(l, value)
	case "neighborhood", "neighbourhood":
		return h.readShape(l, value)
	case "symmetries":
		return h.readSymmetry(l, value)
	}
	hint := suggest.Hint(key, tableSettings,
		"a table has n_states, neighborhood and symmetries; a variable starts with var")
	return l.Blame(0, len(key), mistake.New("unknown setting "+mistake.Quote(key), hint))
}

func (h *tableHeader) readStates(l textfile.Line, value word) error {
	states, err := readStateCount(l, value)
	if err == nil && h.states != 0 && h.states != states {
		return value.blame(l, mistake.Newf("the table already has %d states", h.states).Try("give n_states once"))
	}
	h.states = states
	return err
}

// choose returns the index of the name that a value spells, or else −1.
func choose(value word, names []string) int {
	for i, name := range names {
		if len(value.text) <= 2*len(name) && suggest.Fold(string(value.text)) == suggest.Fold(name) {
			return i
		}
	}
	return -1
}

func (h *tableHeader) readShape(l textfile.Line, value word) error {
	var names []string
	for _, s := range shapes {
		names = append(names, s.name)
	}
	i := choose(value, names)
	switch {
	case i < 0:
		hint := "use " + suggest.Or(names) + "; Golly's script RuleTableToTree.py converts tables of other kinds"
		return value.blame(l, mistake.New("unknown neighborhood "+value.quoted(), hint))
	case h.shape != nil && h.shape != &shapes[i]:
		return value.blame(l, mistake.New("the table's neighborhood is already "+h.shape.name, "give it once"))
	}
	h.shape = &shapes[i]
	return nil
}

func (h *tableHeader) readSymmetry(l textfile.Line, value word) error {
	if h.shape == nil {
		return l.BlameAll(mistake.New("the symmetries come before the neighborhood", "give the neighborhood first"))
	}
	var names []string
	for _, s := range h.shape.symmetries {
		names = append(names, s.name)
	}
	i := choose(value, names)
	if i < 0 {
		return value.blame(l, mistake.Newf("the %s neighborhood has no symmetry %s", h.shape.name, value.quoted()).
			Try("use %s", suggest.Or(names)))
	}
	h.symmetry = &h.shape.symmetries[i]
	return nil
}

// complete blames a line if a setting has not been given by then.
func (h *tableHeader) complete(l textfile.Line) error {
	var key, example string
	switch {
	case h.states == 0:
		key, example = "n_states", "4"
	case h.shape == nil:
		key, example = "neighborhood", "Moore"
	case h.symmetry == nil:
		key, example = "symmetries", "none"
	default:
		return nil
	}
	return l.BlameAll(mistake.Newf("the table has not given its %s", key).
		Try("put a line such as %s:%s before its variables and transitions", key, example))
}
