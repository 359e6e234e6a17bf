package picture_test

import (
	"fmt"
	"sync"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// BenchmarkContour times a 1080p frame in relief, from its cells to its pixels. Land covers most of it.
func BenchmarkContour(b *testing.B) {
	const keys = `seed: {soup: {size: 192x108, density: 0.4, seed: 2}}
rule: Bloomerang
world: {size: 192x108}
time: {from: 200, to: 215, speed: 15, fps: 30}
canvas: {size: 1080p}
style: {shape: contour, relief: 0.5, %s}`
	looks := []struct{ name, keys string }{{"gradient", ""}, {"steps", "steps: 12"}, {"glow", "glow: 0.5"}}
	for _, look := range looks {
		b.Run(look.name, func(b *testing.B) { drawFilm(b, fmt.Sprintf(keys, look.keys)) })
	}
}

// BenchmarkFlat times 1080p frames of a young soup that fills them, in cells of 30 pixels and of 8.
func BenchmarkFlat(b *testing.B) {
	const keys = `seed: {soup: {size: %[1]v, density: 0.3, seed: 8}}
world: {size: %[1]v}
time: {to: 10, speed: 6, fps: 60}
canvas: {size: 1080p}
style: {%[2]s}
outputs: [f%%d.png]
`
	const camera = "camera: {keys: [{generation: 0, width: %d}, {generation: 10, width: %d}]}"
	effects := []struct {
		name, style string
		moving      bool
	}{
		{"glow", "glow: 0.5", false},
		{"tween", "tween: true", false},
		{"moving", "", true},
		{"all", "glow: 0.5, tween: true", true},
	}
	for _, width := range []int{64, 240} {
		world := fmt.Sprintf("%dx%d", width, width*9/16)
		for _, shape := range []string{"square", "circle", "blob"} {
			for _, effect := range effects {
				scene := fmt.Sprintf(keys, world, "shape: "+shape+", "+effect.style)
				if effect.moving {
					scene += fmt.Sprintf(camera, width, width*3/4)
				}
				b.Run(world+"/"+shape+"/"+effect.name, func(b *testing.B) { drawFilm(b, scene) })
			}
		}
	}
}

// drawFilm times the drawing of a scene's frames on two cores.
func drawFilm(b *testing.B, scene string) {
	const cores = 2
	p := planOf(b, scene)
	source := picture.NewPages([]*replay.Cursor{replay.NewCursor(p.Sources()[0], life.Options{})}, picture.Options{})
	var pages []paint.Page
	for frame := range p.Frames {
		pages = append(pages, Must(source.Page(b.Context(), picture.FrameCue(p, frame))))
	}
	for b.Loop() {
		var painters sync.WaitGroup
		for first := range cores {
			painters.Go(func() {
				painter := p.Book.NewPainter()
				for i := first; i < len(pages); i += cores {
					painter.Draw(pages[i])
				}
			})
		}
		painters.Wait()
	}
	frames := float64(b.N * len(pages))
	b.ReportMetric(b.Elapsed().Seconds()*1000/frames, "ms/frame")
	b.ReportMetric(frames/b.Elapsed().Seconds(), "frames/s")
}
