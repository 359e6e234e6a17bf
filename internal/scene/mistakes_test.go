package scene_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
)

func TestMistakesSayWhereWhatAndWhatToDo(t *testing.T) {
	inFolder(t,
		"bad.rle", "x = 1, y = 1\n2o?!",
		"odd.rle", "x = 1, y = 1, rule = HihgLife\no!",
		"gun.rle", "o!",
		"in.png", "o!",
		"d.gif/x", "")
	Must(0, os.Symlink(t.TempDir(), "link"))
	const start = "version: 1\nseed: block\n"
	bomb := "a: &a [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for c := 'b'; c < 'l'; c++ {
		bomb += fmt.Sprintf("%c: &%[1]c [%s]\n", c, strings.Repeat("*"+string(c-1)+", ", 9))
	}
	for _, tt := range []struct{ text, want string }{
		{"", `s.yaml:1:1: version is missing.*\n.*seed is missing`},
		{"version: 3\nseed: block", `1:10: .*version 1.*newer`},
		{"version: 1\nsede: block", `^s.yaml:2:1: unknown key "sede"; did you mean "seed"\?$`},
		{"version: 1\nseed: acron", `2:7: unknown pattern "acron"; did you mean "acorn"`},
		{"version: 1\nseed: gnu.rle", `2:7: there is no file "gnu.rle"; did you mean "gun.rle"`},
		{"version: 1\nseed: bad.rle", `^bad.rle:2:3: '\?' has no meaning`},
		{"version: 1\nseed: odd.rle", `^odd.rle:1:22: unknown rule "HihgLife".*"HighLife"`},
		{"version: 1\nseed: {file: d.gif}", `not a file`},
		{"version: 1\nseed: bo$2bo!", `use \{cells:`},
		{"version: 1\nseed: {at: [0, 0]}", `no cells`},
		{"version: 1\nseed: {soup: {size: 99999x99999}}", `too large`},
		{"version: 1\nseed: {pattern: block, cells: o!}", `cannot both be given`},
		{start + "world: {size: 1x1}", `2:7: .*does not fit the 1x1 torus`},
		{start + "style: {palette: embre}", `3:18: unknown palette "embre"; did you mean "ember"`},
		{start + "style:\n  background: #ff8800", `4:15: YAML reads #ff8800 as the start of a comment.*"#ff8800"`},
		{start + "style:\n  palette:\n  - #f80", `5:5: YAML reads #f80`},
		{
			start + "style: {palette: [#f80,#08f], gap: 7}",
			`3:19: YAML reads #f80.*\n.*3:24: YAML reads #08f.*\n.*3:36: "7" is too large`,
		},
		{start + "style:\n  background: “#ff8800”", `curly quotes`},
		{start + "style:\n  gap: 0,2", `4:8: .*comma in a number`},
		{start + "style: {gap: 0,2}", `decimal comma`},
		{start + "style:\n  palette:ocean\n  shape: circle", `4:10: .*space after`},
		{start + "style: {gap:0.2}", `space after the colon`},
		{start + "style:\n\tgap: 0", `4:1: this line is indented with a tab`},
		{start + "style: {gap: 0\ncanvas: {}", `3:8: this \{ is not closed`},
		{start + "style:\n  gap:", `4:3: gap has no value`},
		{start + "palette: ocean", `3:1: .*belongs under style`},
		{start + "seed: glider", `3:1: "seed" is given twice; it is also on line 2`},
		{start + "title: caf\xe9", `3:11: .*UTF-8`},
		{start + "---\nversion: 1", `second document`},
		{start + "title: &x [*x]", `refers to a value that contains it`},
		{start + bomb, `more than 200000 values`},
		{start + "title: " + strings.Repeat("[", 99) + strings.Repeat("]", 99), `nested`},
		{start + "time: {from: 5, to: 4}", `3:21: .*before it starts`},
		{start + "time: {to: 9, speed: 1, length: 1s}", `any two`},
		{start + "time: {length: 10}", `its unit`},
		{start + "time: {speed: 0}", `above 0`},
		{start + "time: {fps: 60}", `3:13: a GIF cannot play at 60 frames per second`},
		{start + "canvas: {size: 0x0}", `no area`},
		{start + "canvas: {size: 9x9, cell: 2}", `cannot both`},
		{start + "canvas: {size: 99999x9}", `too large`},
		{start + "camera: {region: [0, 0, 0, 5]}", `no area`},
		{start + "music: {key: D doorian}", `did you mean "dorian"`},
		{start + "music: {meter: 4/3}", `no meter 4/3`},
		{start + "music: {tracks: [{range: [C5, C4]}]}", `runs downward`},
		{start + "music: {tracks: [{range: [F#4, F#4]}]}", `no note from`},
		{start + "music: {tracks: [{channel: 2}, {channel: 2, instrument: harp}]}", `share channel 2`},
		{start + "canvas: {size: A44}", `did you mean "a4"`},
		{start + "canvas: {size: A4, margin: 20}", `3:28: .*write 20mm`},
		{start + "canvas: {size: A6, margin: 6cm}", `no room`},
		{start + "canvas: {size: 6x6m, dpi: 10}\noutputs: a.pdf", `5.08 m`},
		{start + "canvas: {size: A0}\noutputs: a.mp4", `cannot have frames`},
		{start + "camera: {fit: all, region: [0, 0, 5, 5]}", `cannot both`},
		{start + "camera: {keys: [{generation: 5}, {generation: 5}]}", `not later`},
		{start + "style: {color_by: heat, trail: 4}", `cannot both`},
		{start + "style: {pen_width: 1mm}", `does nothing without style.pens`},
		{start + "style: {background: '#00000080'}", `partly transparent`},
		{start + "vary: {style.gap: [0, 0.5]}\noutputs: a.gif", `would overwrite the output.*picture-\{style.gap\}`},
		{start + "vary: {style.gap: [0, 7]}", `3:23: "7" is too large`},
		{start + "vary: {time.to: 1..999999}", `more than 10000 variations`},
		{start + "vary: {time.to: 1..2}\noutputs: a{time.too}.png", `did you mean "\{time.to\}"`},
		{start + "outputs: [{file: a.gif, set: {outputs: b.gif}}]", `cannot be changed here`},
		{"version: 1\nseed: {soup: {size: 1x1, lasts: 2}}", `none of 1000 soups`},
		{"version: 1\nseed: {soup: {size: 4x5, symmetry: C4}}", `must be square`},
		{"version: 1\nseed: {text: 生命}", `cannot draw "生命"`},
		{"version: 1\nseed: {image: gun.rle}", `not a PNG`},
		{"version: 1\nseed: {pattern: block, dither: true}", `does nothing without image`},
		{start + "outputs: [a.bmp]", `3:11: .*\.gif`},
		{start + "outputs: [%04d.png]", `in quotes`},
		{start + "outputs: [a%04d.gif]", `only pictures can be numbered`},
		{start + "outputs: [../a.gif]", `outside the output folder`},
		{start + "outputs: [/tmp/a.gif]", `outside the output folder`},
		{start + "outputs: [link/new/a.gif]", `outside the output folder`},
		{start + "outputs: [a.gif, ./A.GIF]", `would overwrite the output`},
		{start + "outputs: [f%02d.png, f07.png]", `would overwrite the output`},
		{start + "outputs: [d.gif]", `is a folder`},
		{"version: 1\nseed: in.png\noutputs: in.png", `would overwrite the input`},
	} {
		_, err := tryLoad(tt.text)
		if !mistake.Is(err) || !regexp.MustCompile(tt.want).MatchString(err.Error()) {
			t.Errorf("%.90q:\n got %v\nwant %s", tt.text, err, tt.want)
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
