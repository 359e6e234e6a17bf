package run_test

import (
	"fmt"
	"math/big"
	"path/filepath"
	"testing"
	"time"

	"github.com/fogleman/gg"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

const fullHD = `
seed: {soup: {size: 240x135}}
world: {size: 240x135}
time: {to: 299, speed: 25}
canvas: {cell: 8}
style: {span: 32, curve: linear, trail: 0, gap: 0}
`

func benchmark(b *testing.B, text string, sets ...string) {
	for b.Loop() {
		render(b, text, sets...)
	}
}

func BenchmarkSquaresToPNG(b *testing.B) { benchmark(b, fullHD, "outputs=f%04d.png") }
func BenchmarkSquaresToGIF(b *testing.B) { benchmark(b, fullHD, "outputs=a.gif") }

// race reports how many times as long a peer takes as a render, on top of the render's own time.
func race(b *testing.B, peer func(), text string, sets ...string) {
	start := time.Now()
	peer()
	theirs := time.Since(start)
	benchmark(b, text, sets...)
	b.ReportMetric(theirs.Seconds(), "peer-s")
	b.ReportMetric(theirs.Seconds()/(b.Elapsed().Seconds()/float64(b.N)), "speed-up")
}

// The peer is the plain way to do it: a gg circle for each cell, and image/png.
func BenchmarkCirclesToPNG(b *testing.B) {
	const frames = 100
	dir := b.TempDir()
	job := Must(plan(b, fullHD, 1)).job
	source := job.Shots[0].Lead().Source
	colors := job.Shots[0].Pictures.Panels[0].Layers[0].Look(job.Shots[0].Clock.Frame(0)).Colors
	universe := Must(life.NewUniverse(source.Rule, source.Seed, life.Options{}))
	ages := life.NewAges(0)
	shades := colors.Shades()
	world, _ := source.Rule.World().Bounds()
	race(b, func() {
		canvas := gg.NewContext(1920, 1080)
		for frame := range frames {
			ages.Observe(universe.Snapshot(), world.Window(0))
			canvas.SetColor(shades[0].Color)
			canvas.Clear()
			for cell := range ages.Cells(world.Window(0)) {
				canvas.SetColor(shades[colors.Index(cell.Age, 0)].Color)
				canvas.DrawCircle(float64(8*cell.X+4), float64(8*cell.Y+4), 3.6)
				canvas.Fill()
			}
			Must(0, canvas.SavePNG(filepath.Join(dir, fmt.Sprint(frame, ".png"))))
			Must(0, universe.Advance(b.Context(), big.NewInt(1)))
		}
	}, fullHD, "outputs=f%04d.png", "style={shape: circle, gap: 0.1}", fmt.Sprint("time.to=", frames-1))
}

// The film is 5 s of 1080p at 60 frames a second. The peer is ffmpeg alone, reading the same frames from a file in the
// encoder's own colours.
func BenchmarkFilm(b *testing.B) {
	const film = `seed: {soup: {size: 64x36, density: 0.3, seed: 8}}
world: {size: 64x36}
time: {length: 5s, speed: 6, fps: 60}
canvas: {size: 1080p}
style: {palette: ocean, shape: circle, gap: 0.2, trail: 4, tween: true, glow: 0.5}`
	frames := render(b, film, "outputs=f%04d.png")
	raw := frames.path("raw.y4m")
	Tool(b, "ffmpeg", "-framerate", "60", "-i", frames.path("f%04d.png"),
		"-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", raw)
	encode := func() {
		Tool(b, "ffmpeg", "-y", "-i", raw, "-c:v", "libx264", "-preset", "veryfast", "-crf", "16", frames.path("a.mp4"))
	}
	for _, output := range []string{"a.mp4", "f%04d.png"} {
		b.Run(filepath.Ext(output)[1:], func(b *testing.B) { race(b, encode, film, "outputs="+output) })
	}
}

// The peer is the same render without its overlays, so a speed-up of 0.5 means twice as long.
func BenchmarkCaptionAndPlot(b *testing.B) {
	const overlays = `overlays:
  - {text: "Generation {generation}, population {population}"}
  - {plot: population, place: bottom-right}`
	for _, output := range []string{"f%04d.png", "a.gif"} {
		b.Run(filepath.Ext(output)[1:], func(b *testing.B) {
			sets := []string{"canvas.size=1080p", "outputs=" + output}
			render(b, fullHD, sets...) // so that the peer does not start cold
			race(b, func() { render(b, fullHD, sets...) }, fullHD+overlays, sets...)
		})
	}
}
