package pattern_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

// savedSoup returns a soup of all a rule's states, half of it empty, and its RLE.
func savedSoup(rule life.Rule) (life.Snapshot, string) {
	random := rand.New(rand.NewPCG(3, 4))
	cells := Cells{}
	for i := range 40 * 40 {
		cells[image.Pt(i%40-20, i/40-20)] = uint8(random.IntN(2) * random.IntN(rule.States()))
	}
	var text strings.Builder
	Must(0, pattern.File{Cells: cells.Snapshot(), Rule: rule}.WriteRLE(&text))
	return cells.Snapshot(), text.String()
}

// rulesThatGollyLacks returns rules of each kind that must be saved with its file.
func rulesThatGollyLacks() (rules []life.Rule) {
	for _, name := range []string{
		"Immigration", "QuadLife:T50,44", "cyclic", "LangtonsAnt_R", "LangtonsAnt_RLUN",
		"LangtonsAnt_" + strings.Repeat("RLL", 17),
	} {
		rules = append(rules, Must(life.ParseRule(name)))
	}
	const states = "@CHANGES\nstate 0 none\nstate 1 #ff0000 red one\nstate 2 none other\n"
	const changes = "from 0 to 1 near 1:2 near 2:0,2\nfrom 1 to 2 near 0:3,4,5,6,7,8\nfrom 2 to 0\n"
	for _, text := range []string{
		"@RULE Own\n" + states + changes,
		"@RULE Own\n" + states + "neighborhood hexagonal\n" + changes,
		"@RULE Still\n" + states,
		strings.Replace(falling, "Fall", "WireWorld", 1),
		strings.Replace(falling, "Fall", "cyclic", 1),
	} {
		rules = append(rules, Must(life.ReadRule(strings.NewReader(text), "")))
	}
	return rules
}

func TestASavedPatternOpensWithItsRule(t *testing.T) {
	byChance := "@RULE Own\n@CHANGES\nseed 5\nstate 0 none\nstate 1 #ff0000 red\nfrom 1 to 0 chance 1/9\n"
	for _, rule := range append(rulesThatGollyLacks(), Must(life.ReadRule(strings.NewReader(byChance), ""))) {
		soup, text := savedSoup(rule)
		p := read(t, text)
		reopened := Must(p.Rule())
		Same(t, rule.String(), Evolve(t, reopened, p.Seed(), 9), CellsOf(Evolve(t, rule, soup, 9)))
		for state := range rule.States() {
			name, colour := rule.State(uint8(state))
			if gotName, gotColour := reopened.State(uint8(state)); gotName != name || gotColour != colour {
				t.Errorf("%v: state %d reopens as %q in %v", rule, state, gotName, gotColour)
			}
		}
		if size := len(rule.File()); size > 40_000 {
			t.Errorf("the file of %v has %d bytes", rule, size)
		}
	}
}

// Golly 5 reads the rule after the pattern. Older versions need it as a file.
func TestASavedPatternRunsInGolly(t *testing.T) {
	for _, rule := range rulesThatGollyLacks() {
		soup, text := savedSoup(rule)
		_, file, _ := strings.Cut(text, "!\n")
		name := strings.Fields(file)[1]
		folder := t.TempDir()
		in, out := filepath.Join(folder, "in.rle"), filepath.Join(folder, "out.rle")
		Must(0, os.WriteFile(in, []byte(text), 0o600))
		Must(0, os.WriteFile(filepath.Join(folder, name+".rule"), []byte(file), 0o600))
		Tool(t, "bgolly", "-q", "-q", "-s", folder+"/", "-a", "RuleLoader", "-m", "9", "-i", "1", "-o", out, in)
		want := Must(pattern.Read(bytes.NewReader(append(Must(os.ReadFile(out)), file...)))).Seed()
		if got := Evolve(t, rule, soup, 9); !sameShape(got, want) {
			t.Errorf("%v has %v cells, and in Golly %v", rule, got.Population(), want.Population())
		}
	}
}

func TestARuleThatGollyHasIsSavedByNameAlone(t *testing.T) {
	for _, name := range []string{"Life", "WireWorld", "Langtons-Ant", "LangtonsAnt_LLRR", "Langtons-Loops", "JvN29"} {
		if _, text := savedSoup(Must(life.ParseRule(name))); !strings.HasSuffix(text, "!\n") {
			t.Errorf("something follows the cells of %s", name)
		}
	}
}
