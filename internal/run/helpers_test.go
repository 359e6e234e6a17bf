package run_test

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// rendered is a folder of outputs.
type rendered struct {
	dir      string
	plan     *run.Job // the first
	plans    []*run.Job
	warnings []string
}

func plan(t testing.TB, text string, jobs int, sets ...string) (*rendered, error) {
	t.Helper()
	r := &rendered{dir: t.TempDir()}
	project, err := scene.Load(t.Context(), scene.Request{Source: "-", Stdin: strings.NewReader("version: 1\n" + text), OutDir: r.dir, Sets: sets})
	if err != nil {
		t.Fatal(err)
	}
	options := run.Options{}
	options.Engine.Jobs = jobs
	options.Warn = func(message string) { r.warnings = append(r.warnings, message) }
	return r, run.Each(t.Context(), project, options, func(_ context.Context, p *run.Job) error {
		r.plans = append(r.plans, p)
		r.plan = r.plans[0]
		return nil
	})
}

func renderOn(t testing.TB, jobs int, text string, sets ...string) *rendered {
	t.Helper()
	r, err := plan(t, text, jobs, sets...)
	for i := 0; i < len(r.plans) && err == nil; i++ {
		_, err = r.plans[i].Render(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func render(t testing.TB, text string, sets ...string) *rendered {
	t.Helper()
	return renderOn(t, 2, text, sets...)
}

func (r *rendered) path(name string) string  { return filepath.Join(r.dir, name) }
func (r *rendered) bytes(name string) []byte { return Must(os.ReadFile(r.path(name))) }
func (r *rendered) png(name string) image.Image {
	return Must(png.Decode(bytes.NewReader(r.bytes(name))))
}

// gif returns each frame as a viewer would show it, and the delays.
func (r *rendered) gif(name string) (frames []image.Image, delays []int) {
	decoded := Must(gif.DecodeAll(bytes.NewReader(r.bytes(name))))
	screen := image.NewNRGBA(image.Rect(0, 0, decoded.Config.Width, decoded.Config.Height))
	for i, frame := range decoded.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		frames = append(frames, &image.NRGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
		if decoded.Disposal[i] == gif.DisposalBackground {
			draw.Draw(screen, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	return frames, decoded.Delay
}

// samePicture fails if any pixel is further than tolerance levels from what want gives.
func samePicture(t *testing.T, what string, got image.Image, tolerance int, want func(x, y int) color.Color) {
	t.Helper()
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			if Apart(got.At(x, y), want(x, y)) > tolerance {
				t.Fatalf("%s: pixel %d, %d is %v, want %v", what, x, y, got.At(x, y), want(x, y))
			}
		}
	}
}
