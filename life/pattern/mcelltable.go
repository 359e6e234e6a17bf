package pattern

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// mcellTable is a rule of MCell's game "Rules table". Its first three numbers give the neighbourhood, whether a cell
// counts itself, and whether every odd state fires or only state 1. Then come ten numbers for each state: what it
// becomes with 0 to 9 cells firing. Zeros at the end are left out.
type mcellTable []int

const (
	mcellSettings = 3
	mcellCounts   = 10
)

// mcellWireWorld is run as the built-in rule, which has names and colours for its states.
var mcellWireWorld = slices.Concat(mcellTable{1, 0, 0}, make(mcellTable, mcellCounts),
	mcellTable{2, 2, 2, 2, 2, 2, 2, 2, 2, 0}, mcellTable{3, 3, 3, 3, 3, 3, 3, 3, 3, 0},
	mcellTable{3, 1, 1, 3, 3, 3, 3, 3, 3})

var mcellEntry = lazyregexp.New(`[^,\s]+`)

// readMCellTable reads a table that goes on from one #RULE line to the next.
func readMCellTable(game line, ruleLines []line) (mcellTable, error) {
	const longest = mcellSettings + mcellCounts*automaton.MostStates
	var table mcellTable
	for _, l := range ruleLines {
		offset, _ := l.Tagged("#RULE")
		for _, at := range mcellEntry.FindAllIndex(l.Text[offset:], longest+1) {
			entry := string(l.Text[offset+at[0] : offset+at[1]])
			if len(table) == longest {
				return nil, l.BlameAll(mistake.New("this rule table has too many states", "the most is 256"))
			}
			least, most := mcellRange(len(table))
			n, err := strconv.Atoi(entry)
			if err != nil || n < least || n > most {
				return nil, l.Blame(offset+at[0], len(entry), mistake.Newf("the rule table cannot have %s here",
					mistake.Quote(entry)).Try("write a number from %d to %d", least, most))
			}
			table = append(table, n)
		}
	}
	if len(table) <= mcellSettings {
		return nil, game.BlameAll(mistake.New("this game has no table",
			"give its numbers on lines that start with #RULE"))
	}
	return table, nil
}

// mcellRange returns what the number at some index of a table can be.
func mcellRange(index int) (least, most int) {
	switch {
	case index == 0:
		return 1, 2
	case index < mcellSettings:
		return 0, 1
	}
	return 0, automaton.MostStates - 1
}

// rule returns the table's rule, with at least so many states.
func (t mcellTable) rule(states int) (life.Rule, error) {
	if slices.Equal(t, mcellWireWorld) {
		return life.ParseRule("WireWorld")
	}
	entries := t[mcellSettings:]
	states = max(states, 2, slices.Max(entries)+1, (len(entries)+mcellCounts-1)/mcellCounts)
	text := t.inGollysForm(states)
	return life.ReadRule(strings.NewReader(text), fmt.Sprintf("MCell-%08x", crc32.ChecksumIEEE([]byte(text))))
}

func (t mcellTable) fires(state int) bool { return state == 1 || t[2] == 1 && state%2 == 1 }

// next returns what a state becomes with so many neighbours firing. As in MCell, empty space stays empty.
func (t mcellTable) next(state, firing int) int {
	if t[1] == 1 && t.fires(state) {
		firing++
	}
	index := mcellSettings + mcellCounts*state + firing
	if index == mcellSettings || index >= len(t) {
		return 0
	}
	return t[index]
}

// inGollysForm returns the text of a .table file.
func (t mcellTable) inGollysForm(states int) string {
	shape, neighbours := "Moore", 8
	if t[0] == 2 {
		shape, neighbours = "vonNeumann", 4
	}
	var on, off []string
	for state := range states {
		if t.fires(state) {
			on = append(on, strconv.Itoa(state))
		} else {
			off = append(off, strconv.Itoa(state))
		}
	}
	text := fmt.Appendf(nil, "n_states:%d\nneighborhood:%s\nsymmetries:permute\n", states, shape)
	for i := range neighbours {
		text = fmt.Appendf(text, "var on%d={%s}\n", i, strings.Join(on, ","))
		text = fmt.Appendf(text, "var off%d={%s}\n", i, strings.Join(off, ","))
	}
	for state := range states {
		for firing := range neighbours + 1 {
			text = fmt.Append(text, state)
			for i := range firing {
				text = fmt.Appendf(text, ",on%d", i)
			}
			for i := range neighbours - firing {
				text = fmt.Appendf(text, ",off%d", i)
			}
			text = fmt.Appendf(text, ",%d\n", t.next(state, firing))
		}
	}
	return string(text)
}
