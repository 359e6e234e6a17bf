package builtin

import (
	"strings"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// loopChanges is the transition table of C. G. Langton, "Self-reproduction in cellular automata", Physica D 10
// (1984), 135–144, without the entries that leave a cell as it is. Each group of digits is four neighbours,
// clockwise from any side.
var loopChanges = []struct {
	from, to   uint8
	neighbours string
}{
	{0, 1, "0007 1232 1242 1262 1272 1275 1422 1432 1442 1472 1625 1722 1752 1762 1772 2527"},
	{0, 2, "0001 0011 0012 0013 0021 0026 0027 0062 0072 0102 0232 0522"},
	{0, 3, "0006"},
	{0, 5, "0052 0212 1252 1725"},
	{1, 0, "0271"},
	{1, 2, "1152"},
	{1, 3, "0226"},
	{1, 4, "0024 0124 0224 0242 0264 1124 1224 1242 2224 2243 2324"},
	{1, 5, "2425 2527"},
	{1, 6, "0202 0262"},
	{1, 7, "0007 0027 0127 0227 0232 0267 0272 0542 1127 1227 1272 2227 2254 2327 2426"},
	{2, 0, "0025 0252"},
	{2, 1, "0007 0232 0552 1126"},
	{2, 3, "0042 0207"},
	{2, 5, "0057 0572"},
	{2, 6, "0032 0321 0322"},
	{2, 7, "0051"},
	{3, 0, "0122"},
	{3, 1, "0004 0042 0102 0251"},
	{3, 2, "0002 0062"},
	{3, 6, "0007"},
	{4, 0, "0112 0122 0125 0212 0252"},
	{4, 1, "0222 0322"},
	{4, 6, "0232"},
	{5, 0, "0052 0222 1222"},
	{5, 2, "0002 0023 0027 0202 0212 0215 0272 1212 1242 1272"},
	{5, 4, "0224"},
	{6, 0, "0212"},
	{6, 1, "0001 0002 1213"},
	{6, 5, "1212 1222"},
	{7, 0, "0112 0122 0125 0212 0272"},
	{7, 1, "0222 0225 0232"},
	{7, 5, "0252"},
}

func langtonsLoops() *automaton.Automaton {
	changed := map[automaton.Block]uint8{}
	for _, change := range loopChanges {
		for digits := range strings.FieldsSeq(change.neighbours) {
			for turn := range headings {
				block := automaton.Block{automaton.Centre: change.from}
				for i, side := range sides {
					block[side] = digits[(i+turn)%headings] - '0'
				}
				changed[block] = change.to
			}
		}
	}
	return &automaton.Automaton{
		Name: "Langtons-Loops",
		States: []automaton.State{
			state("empty", 0x000000), state("core", 0x0000ff), state("sheath", 0xff0000), state("guide", 0x00ff00),
			state("turn", 0xffff00), state("cut", 0xff00ff), state("sprout", 0xffffff), state("grow", 0x00ffff),
		},
		Neighbourhood: automaton.VonNeumann,
		Next: func(block automaton.Block) automaton.Outcome {
			for _, corner := range []int{automaton.NW, automaton.NE, automaton.SW, automaton.SE} {
				block[corner] = 0
			}
			if to, ok := changed[block]; ok {
				return automaton.Outcome(to)
			}
			return automaton.Outcome(block[automaton.Centre])
		},
	}
}
