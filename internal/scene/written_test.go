package scene_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake"
)

func wantMistake(t *testing.T, text, want string, sets ...string) {
	t.Helper()
	_, err := tryLoad("version: 1\n"+text, sets...)
	if !mistake.Is(err) || !regexp.MustCompile(want).MatchString(err.Error()) {
		t.Errorf("%.90q:\n got %.400v\nwant %s", text, err, want)
	}
}

func TestABackslashInAFileNameIsBlamed(t *testing.T) {
	inFolder(t)
	for _, text := range []string{
		"seed: %s", "seed: {file: %s}", "seed: {image: %s}", "seed: {text: a, font: %s}",
		"seed: block\nstyle: {font: %s}",
		"seed: block\noverlays: {text: a, font: %s}",
		"seed: block\nmusic: {soundfont: %s}",
		"seed: block\noutputs: [%s]",
		"seed: block\noutputs: {file: %s}",
	} {
		for _, name := range []string{
			`"out\new.png"`, `"\new.png"`, `"a\tb/c.png"`, `"frames\001.png"`, `"my\Logo.png"`,
			`"my\_old.png"`, `"my\new"`, `"C:\Users\me\ship.png"`, `"my\xmas.png"`,
			`"my\ship.png"`, `"out\"`,
		} {
			wantMistake(t, fmt.Sprintf(text, name), `^[^\n]*backslash[^\n]*single quotes$`)
		}
	}
	wantMistake(t, "seed: block", "backslash", `outputs=["out\new.png"]`)
	for _, name := range []string{`'out\new.png'`, `out\new.png`, `"out\\new.png"`, `"out\/new.png"`} {
		if got := load(t, "seed: block\noutputs: "+name).Outputs[0].Path; got != "out/new.png" && got != `out\new.png` {
			t.Errorf("%s is written to %q", name, got)
		}
	}
}

func TestYAMLDirectives(t *testing.T) {
	inFolder(t)
	for _, start := range []string{"%YAML 1.2\n---\n", "%YAML 1.1\n---\n", "# A piece\n\n%YAML  1.2 # new\n---\n"} {
		if _, err := tryLoad(start + "version: 1\nseed: block\n...\n"); err != nil {
			t.Errorf("%q: %v", start, err)
		}
	}
	if _, err := tryLoad("%YAML 2.0\n---\nversion: 1"); !strings.Contains(fmt.Sprint(err), "version of YAML") {
		t.Errorf("YAML 2.0: %v", err)
	}
}

func TestAJavaScriptCommentIsNamed(t *testing.T) {
	inFolder(t)
	_, err := tryLoad("// A piece\n{\n  \"version\": 1,\n  \"seed\": \"block\"\n}")
	if !strings.Contains(fmt.Sprint(err), "s.yaml:1:1: a scene cannot have a comment that starts with a slash") {
		t.Errorf("got %v", err)
	}
}

func TestNoBreakSpacesStayInsideValues(t *testing.T) {
	inFolder(t)
	hard := strings.NewReplacer("~", "\u00a0").Replace
	for written, want := range map[string]string{
		`"Life:~one,~two -~three"`:        "Life:~one,~two -~three",
		`'é''s,~~é'`:                      "é's,~~é",
		`&a "\",~b"`:                      `",~b`,
		"one,~two # a,~b":                 "one,~two",
		"|\n~~one,~two\n~~three -~four\n": "one,~two\nthree -~four\n",
		"\"a,~b\n~~c\"":                   "a,~b c",
		"\ue000\ue001":                    "\ue000\ue001",
	} {
		// The rest is as a web page gives it.
		const rest = "seed:~{pattern:~block,~at:~[1,~2]}\nstyle:\n~~palette: [rgb(1,~2,~3),~red]\n"
		s := load(t, hard(rest+"title:~"+written))
		top := s.FirstLayer().Source.Seed.Bounds().Y.Int64()
		blue := s.FirstLayer().Style.Colors.Ramp().Colors[0].B
		if s.Title != hard(want) || top != 2 || blue != 3 {
			t.Errorf("%q gives the title %q", written, s.Title)
		}
	}
	if got := load(t, hard("seed: block\ntitle: Life:~one")).Title; got != hard("Life:~one") {
		t.Errorf("the title is %q", got)
	}
	s := load(t, hard("seed: {cells: 'x = 1,~y = 1\n\n o!'}\nrule: R2,~C0,~S2-3,~B3\ncanvas:\n  size: A4,~landscape"))
	if s.Canvas.Size.X < s.Canvas.Size.Y {
		t.Errorf("the canvas is %v", s.Canvas.Size)
	}
}

func TestAMistakeInVaryCausesNoOthers(t *testing.T) {
	inFolder(t)
	const rest = "\noutputs: a{seed.soup.seed}{style.span}.png\noverlays: {text: '{seed.soup.seed}'}"
	for vary, want := range map[string]string{
		"seed.soup.seed: 1..10001, style.span: 1..2":  "more than 10000 variations",
		"seed.soup.seed: 1..999999, style.span: 1..2": "more than 10000 variations",
		"seed.soup.seed: 1..200, style.span: 1..200":  "more than 10000 variations",
		"seed.soup.seed: 9..1, style.span: 1..2":      "runs downward",
		"seed.soup.seed: [], style.span: 1..2":        "expected some values",
	} {
		wantMistake(t, "seed: {soup: {size: 4x4}}\nvary: {"+vary+"}"+rest, `^[^\n]*`+want+`[^\n]*$`)
	}
	wantMistake(t, "vary: {seed: [block, glider], time.to: 1..9999}", `^[^\n]*variations[^\n]*$`)
	wantMistake(t, "seed: block\nvary: {version: [1]}", `^[^\n]*cannot be changed here[^\n]*$`)
}

func TestANumberOutOfRangeIsCalledSo(t *testing.T) {
	inFolder(t)
	for set, want := range map[string]string{
		"style.trail=1001":                   `"1001" is too large; use a whole number from 0 to 1000`,
		"style.span=0":                       `"0" is too small; use a whole number from 1 to 1000`,
		"style.trail=1.5":                    `expected a whole number`,
		"style.gap=120%":                     `too large.*from 0 to 1`,
		"style.glow=-1":                      `too small.*from 0 to 1`,
		"time.from=-1":                       `too small.*from 0`,
		"time.fps=0":                         `too small.*above 0`,
		"time.length=0s":                     `too small.*above 0`,
		"time.speed=-4/beat":                 `too small.*above 0`,
		"time.speed=0.5/fortnight":           `expected a speed`,
		"canvas.margin=-3mm":                 `too small`,
		"outputs={file: a.gif, max_size: 0}": `too small`,
		"music.tracks.0.duration=0":          `too small`,
		"music.tracks.0.velocity=50..128":    `"128" is too large.*1 to 127`,
		"music.tracks.0.velocity=110..50":    `runs downward`,
		"music.tracks.0.volume=200":          `too large.*2 to 127`,
		"music.tracks.0.pan=-3":              `out of range`,
	} {
		wantMistake(t, "seed: block", want, set)
	}
}
