package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/gallery"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

const commented = `# A piece.
version: 2
title: 'Ash, é'   # its name
seed:
  - pattern: glider  # the first
    at: [0, 0]
  - {cells: "o!"}

style: {glow: 0.5, "palette": "ember"}  # warm
time:
  # slowly
  speed: 4
  to: 9
`

func TestADraftChangesOnlyTheBytesThatItMust(t *testing.T) {
	for set, change := range map[string][2]string{
		"title=It's":           {`'Ash, é'`, `'It''s'`},
		"style.glow=0.25":      {"0.5", "0.25"},
		"style.palette=ink":    {`"ember"`, `"ink"`},
		"style.gap=0":          {`"ember"}`, `"ember", gap: 0}`},
		"style.glow=null":      {"glow: 0.5, ", ""},
		"style.palette=null":   {`, "palette": "ember"`, ""},
		"time.speed=8":         {"speed: 4", "speed: 8"},
		"time.fps=25":          {"to: 9\n", "to: 9\n  fps: 25\n"},
		"time.to=null":         {"  to: 9\n", ""},
		"seed.0.pattern=acorn": {"glider", "acorn"},
		"seed.0.flip=x":        {"[0, 0]\n", "[0, 0]\n    flip: x\n"},
		"seed.1.state=1":       {`"o!"}`, `"o!", state: 1}`},
		"style.grid=#102030":   {`"ember"}`, `"ember", grid: "#102030"}`},
		"world.size=9x9":       {"to: 9\n", "to: 9\nworld: {size: 9x9}\n"},
		"seed=block":           {"\n  - pattern: glider  # the first\n    at: [0, 0]\n  - {cells: \"o!\"}", " block"},
	} {
		got := Must(scene.Draft(commented).With(set))
		if want := strings.Replace(commented, change[0], change[1], 1); string(got) != want {
			t.Errorf("%s gives\n%s", set, got)
		}
	}
}

func TestJSONStaysJSONAndAnAliasIsNotChangedWithItsAnchor(t *testing.T) {
	for text, want := range map[scene.Draft]scene.Draft{
		`{"version": 2, "style": {"gap": 0}}`: `{"version": 2, "style": {"gap": 0, "shape": "blob"}}`,
		"a: &s {gap: 0}  # one\nstyle: *s\n":  "a: &s {gap: 0}  # one\nstyle: {gap: 0, shape: blob}\n",
	} {
		if got := Must(text.With("style.shape=blob")); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestEveryPieceOfTheGalleryKeepsItsCommentsThroughAChange(t *testing.T) {
	for _, piece := range gallery.All() {
		changed := Must(scene.Draft(piece.Source).With("style.gap=0.123", "time.tempo=77", "alt=x"))
		lost := strings.Count(piece.Source, "# ") - strings.Count(string(changed), "# ")
		if lost != 0 || changed.Values()["style.gap"] != "0.123" {
			t.Errorf("%s becomes\n%s", piece.Name, changed)
		}
	}
}

func TestAMergeKeepsBothSidesAndSaysWhereTheyClash(t *testing.T) {
	ours := Must(scene.Draft(commented).With("seed=block", "time.speed=8", "style.glow=1"))
	theirs := strings.NewReplacer("speed: 4", "speed: 5  # quicker", "to: 9", "to: 99").Replace(commented)
	merged, lost, err := ours.Merged(commented, scene.Draft(theirs))
	want := Must(scene.Draft(theirs).With("seed=block", "style.glow=1"))
	if merged != want || fmt.Sprint(lost) != "[time.speed]" || err != nil {
		t.Errorf("got %v, %v, and\n%s", lost, err, merged)
	}
}
