package rulefile

import (
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// mooreTreeOrder is the order in which a tree asks about cells. One of four neighbours asks about the last five.
var mooreTreeOrder = []int{
	automaton.NW, automaton.NE, automaton.SW, automaton.SE,
	automaton.N, automaton.W, automaton.E, automaton.S, automaton.Centre,
}

// treeReader reads a @TREE: a decision diagram with a line for each node, and a level for each cell.
type treeReader struct {
	states, neighbours, nodes int // as the header has them; 0 until it does
	nodesLine                 textfile.Line
	levels                    []uint8 // of each node
	// branches has an entry for each state of each node: where another node's entries start, or at level 1 a state.
	branches []int32
}

func readTree(s section) (*automaton.Automaton, error) {
	var r treeReader
	last := s.heading
	for l := range s.lines() {
		last = l
		if err := r.read(l); err != nil {
			return nil, err
		}
	}
	const damaged = "the file may be cut short, or have lost a line"
	switch {
	case len(r.levels) == 0:
		return nil, last.BlameAll(mistake.New("the tree has no nodes", damaged))
	case len(r.levels) != r.nodes:
		return nil, r.nodesLine.BlameAll(mistake.Newf("the tree has %d nodes, not this many", len(r.levels)).
			Try(damaged))
	case int(r.levels[r.nodes-1]) != r.neighbours+1:
		return nil, last.Blame(0, 1, mistake.Newf("the tree's last node is not of level %d", r.neighbours+1).
			Try(damaged))
	}
	return r.automaton(), nil
}

func (r *treeReader) automaton() *automaton.Automaton {
	a := &automaton.Automaton{States: make([]automaton.State, r.states)}
	if r.neighbours == 4 {
		a.Neighbourhood = automaton.VonNeumann
	}
	order := mooreTreeOrder[8-r.neighbours:]
	root := int32(len(r.branches) - r.states)
	a.Next = func(block automaton.Block) automaton.Outcome {
		at := root
		for _, cell := range order {
			at = r.branches[at+int32(block[cell])]
		}
		return automaton.Outcome(at)
	}
	return a
}

func (r *treeReader) read(l textfile.Line) (err error) {
	key, value := setting(l)
	n, _ := value.number()
	switch {
	case key == "":
		return r.readNode(l)
	case len(r.levels) > 0:
		return l.BlameAll(mistake.New("a setting in the middle of the tree", "put it before the first node"))
	case key == "num_states":
		r.states, err = readStateCount(l, value)
	case key == "num_neighbors" && (n == 4 || n == 8):
		r.neighbours = n
	case key == "num_neighbors":
		return value.blame(l, mistake.Newf("a tree cannot have %s neighbours", value.quoted()).Try("write 4 or 8"))
	case key == "num_nodes" && n > 0:
		r.nodes = n
		r.nodesLine = l
	case key == "num_nodes":
		return value.blame(l, mistake.Newf("a tree cannot have %s nodes", value.quoted()).Try("write how many follow"))
	default:
		return l.Blame(0, len(key), mistake.New("unknown setting "+mistake.Quote(key),
			"a tree has num_states, num_neighbors and num_nodes"))
	}
	return err
}

func (r *treeReader) readNode(l textfile.Line) error {
	if r.states == 0 || r.neighbours == 0 || r.nodes == 0 {
		return l.BlameAll(mistake.New("the tree's header is not complete",
			"give num_states, num_neighbors and num_nodes before the first node"))
	}
	level, branches := 0, 0
	for w := range words(l, 0, "") {
		n, ok := w.number()
		switch {
		case !ok:
			return w.blame(l, mistake.New(w.quoted()+" is not a number",
				"a node is a level and a number for each state"))
		case level == 0 && (n < 1 || n > r.neighbours+1):
			return w.blame(l, mistake.Newf("there is no level %s", w.quoted()).Try("use 1 to %d", r.neighbours+1))
		case level == 0:
			level = n
			continue
		case level == 1 && n >= r.states:
			return w.blame(l, noSuchState(w, r.states))
		case level == 1:
		case n >= len(r.levels) || int(r.levels[n]) != level-1:
			return w.blame(l, mistake.Newf("%s is not an earlier node of level %d", w.quoted(), level-1).
				Try("a line of the file may be missing"))
		default:
			n *= r.states
		}
		r.branches = append(r.branches, int32(n))
		branches++
	}
	if branches != r.states {
		return l.BlameAll(mistake.Newf("this node has %d numbers after its level", branches).
			Try("it needs one for each of the %d states", r.states))
	}
	r.levels = append(r.levels, uint8(level))
	return nil
}
