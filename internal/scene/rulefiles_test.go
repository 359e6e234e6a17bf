package scene_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

// tableOf returns a rule table, which tests tell from others by its number of states.
func tableOf(states int) string {
	return fmt.Sprintf("n_states:%d\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1\n", states)
}

func ruleFileOf(states int) string { return "@RULE Spread\n@TABLE\n" + tableOf(states) }

const spreadPattern = "x = 1, y = 1, rule = Spread:T9,9\nA!\n"

func TestARuleIsFoundInTheDocumentedOrder(t *testing.T) {
	for _, rule := range []string{"", "rule: Spread:T9,9"} {
		files := fstest.MapFS{
			"work/s.yaml":         {Data: []byte("version: 1\nseed: in/p.rle\n" + rule)},
			"work/in/p.rle":       {Data: []byte(spreadPattern + ruleFileOf(3))},
			"work/in/Spread.rule": {Data: []byte(ruleFileOf(4))},
			"work/spread.RULE":    {Data: []byte(ruleFileOf(5))},
			"first/Spread.table":  {Data: []byte(tableOf(6))},
			"second/Spread.rule":  {Data: []byte(ruleFileOf(7))},
		}
		request := scene.Request{Source: "work/s.yaml", Files: files, Rules: []string{"first", "none", "second"}}
		for i, used := range []string{
			"", "work/in/Spread.rule", "work/spread.RULE", "first/Spread.table", "second/Spread.rule",
		} {
			found := Must(scene.Load(t.Context(), request)).First().FirstLayer().Source.Rule
			if found.States() != 3+i || found.String() != "Spread:T9,9" {
				t.Errorf("%q: got %v with %d states, want that of %q", rule, found, found.States(), used)
			}
			files["work/in/p.rle"].Data = []byte(spreadPattern)
			delete(files, used)
		}
		_, err := scene.Load(t.Context(), request)
		const want = " in work/in, work, first (which does not exist), none"
		if !strings.Contains(fmt.Sprint(err), want) || !strings.Contains(fmt.Sprint(err), "--rules") {
			t.Errorf("%q: got %v", rule, err)
		}
	}
}

func TestMistakesAboutRuleFiles(t *testing.T) {
	inFolder(t, "Spread.rule", ruleFileOf(2), "Bad.rule", ruleFileOf(2)+"0,1,0,0,9,1\n",
		"in/Secret.rule", ruleFileOf(2),
		"bad.rle", "x = 1, y = 1, rule = Bad\nA!", "far.rle", "x = 1, y = 1, rule = in/Secret\nA!")
	for text, want := range map[string]string{
		"seed: block\nrule: Sprad":                      `s.yaml:3:7: .*did you mean "Spread"\?`,
		"seed: block\nrule: Bad":                        `Bad.rule:7:9: `,
		"seed: block\nrule: {file: Bad.rule}":           `Bad.rule:7:9: `,
		"seed: bad.rle":                                 `Bad.rule:7:9: `,
		`seed: {cells: "x = 1, y = 1, rule=Bad\nA!"}`:   `Bad.rule:7:9: `,
		"seed: far.rle":                                 `far.rle:1:22: `,
		"seed: block\nrule: Spred.rule":                 `s.yaml:3:7: .*did you mean "Spread.rule"`,
		"rule: {file: Spread.rule, ant: RL}":            `rule.file and rule.ant cannot`,
		"rule: {file: Spread.rule}":                     `seed is missing`,
		"rule: {ant: RLX}":                              `s.yaml:2:13: an ant cannot`,
		"rule: forest-fire":                             `s.yaml:2:7: .*world: \{size:`,
		"rule: forest-fire\nworld: {size: 99999x99999}": `s.yaml:3:15: .*16384`,
	} {
		wantMistake(t, text, `^[^\n]*`+want+`[^\n]*$`)
	}
}

func TestARuleFileIsAnInput(t *testing.T) {
	inFolder(t, "Spread.table", tableOf(2), "Spread.colors", "color = 1 10 20 30\n")
	const text = "seed: block\nrule: Spread\noutputs: f%d.png"
	before := load(t, text)
	if _, shade := before.FirstLayer().Source.Rule.State(1); shade.B != 30 {
		t.Errorf("state 1 has the colour %v", shade)
	}
	Must(0, os.WriteFile("Spread.table", []byte(tableOf(3)), 0o666))
	if bytes.Equal(before.Fingerprint, load(t, text).Fingerprint) {
		t.Error("the fingerprint is the same under another table")
	}
	inFolder(t, "rule.csv", ruleFileOf(2))
	wantMistake(t, "seed: block\nrule: {file: rule.csv}\noutputs: rule.csv", "overwrite")
}

func TestARuleIsCompiledOnceForAllVariations(t *testing.T) {
	inFolder(t, "Spread.rule", ruleFileOf(2))
	for _, text := range []string{
		"seed: block\nrule: Spread",
		fmt.Sprintf("seed: {cells: %q}", spreadPattern+ruleFileOf(3)),
		ownRule("{from: on, to: off}"),
	} {
		Must(0, os.WriteFile("s.yaml", []byte("version: 1\nvary: {time.to: 1..2}\n"+text), 0o666))
		project := Must(scene.Load(t.Context(), scene.Request{Source: "s.yaml"}))
		second := Must(project.Pieces(t.Context(), 1))[0]
		if project.First().FirstLayer().Source.Rule != second.FirstLayer().Source.Rule {
			t.Errorf("%q: each variation has a rule of its own", text)
		}
	}
}

func TestSomeRulesNeedNoSeed(t *testing.T) {
	inFolder(t)
	// Four right turns bring Langton's ant back to its own square, and leave four black ones.
	if got := after(load(t, "rule: {ant: rl}"), 4); got.Population().Int64() != 4 || got.Bounds().Y.Sign() != 0 {
		t.Errorf("after four steps the ant has left %v", CellsOf(got))
	}
	if after(load(t, "rule: forest-fire\nworld: {size: 50x50}"), 9).Empty() {
		t.Error("no forest grows")
	}
	panels := load(t, `panels:
  - {rule: WireWorld, seed: {cells: BA2C!}}
  - {rule: {ant: RLLR}}
  - {rule: WireWorld}`).Shots[0].Panels
	for i, want := range []int64{4, 1, 4} {
		if got := panels[i].Layers[0].Source.Seed.Population(); got.Int64() != want {
			t.Errorf("panel %d starts with %v cells, want %d", i, got, want)
		}
	}
}
