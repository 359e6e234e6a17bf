package run_test

import (
	"bytes"
	"image/color"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

const tower = `seed: glider
time: {to: 11, speed: 4}
canvas: {size: 120x160}
style: {solid: history, color_by: born, palette: [red, blue], background: white}
`

func TestAHistoryHasItsNewestGenerationOnTop(t *testing.T) {
	picture := render(t, tower+"outputs: a.png", "camera.tilt=85").png("a.png")
	var reds, blues []int
	for i := range 120 * 160 {
		switch c := color.NRGBAModel.Convert(picture.At(i%120, i/120)).(color.NRGBA); {
		case c.R/3 > c.B:
			reds = append(reds, i/120)
		case c.B/3 > c.R:
			blues = append(blues, i/120)
		}
	}
	if len(reds) == 0 || len(blues) == 0 || blues[len(blues)-1] > reds[0]+10 {
		t.Errorf("%d red pixels should lie below %d blue ones", len(reds), len(blues))
	}
}

func TestATurntableComesRoundToItsStart(t *testing.T) {
	held := strings.Replace(tower, "to: 11, speed: 4", "generation: 11, length: 2s, fps: 4", 1)
	r := render(t, held+"animate: {camera.turn: {0s: 0, 1s: 360}}\noutputs: '%04d.png'")
	samePicture(t, "a whole turn", r.frame(4), 2, r.frame(0).At)
	if bytes.Equal(r.bytes("0000.png"), r.bytes("0001.png")) {
		t.Error("a quarter turn changes nothing")
	}
}

func TestShotsThatContinueBuildOneTower(t *testing.T) {
	whole := render(t, tower+"outputs: [a.png, a.stl]")
	parts := render(t, tower+"shots: [{time.to: 5}, {continue: true, time.to: 11}]\noutputs: [a.png, a.stl]")
	samePicture(t, "the second shot", parts.png("a.png"), 0, whole.png("a.png").At)
	if !bytes.Equal(parts.bytes("a.stl"), whole.bytes("a.stl")) {
		t.Error("the models differ")
	}
}

func TestAVectorFileHasTheSolidBeneathItsOverlays(t *testing.T) {
	svg := string(render(t, tower+"overlays: [{text: Tower, place: top}]\noutputs: a.svg").bytes("a.svg"))
	if picture := strings.Index(svg, "<image"); picture < 0 || picture > strings.LastIndex(svg, "Tower") {
		t.Error("there should be a picture, and then the text")
	}
}

func TestEveryColouringWorksOnEverySolid(t *testing.T) {
	Heavy(t)
	for _, form := range []string{"history", "height"} {
		for i, by := range []string{"age", "state", "neighbors", "fate", "heat", "born", "origin"} {
			shape := []string{"square", "circle", "contour"}[i%3]
			picture := render(t, tower+"outputs: a.png", "style.solid="+form, "style.color_by="+by,
				"style.shape="+shape).
				png("a.png")
			coloured := 0
			for i := range 120 * 160 {
				if r, g, b, _ := picture.At(i%120, i/120).RGBA(); max(r, b) > g+0x2000 {
					coloured++
				}
			}
			if coloured < 300 {
				t.Errorf("a %s of %s by %s has %d coloured pixels", form, shape, by, coloured)
			}
		}
	}
}

func BenchmarkSolid(b *testing.B) {
	const soup = "canvas: {size: 1080p}\nstyle: {solid: history, color_by: born}\noutputs: a.png\n"
	b.Run("50,000 cubes", func(b *testing.B) {
		benchmark(b, soup+"seed: {soup: {size: 100x100}}\nworld: {size: 100x100}\ntime: {to: 22}")
	})
	b.Run("5,000,000 cubes", func(b *testing.B) {
		benchmark(b, soup+"seed: {soup: {size: 512x512}}\nworld: {size: 512x512}\ntime: {to: 175}")
	})
}
