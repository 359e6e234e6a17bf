package pattern_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/pattern"
)

// ruleHolders has a file of one cell for each place that can hold a rule.
var ruleHolders = []string{
	"x = 1, y = 1, rule = %s\no!",
	"#r %s\no!",
	"#Life 1.05\n#R %s\n*",
	"#Life 1.06\n#R %s\n0 0",
	"#MCell 4\n#RULE %s\n#L A",
	"#MCell 4\n#GOLLY %s\n#L A",
	"[M2]\n#R %s\n*$",
}

func TestEveryFormatReadsTheWholeRule(t *testing.T) {
	tests := []struct{ written, rule, caveat string }{
		{"Maze with Mice", "B37/S12345", ""},
		{"maze with mice:T20,20 (by hand)", "B37/S12345:T20,20", ""},
		{"Maze with MiceHistory, at rest", "B37/S12345", `"at rest" after it is read as a remark`},
		{"B36 S23 # HighLife", "B36/S23", ""},
		{"B36/S23, gen = 5", "B36/S23", ""},
		{"B36/S23\tas usual", "B36/S23", `"as usual" after it`},
		{"B3/S23:T20,20 5 gliders", "B3/S23:T20,20", `"5 gliders" after it`},
		{"B2/S34 H", "B2/S34", `runs as B2/S34; "H" after it`},
		{"Life 23/3", "B3/S23", `"23/3" after it`},
		{"Replicator gun", "B1357/S1357", `"gun" after it`},
		{"Life \x1b[2J", "B3/S23", `"\x1b[2J" after it`},
		{"Bosco", "R5,C0,M1,S34..58,B34..45,NM", ""},
		{"Bugs", "R5,C0,M1,S34..58,B34..45,NM", "B3567/S15678"},
		{"Majority", "R4,C0,M1,S41..81,B41..81,NM", "B45678/S5678"},
		{"HexLife", "B2/S34H", "B3o/S234-o6H"},
		{"Hex Life", "B2/S34H", "B2o3m56/S2-p4oH"},
		{"fredkinHistory:T9,9", "B13/S13V:T9,9",
			"runs as B13/S13V:T9,9; LifeWiki's viewer gives that name to B1357/S02468"},
	}
	for _, holder := range ruleHolders {
		for _, tt := range tests {
			text := fmt.Sprintf(holder, tt.written)
			p := read(t, text)
			if rule, err := p.Rule(); err != nil || rule.String() != tt.rule {
				t.Errorf("%q has the rule %v, %v; want %s", text, rule, err, tt.rule)
			}
			if got := p.RuleCaveat(); !strings.Contains(got, tt.caveat) || tt.caveat == "" && got != "" {
				t.Errorf("%q has the caveat %q, want %q", text, got, tt.caveat)
			}
		}
	}
}

func TestEveryFormatRefusesANameThatOnlyStartsWell(t *testing.T) {
	for _, holder := range ruleHolders {
		for written, want := range map[string]string{
			"Life without Deth":            `did you mean "Life without Death"`,
			"Life without Deth:T9,9 (old)": `did you mean "Life without Death"`,
			"Maze with Mise":               `did you mean "Maze with Mice"`,
			"Bugs R8":                      `unknown rule "Bugs R8"`,
			"Life 2333":                    "triangles",
		} {
			text := fmt.Sprintf(holder, written)
			if _, err := read(t, text).Rule(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: %v; want an error with %q", text, err, want)
			}
		}
	}
}

// tagsAsGollyReadsThem each hold two rows of three cells, between which HighLife has a birth and Life has none.
var tagsAsGollyReadsThem = map[string]string{
	"RLE, no blank":          "#r23/36\nx = 3, y = 3\n3o2$3o!\n",
	"RLE, a tab":             "#r\t23/36\nx = 3, y = 3\n3o2$3o!\n",
	"RLE, after the header":  "x = 3, y = 3\n#r 23/36\n3o2$3o!\n",
	"Life 1.05, no blanks":   "#Life 1.05\n#R23/36\n#P-10 -1\n***\n#P-10+1\n***\n",
	"Life 1.05, remarks":     "#Life 1.05\n#R\t23/36\n#P 4 4 top\n***\n#Pause\n.\n#P\n***\n",
	"macrocell, no blank":    "[M2]\n#RB36/S23\n***$$***$\n4 0 0 0 1\n",
	"MCell, no blank":        "#MCell 4\n#RULE23/36\n#L 3A2$3A\n",
	"MCell, #RULE is first":  "#MCell 4\n#RULE 23/36\n#GOLLY B3/S23\n#L 3A2$3A\n",
	"MCell, #GOLLY is first": "#MCell 4\n#GOLLY B36/S23\n#RULE 23/3\n#L 3A2$3A\n",
	"MCell, another game":    "#MCell 4\n#GAME Rules table\n#GOLLY B36/S23\n#RULE 1,0,1\n#L 3A2$3A\n",
}

func TestTagsAreReadAsInGolly(t *testing.T) {
	for name, text := range tagsAsGollyReadsThem {
		t.Run(name, func(t *testing.T) {
			p := read(t, text)
			rule, err := p.Rule()
			if err != nil || rule.String() != "B36/S23" {
				t.Fatalf("the rule is %v, %v; want B36/S23", rule, err)
			}
			if !sameShape(p.Seed(), Draw("ooo//ooo").Snapshot()) {
				t.Errorf("the cells are %v", CellsOf(p.Seed()))
			}
			file := "tags"
			if strings.HasPrefix(text, "[M2]") {
				file += ".mc"
			}
			path := save(t, file, func(b *bytes.Buffer) error { _, err := b.WriteString(text); return err })
			if !sameShape(Evolve(t, rule, p.Seed(), 1), inGolly(t, path, rule, "1")) {
				t.Error("generation 1 differs from Golly's")
			}
		})
	}
}

func TestLinesThatOnlyLookLikeARule(t *testing.T) {
	tests := []struct{ text, rule, caveat string }{
		{"#revised\no!", "B3/S23", `line 1 of the pattern, "#revised", is read as a comment`},
		{"#r23/39\no!", "B3/S23", `"#r23/39", is read as a comment`},
		{"#revised\nx = 1, y = 1, rule = B36/S23\no!", "B36/S23", ""},
		{"x = 1, y = 1, rule = B36/S23\n#r 23/3\no!", "B36/S23", ""},
		{"#Life 1.05\n#R 23/36\n#Rabbits\n*", "B36/S23", ""},
		{"#MCell 4\n#RULE Nonesuch\n#GOLLY B36/S23\n#L A", "B36/S23", ""},
	}
	for _, tt := range tests {
		p := read(t, tt.text)
		if rule, err := p.Rule(); err != nil || rule.String() != tt.rule {
			t.Errorf("%q has the rule %v, %v; want %s", tt.text, rule, err, tt.rule)
		}
		if got := p.RuleCaveat(); !strings.Contains(got, tt.caveat) || tt.caveat == "" && got != "" {
			t.Errorf("%q has the caveat %q, want %q", tt.text, got, tt.caveat)
		}
	}
}

func TestLifBlocksNeedNoFirstLine(t *testing.T) {
	Same(t, "cells", read(t, "#D A pair\n#P-10 -1\n*.*").Seed(), Draw("o.o").Shift(-10, -1))
}

func TestGollysOtherFilesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"3D version=1 size=9\nx=1 y=1 z=2 rule=3D4,7/5,8\no/o!": "three-dimensional",
		"x=1 y=1 z=2 rule=3D4,7/5,8\no/o!":                      "three-dimensional",
		"# Wires\nn_states:4\nneighborhood:Moore":               "a rule file, not a pattern",
		"num_states=2\nnum_neighbors=8":                         "a rule file, not a pattern",
	} {
		if _, err := pattern.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%q): %v; want an error with %q", text, err, want)
		}
	}
}

func TestNamesAgreeWithGollysTablesOfTheSameName(t *testing.T) {
	for _, name := range []string{"Banks-I", "Banks-III", "BriansBrain", "Caterpillars", "StarWars"} {
		text := "x = 9, y = 5, rule = " + name + "\n4A.3A$A.3A.2A$9A$.2A2.A.A$5A.3A!\n"
		path := save(t, "named.rle", func(b *bytes.Buffer) error { _, err := b.WriteString(text); return err })
		out := filepath.Join(t.TempDir(), "out.rle")
		Tool(t, "bgolly", "-q", "-q", "-s", gollyRules, "-a", "RuleLoader", "-m", "8", "-i", "1", "-o", out, path)
		_, want, err := load(out)
		p := read(t, text)
		if err != nil || !sameShape(Evolve(t, Must(p.Rule()), p.Seed(), 8), want) {
			t.Errorf("%s differs from Golly's table: %v", name, err)
		}
	}
}
