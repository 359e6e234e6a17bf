package scene_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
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

// seedOf returns the first generation of a scene.
func seedOf(t *testing.T, text string) life.Snapshot {
	t.Helper()
	return load(t, text).FirstLayer().Source.Seed
}

func TestPartsAreAddedFlippedTurnedAndPlaced(t *testing.T) {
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
		Same(t, text, seedOf(t, "seed: "+text), want)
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
		"seed: odd.rle\nrule: seeds":                     "B2/S",
	} {
		if got := load(t, text).FirstLayer().Source.Rule.String(); got != want {
			t.Errorf("%q runs %s, want %s", text, got, want)
		}
	}
}

func TestWeightsAreWrittenInHexadecimalWithASignBit(t *testing.T) {
	inFolder(t)
	for _, tt := range []struct{ rule, want string }{
		{
			"{weights: [[1, 2, 1], [-1, 0, 1], [0, 0, 0]], birth: [2, 4..5], survival: []}",
			"R1,C0,S,B2,4-5,NW121901000",
		},
		{
			"{weights: [[9, 0, 0], [0, 0, 0], [0, 0, -5]], birth: 9, survival: 4}",
			"R1,C0,S4,B9,NW090000000000000085",
		},
	} {
		if got := load(t, "seed: block\nrule: "+tt.rule).FirstLayer().Source.Rule.String(); got != tt.want {
			t.Errorf("%s runs %s, want %s", tt.rule, got, tt.want)
		}
	}
}

func TestDefaults(t *testing.T) {
	inFolder(t)
	s := load(t, "seed: block\nmusic:")
	ember, _ := palette.Named("ember")
	style := s.FirstLayer().Style
	r := style.Colors.Ramp()
	if r.Colors[0] != ember.Colors[0] || r.Span != 12 || r.Curve != palette.Log || r.Trail != 3 || style.Gap != 0.1 {
		t.Errorf("the style is %+v, %+v", style, r)
	}
	got := fmt.Sprint(s.Shots[0].Music.Key, s.Shots[0].Music.Meter, " ", s.Outputs[0].Path, " ", s.Outputs[1].Path)
	for _, track := range s.Shots[0].Music.Tracks {
		got += fmt.Sprintf(", %s %v-%v %d %v", track.Name, track.Low, track.High, track.Voices, track.Instrument)
	}
	const want = "C major pentatonic {4 4} s.gif s.mid, births C4-C6 2 vibraphone, deaths C2-B3 1 acoustic bass"
	if got != want {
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
	r := s.FirstLayer().Style.Colors.Ramp()
	if r.Span != 7 || r.Trail != 1 || len(r.Colors) != 1 || r.Background.B != 0x33 {
		t.Errorf("the ramp is %+v", r)
	}
	if bass := s.Shots[0].Music.Tracks[1]; bass.Low != 28 || bass.Voices != 3 || s.Canvas.Cell != 4 {
		t.Errorf("the bass is %+v and the canvas %+v", bass, s.Canvas)
	}
	s = load(t, "seed: {pattern: block, at: [9, 9]}", `seed={cells: "o!"}`, "music.tracks.deaths.voices=all")
	Same(t, "replaced seed", s.FirstLayer().Source.Seed, Draw("o"))
	if s.Shots[0].Music.Tracks[1].Voices != 0 {
		t.Error("the default track was not changed")
	}
}

func TestScenesAsPeopleSaveThem(t *testing.T) {
	inFolder(t)
	const clean = "version: 1\ntitle: \"𝄞 #123\"\nseed: glider\n" +
		"style:\n  palette: [\"#ff8800\"]\ncanvas: {size: 30x20}\n"
	const asJSON = "{\n\t" + `"version": 1, "title": "\ud834\udd1e #123", "seed": "glider",` +
		"\n\t" + `"style": {"palette": ["#ff8800"]}, "canvas": {"size": "30x20"}}`
	capitals := strings.NewReplacer("seed: glider", "Seed: GLIDER", "30x20", "30X20", "ff88", "FF88")
	summary := func(text string) string {
		s, err := tryLoad(text)
		if err != nil {
			return err.Error()
		}
		layer := s.FirstLayer()
		return fmt.Sprint(s.Title, layer.Source.Seed.Bounds(), layer.Style.Colors.Ramp(), s.Canvas.Size)
	}
	for name, text := range map[string]string{
		"BOM and CRLF":            "\ufeff" + strings.ReplaceAll(clean, "\n", "  \r\n"),
		"CR":                      strings.ReplaceAll(clean, "\n", "\r"),
		"indented":                "    " + strings.ReplaceAll(clean, "\n", "\n    "),
		"hard blanks":             strings.ReplaceAll(clean, "  ", "\u00a0\u00a0"),
		"capitals":                capitals.Replace(clean),
		"a comment like a colour": strings.Replace(clean, "style:", "style: #fade", 1),
		"commas in a colour":      strings.Replace(clean, `"#ff8800"`, "rgb(255, 136, 0)", 1),
		"Markdown fence":          "```yaml\n" + clean + "```\n",
		"document marks":          "---\n" + clean + "---\n",
		"anchors":                 "<<: {version: 1, seed: block}\n" + strings.Replace(clean, "version: 1\n", "", 1),
		"JSON":                    asJSON,
	} {
		if got, want := summary(text), summary(clean); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
