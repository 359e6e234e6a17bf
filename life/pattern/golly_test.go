package pattern_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const (
	gollyPatterns = "/usr/share/golly/Patterns"
	gollyRules    = "/usr/share/golly/Rules/"
)

func installedRule(name string) (life.Rule, error) {
	data, err := os.ReadFile(gollyRules + name + ".rule")
	if err != nil {
		return life.Rule{}, err
	}
	return life.ReadRule(bytes.NewReader(data), name)
}

func load(path string) (life.Rule, life.Snapshot, error) {
	p, err := pattern.ReadWith(bytes.NewReader(Must(os.ReadFile(path))), installedRule)
	if err != nil {
		return life.Rule{}, life.Snapshot{}, err
	}
	rule, err := p.Rule()
	return rule, p.Seed(), err
}

// inGolly returns what bgolly makes of a file after some generations.
func inGolly(t *testing.T, path string, rule life.Rule, generations string) life.Snapshot {
	algorithm := "HashLife"
	out := filepath.Join(t.TempDir(), "out.mc")
	step := generations
	if rule.Decays() {
		algorithm = "Generations"
	}
	if rule.World() != (life.World{}) || generations != "100" {
		step = "1"
	}
	if strings.HasPrefix(rule.String(), "R") {
		algorithm = "Larger than Life"
		out += ".rle"
		step = "1"
	} else if rule.States() == 2 && (rule.Alternates() || step == "1") && !strings.Contains(path, ".mc") {
		algorithm = "QuickLife"
		out += ".rle"
	}
	if rule.Abilities().Automaton {
		algorithm = "RuleLoader"
	}
	Tool(t, "bgolly", "-q", "-q", "-s", gollyRules, "-a", algorithm, "-m", generations, "-i", step, "-o", out, path)
	_, cells, err := load(out)
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

// sameShape ignores position, which bgolly does not write into RLE.
func sameShape(a, b life.Snapshot) bool {
	return a.Translate(bigint.Sub(b.Bounds().X, a.Bounds().X), bigint.Sub(b.Bounds().Y, a.Bounds().Y)).Equal(b)
}

func save(t *testing.T, name string, write func(*bytes.Buffer) error) string {
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), name)
	if err := write(&file); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestGollysCollectionEvolvesAsInGollyOrIsRefusedByName(t *testing.T) {
	Heavy(t)
	NeedTool(t, "bgolly")
	refusal := regexp.MustCompile(`zip archive|script for Golly`)
	agreed := 0
	err := filepath.WalkDir(gollyPatterns, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || headerOf(path).algorithm != "" {
			return err
		}
		t.Run(entry.Name(), func(t *testing.T) {
			rule, seed, err := load(path)
			if err != nil {
				if !refusal.MatchString(err.Error()) {
					t.Error(err)
				}
				return
			}
			if !sameShape(seed, inGolly(t, path, rule, "0")) {
				t.Error("generation 0 differs")
			}
			if got, want := Evolve(t, rule, seed, 100), inGolly(t, path, rule, "100"); !sameShape(got, want) {
				t.Errorf("generation 100 has %v cells, want %v", got.Population(), want.Population())
			}
			agreed++
		})
		return nil
	})
	if err != nil {
		Missing(t, "Golly's pattern collection")
	}
	if agreed < 200 {
		t.Errorf("only %d files could be run", agreed)
	}
}
