package rulefile_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
)

// naiveTable matches a table as Golly's manual describes: it writes out each choice of bound variables, and tries
// every rearrangement of the neighbours.
type naiveTable struct {
	cells     []int // the neighbours, clockwise
	symmetry  string
	variables map[string][]uint8
	lines     [][]string
}

// writtenOut yields a line for each choice of values, changing the first variable in the alphabet fastest.
func (n naiveTable) writtenOut(line []string) [][]string {
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(n.variables))) {
		if first := slices.Index(line, name); first < 0 || !slices.Contains(line[first+1:], name) {
			continue
		}
		var lines [][]string
		for _, value := range n.variables[name] {
			chosen := strings.ReplaceAll(strings.Join(line, ","), name, fmt.Sprint(value))
			lines = append(lines, n.writtenOut(strings.Split(chosen, ","))...)
		}
		return lines
	}
	return [][]string{line}
}

func (n naiveTable) suits(entry string, state uint8) bool {
	return entry == strconv.Itoa(int(state)) || slices.Contains(n.variables[entry], state)
}

// suitInSomeOrder tries every order of some states.
func (n naiveTable) suitInSomeOrder(entries []string, states []uint8) bool {
	for i, state := range states {
		isRepeat := slices.Contains(states[:i], state)
		if !isRepeat && n.suits(entries[0], state) &&
			n.suitInSomeOrder(entries[1:], slices.Concat(states[:i], states[i+1:])) {
			return true
		}
	}
	return len(entries) == 0
}

func (n naiveTable) matches(entries []string, ring []uint8) bool {
	if n.symmetry == "permute" {
		return n.suitInSomeOrder(entries, ring)
	}
	turns := 1
	_, _ = fmt.Sscanf(n.symmetry, "rotate%d", &turns)
	mirror := func(i int) int { return i }
	if n.symmetry == "reflect" {
		mirror = func(i int) int { return 1 - i }
	} else if strings.Contains(n.symmetry, "reflect") {
		mirror = func(i int) int { return len(ring) - i }
	}
	for turn := 0; turn < len(ring); turn += len(ring) / turns {
		plain, mirrored := true, true
		for i, entry := range entries {
			plain = plain && n.suits(entry, ring[(turn+i)%len(ring)])
			mirrored = mirrored && n.suits(entry, ring[(turn+mirror(i))%len(ring)])
		}
		if plain || mirrored {
			return true
		}
	}
	return false
}

func (n naiveTable) next(block Block) uint8 {
	var ring []uint8
	for _, cell := range n.cells {
		ring = append(ring, block[cell])
	}
	for _, line := range n.lines {
		last := len(line) - 1
		if n.suits(line[0], block[Centre]) && n.matches(line[1:last], ring) {
			state, _ := strconv.Atoi(line[last])
			return uint8(state)
		}
	}
	return block[Centre]
}

// fill gives the table random variables and transitions over some states, and returns their text.
func (n *naiveTable) fill(random *rand.Rand, states []uint8) string {
	var text strings.Builder
	n.variables = map[string][]uint8{}
	names := strings.Split("kcamxbteqz", "")
	for _, name := range names {
		var values []string
		for _, i := range random.Perm(len(states))[random.IntN(len(states))*random.IntN(2):] {
			n.variables[name] = append(n.variables[name], states[i])
			values = append(values, fmt.Sprint(states[i]))
		}
		fmt.Fprintf(&text, "var %s={%s}\n", name, strings.Join(values, ","))
	}
	for range 1 + random.IntN(24) {
		line := make([]string, len(n.cells)+2)
		for i := range line {
			line[i] = fmt.Sprint(states[random.IntN(len(states))])
			if random.IntN(4) > 0 && i <= len(n.cells) {
				line[i] = names[random.IntN(len(names))]
			}
		}
		if random.IntN(3) > 0 {
			line[len(line)-1] = line[random.IntN(len(line)-1)]
		}
		text.WriteString(strings.Join(line, ",") + "\n")
		n.lines = append(n.lines, n.writtenOut(line)...)
	}
	return text.String()
}

func TestRandomTablesAgreeWithANaiveMatcher(t *testing.T) {
	kinds := []struct {
		neighbourhood, symmetries string
		cells                     []int
	}{
		{"vonNeumann", "none rotate4 rotate4reflect reflect_horizontal permute", []int{N, E, S, W}},
		{"Moore", "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
			[]int{N, NE, E, SE, S, SW, W, NW}},
		{"hexagonal", "none rotate2 rotate3 rotate6 rotate6reflect permute", []int{N, E, SE, S, W, NW}},
		{"oneDimensional", "none reflect permute", []int{W, E}},
	}
	for _, kind := range kinds {
		for symmetry := range strings.FieldsSeq(kind.symmetries) {
			t.Run(kind.neighbourhood+" "+symmetry, func(t *testing.T) {
				for seed := range uint64(12) {
					naive := naiveTable{cells: kind.cells, symmetry: symmetry}
					compareRandomTable(t, rand.New(rand.NewPCG(seed, 1)), naive, kind.neighbourhood)
				}
			})
		}
	}
}

func compareRandomTable(t *testing.T, random *rand.Rand, naive naiveTable, neighbourhood string) {
	states := [][]uint8{{0, 1, 2}, {0, 1, 2, 3}, {0, 70, 130, 255}}[random.IntN(3)]
	text := fmt.Sprintf("n_states:%d\nneighborhood:%s\nsymmetries:%s\n%s",
		int(slices.Max(states))+1, neighbourhood, naive.symmetry, naive.fill(random, states))
	rule, err := rulefile.Read([]byte(text), "Random")
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	for range 60 {
		var block Block
		for cell := range block {
			block[cell] = states[random.IntN(len(states))]
		}
		if got, want := rule.Next(block).State(), naive.next(block); got != want {
			t.Fatalf("%v becomes %d, want %d, under\n%s", block, got, want, text)
		}
	}
}

// Written out, this table's one transition would be 256^5 choices in 2,520 orders.
func TestBoundVariablesAreNotWrittenOut(t *testing.T) {
	all := make([]string, MostStates)
	for state := range all {
		all[state] = fmt.Sprint(state)
	}
	text := "n_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={" + strings.Join(all, ",") + "}\n" +
		"var b=a\nvar c=a\nvar d=a\nvar e=a\ne,a,a,b,b,c,c,d,d,d\n"
	rule := read(t, text)
	for block, want := range map[Block]uint8{
		{9, 200, 7, 30, 1, 7, 9, 30, 200}: 7,
		{9, 200, 7, 30, 1, 7, 9, 30, 201}: 1,
	} {
		if got := rule.Next(block).State(); got != want {
			t.Errorf("%v becomes %d, want %d", block, got, want)
		}
	}
}
