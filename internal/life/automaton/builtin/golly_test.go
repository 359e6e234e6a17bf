package builtin_test

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const gollyRules = "/usr/share/golly/Rules/"

func soupOfAllStates(rule life.Rule, side int) life.Snapshot {
	random := rand.New(rand.NewPCG(1, 2))
	cells := Cells{}
	for i := range side * side {
		cells[image.Pt(i%side-side/2, i/side-side/2)] = uint8(random.IntN(rule.States()))
	}
	return cells.Snapshot()
}

// agreesWithGolly runs some cells here and in bgolly. It ignores position, which bgolly does not write into RLE.
func agreesWithGolly(t *testing.T, algorithm string, rule life.Rule, seed life.Snapshot, generations int64) {
	t.Helper()
	in, out := filepath.Join(t.TempDir(), "in.rle"), filepath.Join(t.TempDir(), "out.rle")
	var saved bytes.Buffer
	Must(0, pattern.File{Cells: seed, Rule: rule}.WriteRLE(&saved))
	Must(0, os.WriteFile(in, saved.Bytes(), 0o600))
	Tool(t, "bgolly", "-q", "-q", "-s", gollyRules, "-a", algorithm, "-m", fmt.Sprint(generations), "-i", "1",
		"-o", out, in)
	want := Must(pattern.Read(bytes.NewReader(Must(os.ReadFile(out))))).Seed()
	got := Evolve(t, rule, seed, generations)
	got = got.Translate(bigint.Sub(want.Bounds().X, got.Bounds().X), bigint.Sub(want.Bounds().Y, got.Bounds().Y))
	Same(t, fmt.Sprint("generation ", generations), got, CellsOf(want))
}

func TestRulesWithGollysNamesAgreeWithGolly(t *testing.T) {
	for name, algorithm := range map[string]string{
		"WireWorld": "RuleLoader", "Langtons-Ant": "RuleLoader", "LangtonsAnt_LLRR": "RuleLoader",
		"Langtons-Loops": "RuleLoader", "JvN29": "JvN", "Nobili32": "JvN", "Hutton32": "JvN",
	} {
		t.Run(name, func(t *testing.T) {
			rule := Must(life.ParseRule(name))
			agreesWithGolly(t, algorithm, rule, soupOfAllStates(rule, 300), 1)
			agreesWithGolly(t, algorithm, rule, soupOfAllStates(rule, 60), 30)
		})
	}
}
