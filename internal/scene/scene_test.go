package scene_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/palette"
)

// inFolder makes a new current folder with the given files, as names and contents in turn.
func inFolder(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		Must(0, os.MkdirAll(filepath.Dir(files[i]), 0o777))
		Must(0, os.WriteFile(files[i], []byte(files[i+1]), 0o666))
	}
}

func tryLoad(text string, sets ...string) (*scene.Piece, error) {
	Must(0, os.WriteFile("s.yaml", []byte(text), 0o666))
	project, err := scene.Load(context.Background(), scene.Request{Source: "s.yaml", Sets: sets})
	if err != nil {
		return nil, err
	}
	return project.First(), nil
}

func load(t *testing.T, text string, sets ...string) *scene.Piece {
	t.Helper()
	s, err := tryLoad("version: 1\n"+text, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSeedsAreLayeredFlippedTurnedAndPlaced(t *testing.T) {
	inFolder(t, "my patterns/é.rle", "#CXRLE Pos=7,8\nx = 2, y = 1\n2o!")
	for text, want := range map[string]Cells{
		`glider`:                                            Draw(".o/..o/ooo").Shift(-1, -1),
		`{cells: "3o$o!", flip: x, at: [0, 0]}`:             Draw("ooo/..o"),
		`{cells: "3o$o!", flip: y, at: [0, 0]}`:             Draw("o/ooo"),
		`{cells: "3o$o!", flip: x, rotate: 90, at: [2, 3]}`: Draw(".o/.o/oo").Shift(2, 3),
		`{cells: "3o$o!", rotate: 270}`:                     Draw("o/o/oo").Shift(-1, -1),
		`[{cells: "o!", at: [0, 0]}, {pattern: block, at: [0, 0]}, {cells: "o!", at: [3, 0]}]`: Draw("oo.o/oo"),
		`{soup: {size: 8x3}, at: [0, 0]}`:            Draw("/o......o/....oo.o"),
		`my patterns\é.rle`:                          Draw("oo").Shift(7, 8),
		"\n  at: [0, 0]\n  cells: |\n    .O\n    O.": Draw(".o/o"),
	} {
		Same(t, text, load(t, "seed: "+text).FirstLayer().Source.Seed, want)
	}
}

func TestRuleAndWorldComeFromTheSceneOrElseTheSeed(t *testing.T) {
	inFolder(t, "t.rle", "x = 1, y = 1, rule = B36/S23:T30,20\no!", "odd.rle", "x = 1, y = 1, rule = Nonesuch\no!")
	for text, want := range map[string]string{
		"seed: [block, t.rle]":                           "B36/S23:T30,20",
		"seed: t.rle\nworld: infinite":                   "B36/S23",
		"seed: t.rle\nworld: {size: 9x8, edges: dead}":   "B36/S23:P9,8",
		"seed: t.rle\nrule: 23/3":                        "B3/S23",
		"seed: block\nworld: {size: 9 × 8}":              "B3/S23:T9,8",
		"seed: block\nworld: {size: 8x8, edges: sphere}": "B3/S23:S8",
		"seed: block\nworld: {size: 9x8, edges: klein}":  "B3/S23:K9,8*",
		"seed: block\nrule: {weights: [[1, 2, 1], [-1, 0, 1], [0, 0, 0]], birth: [2, 4..5], survival: []}": "R1,C0,S,B2,4-5,NW121901000",
		"seed: block\nrule: {weights: [[9, 0, 0], [0, 0, 0], [0, 0, -5]], birth: 9, survival: 4}":          "R1,C0,S4,B9,NW090000000000000085",
		"seed: odd.rle\nrule: seeds": "B2/S",
	} {
		if got := load(t, text).FirstLayer().Source.Rule.String(); got != want {
			t.Errorf("%q runs %s, want %s", text, got, want)
		}
	}
}

func TestDefaults(t *testing.T) {
	inFolder(t)
	s := load(t, "seed: block\nmusic:")
	ember, _ := palette.Named("ember")
	if r := s.FirstLayer().Style.Colors.Ramp(); r.Colors[0] != ember.Colors[0] || r.Span != 12 || r.Curve != palette.Log || r.Trail != 3 || s.FirstLayer().Style.Gap != 0.1 {
		t.Errorf("the style is %+v, %+v", s.FirstLayer().Style, r)
	}
	got := fmt.Sprint(s.Shot.Music.Key, s.Shot.Music.Meter, " ", s.Outputs[0].Path, " ", s.Outputs[1].Path)
	for _, track := range s.Shot.Music.Tracks {
		got += fmt.Sprintf(", %s %v-%v %d %v", track.Name, track.Low, track.High, track.Voices, track.Instrument)
	}
	if want := "C major pentatonic {4 4} s.gif s.mid, births C4-C6 2 vibraphone, deaths C2-B3 1 acoustic bass"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOverrides(t *testing.T) {
	inFolder(t)
	s := load(t, `
seed: [block, {pattern: block, at: [5, 5]}]
style: {span: 7, palette: [red, blue]}
canvas: {size: 10x10}
music: {tracks: [{name: lead}, {name: bass, voices: 3}]}`,
		"seed.1.at=[3, -1]", "seed.0.rotate=90", "style={palette: [lime], trail: 1}", "style.background=#123",
		"music.tracks.bass.range=[E1, E2]", "Canvas.Cell=4")
	Same(t, "seed", s.FirstLayer().Source.Seed, Draw("oo..oo/oo..oo").Shift(-1, -1))
	if r := s.FirstLayer().Style.Colors.Ramp(); r.Span != 7 || r.Trail != 1 || len(r.Colors) != 1 || r.Background.B != 0x33 {
		t.Errorf("the ramp is %+v", r)
	}
	if bass := s.Shot.Music.Tracks[1]; bass.Low != 28 || bass.Voices != 3 || s.Canvas.Cell != 4 {
		t.Errorf("the bass is %+v and the canvas %+v", bass, s.Canvas)
	}
	s = load(t, "seed: {pattern: block, at: [9, 9]}", `seed={cells: "o!"}`, "music.tracks.deaths.voices=all")
	Same(t, "replaced seed", s.FirstLayer().Source.Seed, Draw("o"))
	if s.Shot.Music.Tracks[1].Voices != 0 {
		t.Error("the default track was not changed")
	}
}

func TestScenesAsPeopleSaveThem(t *testing.T) {
	inFolder(t)
	const clean = "version: 1\ntitle: \"𝄞 #123\"\nseed: glider\nstyle:\n  palette: [\"#ff8800\"]\ncanvas: {size: 30x20}\n"
	summary := func(text string) string {
		s, err := tryLoad(text)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint(s.Title, s.FirstLayer().Source.Seed.Bounds(), s.FirstLayer().Style.Colors.Ramp(), s.Canvas.Size)
	}
	for name, text := range map[string]string{
		"BOM and CRLF":            "\ufeff" + strings.ReplaceAll(clean, "\n", "  \r\n"),
		"CR":                      strings.ReplaceAll(clean, "\n", "\r"),
		"indented":                "    " + strings.ReplaceAll(clean, "\n", "\n    "),
		"hard blanks":             strings.ReplaceAll(clean, "  ", "\u00a0\u00a0"),
		"capitals":                strings.NewReplacer("seed: glider", "Seed: GLIDER", "30x20", "30X20", "ff88", "FF88").Replace(clean),
		"a comment like a colour": strings.Replace(clean, "style:", "style: #fade", 1),
		"commas in a colour":      strings.Replace(clean, `"#ff8800"`, "rgb(255, 136, 0)", 1),
		"Markdown fence":          "```yaml\n" + clean + "```\n",
		"document marks":          "---\n" + clean + "---\n",
		"anchors":                 "<<: {version: 1, seed: block}\n" + strings.Replace(clean, "version: 1\n", "", 1),
		"JSON":                    "{\n\t\"version\": 1, \"title\": \"\\ud834\\udd1e #123\", \"seed\": \"glider\",\n\t\"style\": {\"palette\": [\"#ff8800\"]}, \"canvas\": {\"size\": \"30x20\"}}",
	} {
		if got, want := summary(text), summary(clean); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestMistakesSayWhereWhatAndWhatToDo(t *testing.T) {
	inFolder(t, "bad.rle", "x = 1, y = 1\n2o?!", "odd.rle", "x = 1, y = 1, rule = HihgLife\no!", "gun.rle", "o!", "in.png", "o!", "d.gif/x", "")
	Must(0, os.Symlink(t.TempDir(), "link"))
	const start = "version: 1\nseed: block\n"
	bomb := "a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for c := 'b'; c < 'l'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 9))
	}
	for text, want := range map[string]string{
		"":                                                 `s.yaml:1:1: version is missing.*\n.*seed is missing`,
		"version: 2\nseed: block":                          `1:10: .*version 1.*newer`,
		"version: 1\nsede: block":                          `^s.yaml:2:1: unknown key "sede"; did you mean "seed"\?$`,
		"version: 1\nseed: acron":                          `2:7: unknown pattern "acron"; did you mean "acorn"`,
		"version: 1\nseed: gnu.rle":                        `2:7: there is no file "gnu.rle"; did you mean "gun.rle"`,
		"version: 1\nseed: bad.rle":                        `^bad.rle:2:3: '\?' has no meaning`,
		"version: 1\nseed: odd.rle":                        `^odd.rle:1:22: unknown rule "HihgLife".*"HighLife"`,
		"version: 1\nseed: {file: d.gif}":                  `not a file`,
		"version: 1\nseed: bo$2bo!":                        `use \{cells:`,
		"version: 1\nseed: {at: [0, 0]}":                   `no cells`,
		"version: 1\nseed: {soup: {size: 99999x99999}}":    `too large`,
		"version: 1\nseed: {pattern: block, cells: o!}":    `cannot both be given`,
		start + "world: {size: 1x1}":                       `2:7: .*does not fit the 1x1 torus`,
		start + "style: {palette: embre}":                  `3:18: unknown palette "embre"; did you mean "ember"`,
		start + "style:\n  background: #ff8800":            `4:15: YAML reads #ff8800 as the start of a comment.*"#ff8800"`,
		start + "style:\n  palette:\n  - #f80":             `5:5: YAML reads #f80`,
		start + "style: {palette: [#f80,#08f], gap: 7}":    `3:19: YAML reads #f80.*\n.*3:24: YAML reads #08f.*\n.*3:36: "7" is too large`,
		start + "style:\n  background: “#ff8800”":          `curly quotes`,
		start + "style:\n  gap: 0,2":                       `4:8: .*comma in a number`,
		start + "style: {gap: 0,2}":                        `decimal comma`,
		start + "style:\n  palette:ocean\n  shape: circle": `4:10: .*space after`,
		start + "style: {gap:0.2}":                         `space after the colon`,
		start + "style:\n\tgap: 0":                         `4:1: this line is indented with a tab`,
		start + "style: {gap: 0\ncanvas: {}":               `3:8: this \{ is not closed`,
		start + "style:\n  gap:":                           `4:3: gap has no value`,
		start + "palette: ocean":                           `3:1: .*belongs under style`,
		start + "seed: glider":                             `3:1: "seed" is given twice; it is also on line 2`,
		start + "title: caf\xe9":                           `3:11: .*UTF-8`,
		start + "---\nversion: 1":                          `second document`,
		start + "title: &x [*x]":                           `refers to a value that contains it`,
		start + bomb:                                       `more than 200000 values`,
		start + "title: " + strings.Repeat("[", 99) + strings.Repeat("]", 99):     `nested`,
		start + "time: {from: 5, to: 4}":                                          `3:21: .*before it starts`,
		start + "time: {to: 9, speed: 1, length: 1s}":                             `any two`,
		start + "time: {length: 10}":                                              `its unit`,
		start + "time: {speed: 0}":                                                `above 0`,
		start + "time: {fps: 60}":                                                 `3:13: a GIF cannot play at 60 frames per second`,
		start + "canvas: {size: 0x0}":                                             `no area`,
		start + "canvas: {size: 9x9, cell: 2}":                                    `cannot both`,
		start + "canvas: {size: 99999x9}":                                         `too large`,
		start + "camera: {region: [0, 0, 0, 5]}":                                  `no area`,
		start + "music: {key: D doorian}":                                         `did you mean "dorian"`,
		start + "music: {meter: 4/3}":                                             `no meter 4/3`,
		start + "music: {tracks: [{range: [C5, C4]}]}":                            `runs downward`,
		start + "music: {tracks: [{range: [F#4, F#4]}]}":                          `no note from`,
		start + "music: {tracks: [{channel: 2}, {channel: 2, instrument: harp}]}": `share channel 2`,
		start + "canvas: {size: A44}":                                             `did you mean "a4"`,
		start + "canvas: {size: A4, margin: 20}":                                  `3:28: .*write 20mm`,
		start + "canvas: {size: A6, margin: 6cm}":                                 `no room`,
		start + "canvas: {size: 6x6m, dpi: 10}\noutputs: a.pdf":                   `5.08 m`,
		start + "canvas: {size: A0}\noutputs: a.mp4":                              `cannot have frames`,
		start + "camera: {fit: all, region: [0, 0, 5, 5]}":                        `cannot both`,
		start + "camera: {keys: [{generation: 5}, {generation: 5}]}":              `not later`,
		start + "style: {color_by: heat, trail: 4}":                               `cannot both`,
		start + "style: {pen_width: 1mm}":                                         `does nothing without style.pens`,
		start + "style: {background: '#00000080'}":                                `partly transparent`,
		start + "vary: {style.gap: [0, 0.5]}\noutputs: a.png":                     `would overwrite the output.*picture-\{style.gap\}`,
		start + "vary: {style.gap: [0, 7]}":                                       `3:23: "7" is too large`,
		start + "vary: {time.to: 1..999999}":                                      `more than 10000 variations`,
		start + "vary: {time.to: 1..2}\noutputs: a{time.too}.png":                 `did you mean "\{time.to\}"`,
		start + "outputs: [{file: a.gif, set: {outputs: b.gif}}]":                 `cannot be changed here`,
		"version: 1\nseed: {soup: {size: 1x1, lasts: 2}}":                         `none of 1000 soups`,
		"version: 1\nseed: {soup: {size: 4x5, symmetry: C4}}":                     `must be square`,
		"version: 1\nseed: {text: 生命}":                                            `cannot draw "生命"`,
		"version: 1\nseed: {image: gun.rle}":                                      `not a PNG`,
		"version: 1\nseed: {pattern: block, dither: true}":                        `does nothing without image`,
		start + "outputs: [a.bmp]":                                                `3:11: .*\.gif`,
		start + "outputs: [%04d.png]":                                             `in quotes`,
		start + "outputs: [a%04d.gif]":                                            `only pictures can be numbered`,
		start + "outputs: [../a.gif]":                                             `outside the output folder`,
		start + "outputs: [/tmp/a.gif]":                                           `outside the output folder`,
		start + "outputs: [link/new/a.gif]":                                       `outside the output folder`,
		start + "outputs: [a.gif, ./A.GIF]":                                       `would overwrite the output`,
		start + "outputs: [f%02d.png, f07.png]":                                   `would overwrite the output`,
		start + "outputs: [d.gif]":                                                `is a folder`,
		"version: 1\nseed: in.png\noutputs: in.png":                               `would overwrite the input`,
	} {
		if _, err := tryLoad(text); !mistake.Is(err) || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%.90q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestMistakesAreReportedTogetherInFileOrder(t *testing.T) {
	inFolder(t)
	_, err := tryLoad("version: 1\ntime:\n  fps: 60\nseed: acorn\nstyle:\n  palette: embre\n", "style.shap=circle")
	list, _ := errors.AsType[mistake.List](err)
	want := `s.yaml:3:8: a GIF cannot play at 60 frames per second
  3 |   fps: 60
    |        ^^ use 50 or less, or write s.mp4 instead

s.yaml:6:12: unknown palette "embre"
  6 |   palette: embre
    |            ^^^^^ did you mean "ember"?

--set: unknown key "shap"
    | style.shap=circle
    | ^^^^^^^^^^ did you mean "shape"?`
	if got := list.Report(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
