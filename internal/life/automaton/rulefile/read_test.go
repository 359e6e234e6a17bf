package rulefile_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/life/automaton"
	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	"github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

func read(t testing.TB, text string) *Automaton {
	t.Helper()
	rule, err := rulefile.Read([]byte(text), "Given")
	if err != nil {
		t.Fatalf("%v\n%s", err, text[:min(len(text), 500)])
	}
	return rule
}

const (
	header = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
	// northTree gives each cell the state of the one to its north.
	northTree = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n" +
		"1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"
)

func TestEachFormOfFileDefinesARule(t *testing.T) {
	tests := []struct{ form, text, name string }{
		{"bare table", "# Falling\n" + header + "0,1,0,0,0,1", "Given"},
		{"bare tree", northTree, "Given"},
		{
			"rule", "@RULE Fall\nProse.\n@decorator\nn_states: many\n@TABLE\n" + header + "010001\n@ICONS\ncircles",
			"Fall",
		},
		{"tree first", "@RULE Fall\n@TREE\n" + northTree + "@TABLE\nnonsense", "Fall"},
		{"no name", "@RULE\n@TABLE # below\n" + header + "010001 falls", "Given"},
		{"loose", "See:\n  @RULE My: rule\n  @TABLE\n N_STATES: 3\n neighbourhood: von Neumann\n symmetries: None\n" +
			"var\tone = 1\nvar up = {one, 2}\n 0 up 0 0 0 one as one does", "My__rule"},
		{"a variable changes", header + "var a={2}\nvar a={a,1}\n0,a,0,0,0,a,\nvar a={2}", "Given"},
		{"the last symmetries hold", header + "0,0,1,0,0,1\nsymmetries:rotate4", "Given"},
	}
	for _, tt := range tests {
		t.Run(tt.form, func(t *testing.T) {
			first := read(t, tt.text)
			for _, rule := range []*Automaton{first, read(t, first.File())} {
				if rule.Name != tt.name || rule.Next(Block{N: 1}) != 1 || rule.Next(Block{NW: 1}) != 0 {
					t.Errorf("the rule is %q, want %q with a cell that falls", rule.Name, tt.name)
				}
			}
		})
	}
}

func TestStatesGetColoursAndNames(t *testing.T) {
	const table = "n_states:4\nneighborhood:Moore\nsymmetries:none\n"
	shade := func(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }
	want := []State{{}, {Color: shade(0, 0, 255)}, {Color: shade(128, 0, 128)}, {Color: shade(1, 2, 3)}}
	named := slices.Clone(want)
	named[1].Name = "electron head"
	for text, want := range map[string][]State{
		"@RULE A\n@COLORS\nprose\n0 0 255  255 0 0 blue to red\n3 1 2 3 grey\n9 9 9 9\n@TABLE\n" + table: want,
		table + "# its colours\ngradient = 0 0 255 255 0 0\ncolor=3 1 2 3":                               want,
		table + "@COLORS\ngradient = 0 0 255 255 0 0\ncolor = 3 1 2 3":                                   want,
		"@RULE A-1\n@TABLE\n" + table + "@COLORS\n0 0 255 255 0 0\n3, 1, 2, 3\n" +
			"@RULE A-shared\n@TABLE\n" + header + "@COLORS\n0 5 5 5\n@NAMES\n1 electron  head\n7 none\nprose": named,
	} {
		rule := read(t, text)
		if !slices.Equal(rule.States, want) || !slices.Equal(read(t, rule.File()).States, want) {
			t.Errorf("the states are %v, want %v, in\n%s", rule.States, want, text)
		}
	}
}

// mistakes are files in which « and » mark what is to be underlined.
var mistakes = map[string]string{
	"n_states:«257»":                               `cannot have "257" states`,
	"n_states:3\nneighborhood:«Margolus»":          "RuleTableToTree",
	"n_states:3\n«symmetries:none»":                "neighborhood first",
	"n_states:3\n«neighborhod»:Moore":              `did you mean "neighborhood"`,
	"@RULE A\n«@TABLE»\nn_states:3":                "has not given its neighborhood",
	"n_states:3\nneighborhood:Moore\n«var a={1}»":  "has not given its symmetries",
	"«@RULE A»\n@COLORS\n@RULE A-shared\n@TABLE":   "no @TABLE or @TREE",
	header + "symmetries:«rotate8»":                "use none, rotate4,",
	header + "n_states:«4»":                        "already has 3",
	header + "neighborhood:«Moore»":                "already vonNeumann",
	header + "  «0,1,0,0,1» # short":               "only 5 of its 6 entries; write C,N,E,S,W and the new state",
	header + "«01001»":                             "only 5 of its 6",
	header + "0,1,0,0,0,1,«2»":                     "more than 6",
	header + "010001«2»":                           "more than 6",
	header + "01«3»001":                            `no state "3"`,
	header + "0,1,0,0,0,«99999999999999999999999»": "states 0 to 2",
	header + "var wire={1}\n0,«wirr»,0,0,0,1":      `did you mean "wire"`,
	header + "var é={1,2}\né,0,0,0,«ü»,1":          "neither a state nor a variable",
	header + "var a={«0..2»}":                      "neither a state nor a variable",
	header + "«var a={}»":                          "cannot read this variable",
	header + "«var a,b={1}»":                       "cannot read this variable",
	header + "var a={1,2}\n0,0,0,0,0,«a»":          "could be any of several",
	header + "@COLORS\n1 0 «256» 0":                "0 to 255",
	header + "@COLORS\n«1 0 255»":                  "too few numbers",
	"@RULE A\n«@CHANGES»\n":                        "",
	"num_states=2\nnum_neighbors=«6»":              "4 or 8",
	"num_states=2\n«1 0 0»":                        "header is not complete",
	northTree + "«num_states=3»":                   "middle of the tree",
	northTree + "«6» 0 0":                          "no level",
	northTree + "1 0 «2»":                          "no state",
	northTree + "3 2 «0»":                          "not an earlier node of level 2",
	northTree + "2 0 «x»":                          "not a number",
	northTree + "«2 0»":                            "one for each of the 2 states",

	"num_states=2\nnum_neighbors=4\n«num_nodes=9»\n1 0 0": "has 1 nodes",
	"num_states=2\nnum_neighbors=4\nnum_nodes=1\n«1» 0 0": "not of level 5",
}

var withoutMarks = strings.NewReplacer("«", "", "»", "").Replace

func TestAMistakeHasItsLineAndACaret(t *testing.T) {
	for marked, want := range mistakes {
		_, err := rulefile.Read([]byte(withoutMarks(marked)), "Given")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want an error with %q", marked, err, want)
			continue
		}
		m := mistake.From(err)
		lines := strings.Split(withoutMarks(marked), "\n")
		line := []rune(m.Text)
		end := min(m.Column-1+m.Width, len(line))
		lines[m.Line-1] = fmt.Sprintf("%s«%s»%s",
			string(line[:m.Column-1]), string(line[m.Column-1:end]), string(line[end:]))
		if got := strings.Join(lines, "\n"); got != marked {
			t.Errorf("the mistake is at %q, want %q", got, marked)
		}
	}
}

func TestATableThatIsTooLargeIsRefused(t *testing.T) {
	const start = "n_states:3\nneighborhood:Moore\nsymmetries:rotate8reflect\n"
	for line, want := range map[string]string{"0120120121\n": "line 31254,", "var a=1\n": "over 100000 variables"} {
		_, err := rulefile.Read([]byte(start+strings.Repeat(line, 100_001)), "Large")
		if err == nil || !strings.Contains(err.Error(), "too large") || !strings.Contains(err.Error(), want) {
			t.Errorf("many of %q: %v; want a refusal with %q", line, err, want)
		}
	}
}

func randomBlock(random *rand.Rand, states int) (block Block) {
	for cell := range block {
		block[cell] = uint8(random.IntN(states) * random.IntN(2))
	}
	return block
}

// gollysRules returns the text of each installed rule file, by its name.
func gollysRules(t testing.TB) map[string]string {
	texts := map[string]string{}
	for _, path := range lifetest.Must(filepath.Glob("/usr/share/golly/Rules/*.rule")) {
		texts[filepath.Base(path)] = string(textfile.Clean(lifetest.Must(os.ReadFile(path))))
	}
	if len(texts) == 0 {
		lifetest.Missing(t, "Golly's rule files")
	}
	return texts
}

func TestGollysTablesAgreeWithTheTreesBesideThem(t *testing.T) {
	compared := 0
	for name, text := range gollysRules(t) {
		if caveats := read(t, text).Caveats; caveats != nil {
			t.Errorf("%s has the caveats %q", name, caveats)
		}
		if !strings.Contains(text, "\n@TABLE\n") || !strings.Contains(text, "\n@TREE\n") {
			continue
		}
		table := read(t, strings.Replace(text, "\n@TREE\n", "\n@OTHER\n", 1))
		tree := read(t, strings.Replace(text, "\n@TABLE\n", "\n@OTHER\n", 1))
		random := rand.New(rand.NewPCG(1, 2))
		for range 20_000 {
			if block := randomBlock(random, len(table.States)); table.Next(block) != tree.Next(block) {
				t.Errorf("%s: %v becomes %d by the table, and %d by the tree",
					name, block, table.Next(block), tree.Next(block))
				break
			}
		}
		compared++
	}
	if compared < 5 {
		t.Errorf("only %d files have both", compared)
	}
}

func FuzzRead(f *testing.F) {
	for marked := range mistakes {
		f.Add(withoutMarks(marked))
	}
	f.Add("@RULE A\n@TREE\n" + northTree + "@NAMES\n1 one\n@COLORS\n1 2 3 4 5 6")
	f.Add("n_states:3\nneighborhood:hexagonal\nsymmetries:permute\nvar a={1,2}\nvar b={a,0}\nb,a,a,b,0,1,2,a")
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := rulefile.Read([]byte(text), "Given")
		if err != nil {
			if !mistake.Is(err) || mistake.Report(err) == "" {
				t.Fatalf("the error %v is not a mistake", err)
			}
			return
		}
		again := read(t, rule.File())
		random := rand.New(rand.NewPCG(1, 2))
		for range 50 {
			block := randomBlock(random, len(rule.States))
			if next := rule.Next(block); int(next.State()) >= len(rule.States) || next != again.Next(block) {
				t.Fatalf("%v becomes %d, and %d once the rule is saved", block, next, again.Next(block))
			}
		}
	})
}

func BenchmarkNextOfGollysRules(b *testing.B) {
	texts := gollysRules(b)
	for _, name := range []string{"WireWorld", "Evoloop", "Tempesti", "LifeHistory", "Langtons-Ant"} {
		b.Run(name, func(b *testing.B) {
			rule := read(b, texts[name+".rule"])
			random := rand.New(rand.NewPCG(1, 2))
			blocks := make([]Block, 1<<14)
			for i := range blocks {
				blocks[i] = randomBlock(random, len(rule.States))
			}
			for i := 0; b.Loop(); i++ {
				rule.Next(blocks[i%len(blocks)])
			}
		})
	}
}
