package pattern_test

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// findWires knows WireWorld by two other names, and has a damaged file.
func findWires(name string) (life.Rule, error) {
	switch name {
	case "Wires", "Maple":
		return life.ParseRule("WireWorld")
	case "Damaged":
		return life.Rule{}, mistake.At(mistake.Place{File: "Damaged.rule", Line: 7}, errors.New("too few entries"))
	}
	return life.Rule{}, errors.New("found no " + name)
}

func TestEveryFormatAsksForARuleThatIsNotBuiltIn(t *testing.T) {
	for _, holder := range ruleHolders {
		for written, want := range map[string]string{
			"Wires":             "WireWorld",
			"Maple":             "WireWorld",
			"Wires:T20, 30":     "WireWorld:T20,30",
			"Wires:P9,9 (mine)": "WireWorld:P9,9",
			"HighLife":          "B36/S23",
			"Nonesuch:T9,9":     ": found no Nonesuch",
			"Damaged":           "Damaged.rule:7:1: too few entries",
			"Mapxyz":            "cannot read the MAP rule",
			"../Wires":          `unknown rule "../Wires"`,
			"Life without Deth": `did you mean "Life without Death"`,
		} {
			text := fmt.Sprintf(holder, written)
			rule, err := Must(pattern.ReadWith(strings.NewReader(text), findWires)).Rule()
			if err == nil && rule.String() != want || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("%q has the rule %v, %v; want %s", text, rule, err, want)
			}
		}
	}
}

func TestStatesAreCheckedAgainstARuleThatIsFound(t *testing.T) {
	_, err := pattern.ReadWith(strings.NewReader("x = 2, y = 1, rule = Wires\nCD!"), findWires)
	if err == nil || !strings.Contains(err.Error(), "line 2, column 2: this cell is in state 4") {
		t.Errorf("the error is %v", err)
	}
}

func TestOnlyANameIsAnUnknownRule(t *testing.T) {
	for text, want := range map[string]bool{"Wires": true, "Evoloop:T9,9": true, "B9/S23": false, "Life:X": false} {
		if _, err := life.ParseRule(text); err == nil || errors.Is(err, life.ErrUnknownRule) != want {
			t.Errorf("ParseRule(%q): %v; want it to match ErrUnknownRule: %v", text, err, want)
		}
	}
}

// falling is a rule under which a cell in state 2 moves south.
const falling = "@RULE Fall\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n020002\n200000\n"

func TestARuleMayFollowItsPattern(t *testing.T) {
	tests := []struct{ name, text, rule, caveat string }{
		{"RLE", "x = 1, y = 1, rule = Fall\nB!\n\n" + falling, "Fall", ""},
		{"no end, another case", "x = 1, y = 1, rule = fall:T8,8\nB\n" + falling, "Fall:T8,8", ""},
		{"macrocell", "[M2]\n#R Fall\n1 2 0 0 0\n" + falling, "Fall", ""},
		{"second of two", "x = 1, y = 1, rule = Fall\nB!\n@RULE Other\n@TREE\n" + falling, "Fall", ""},
		{
			"before a file", "x = 1, y = 1, rule = Wires\nB!\n" + strings.Replace(falling, "Fall", "Wires", 1),
			"Wires", "",
		},
		{"built in", "x = 1, y = 1, rule = WireWorld\nB!\n" + strings.Replace(falling, "Fall", "WireWorld", 1),
			"WireWorld", `"WireWorld" on line 3 of the pattern is passed over, since a built-in rule has that name`},
		{"another is found", "x = 1, y = 1, rule = Wires\nB!\n" + falling, "WireWorld", "does not name it"},
		{"none is named", "o!\n" + falling, "B3/S23", "does not name it"},
		{"damaged, and not needed", "x = 1, y = 1, rule = B3/S23\no!\n@RULE Fall", "B3/S23", "does not name it"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			p := Must(pattern.ReadWith(strings.NewReader(tt.text), findWires))
			rule, err := p.Rule()
			if err != nil || rule.String() != tt.rule {
				t.Fatalf("the rule is %v, %v; want %s", rule, err, tt.rule)
			}
			if got := p.RuleCaveat(); !strings.Contains(got, tt.caveat) || tt.caveat == "" && got != "" {
				t.Errorf("the caveat is %q, want %q", got, tt.caveat)
			}
			if tt.caveat == "" {
				Same(t, "generation 2", Evolve(t, rule, p.Seed(), 2), CellsOf(p.Seed()).Shift(0, 2))
			}
		})
	}
}

func TestMistakesInARuleWithinAPatternFileArePlacedThere(t *testing.T) {
	const table = "#MCell 4\n#GAME Rules table\n%s#L A"
	for text, want := range map[string]string{
		"x = 1, y = 1, rule = Fall\nB!\n" + falling + "0,1,x,0,0,1": `line 10, column 5: "x" is neither`,
		"x = 1, y = 1, rule = Fall\nB!\n\n@RULE Fall":               "line 4, column 1: this rule has no @TABLE",
		"x = 1, y = 1, rule = Rise\nB!\n" + falling:                 `rule is "Rise", but the one on line 3 is "Fall"`,
		fmt.Sprintf(table, ""):                                      "line 2, column 1: this game has no table",
		fmt.Sprintf(table, "#RULE 3,0,0,0,1\n"):                     "line 3, column 7: the rule table cannot have",
		fmt.Sprintf(table, "#RULE 1,0,0,0,\n#RULE 1,256\n"):         "line 4, column 9: the rule table cannot have",
	} {
		if _, err := read(t, text).Rule(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want an error with %q", text, err, want)
		}
	}
}

func TestMCellsTablesRunAsTheRulesThatTheySpell(t *testing.T) {
	const tenTwos = "2,2,2,2,2,2,2,2,2,2"
	for table, notation := range map[string]string{
		"1,0,0, 0,0,0,1,0,0,0,0,0,0,\n#RULE 0,0,1,1": "B3/S23",
		"1,1,0, 0,0,0,1,0,0,0,0,0,0, 0,0,0,1,1":      "B3/S23",
		"2,0,0, 0,1,0,1,0,0,0,0,0,0, 0,1,0,1":        "B13/S13V",
		"1,0,0, 0,0,1,0,0,0,0,0,0,0," + tenTwos:      "/2/3",
	} {
		rule := Must(read(t, "#MCell 4\n#GAME Rules table\n#RULE "+table+"\n#L A").Rule())
		seed := Random(1, image.Rect(0, 0, 12, 12), 2).Snapshot()
		Same(t, table, Evolve(t, rule, seed, 9), CellsOf(Evolve(t, Must(life.ParseRule(notation)), seed, 9)))
	}
	// Where odd states fire, a cell in state 3 has four children; otherwise it has none.
	for oddFire, want := range []int64{0, 4} {
		p := read(t, fmt.Sprintf("#MCell 4\n#GAME Rules table\n#RULE 2,0,%d,0,1\n#CCOLORS 4\n#L C", oddFire))
		if got := Evolve(t, Must(p.Rule()), p.Seed(), 1).Population(); got.Int64() != want {
			t.Errorf("with a third number of %d, the population is %v, want %d", oddFire, got, want)
		}
	}
	const wires = "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,\n#RULE 0,3,1,1,3,3,3,3,3,3"
	rule := Must(read(t, "#MCell 4\n#GAME Rules table\n#RULE "+wires+"\n#BOARD 9x9\n#L BAC").Rule())
	if rule.String() != "WireWorld:P9,9" {
		t.Errorf("MCell's table for WireWorld is %v", rule)
	}
}
