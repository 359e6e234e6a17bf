package run_test

import (
	"bytes"
	"context"
	"fmt"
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

// rendered is a folder of outputs, with the jobs that make them.
type rendered struct {
	dir      string
	jobs     []*run.Job
	job      *run.Job // the first of them
	warnings []string
}

// requestFor returns a request for a scene, which is given without its version.
func requestFor(text, dir string, sets ...string) scene.Request {
	return scene.Request{Source: "-", Stdin: strings.NewReader("version: 1\n" + text), OutDir: dir, Sets: sets}
}

// plan makes a scene's jobs, and writes nothing.
func plan(t testing.TB, text string, cores int, sets ...string) (*rendered, error) {
	t.Helper()
	r := &rendered{dir: t.TempDir()}
	project, err := scene.Load(t.Context(), requestFor(text, r.dir, sets...))
	if err != nil {
		t.Fatal(err)
	}
	options := run.Options{}
	options.Engine.Jobs = cores
	options.Warn = func(message string) { r.warnings = append(r.warnings, message) }
	return r, run.Each(t.Context(), project, options, func(_ context.Context, job *run.Job) error {
		r.jobs = append(r.jobs, job)
		r.job = r.jobs[0]
		return nil
	})
}

func renderOn(t testing.TB, cores int, text string, sets ...string) *rendered {
	t.Helper()
	r, err := plan(t, text, cores, sets...)
	if err != nil {
		t.Fatal(err)
	}
	for _, job := range r.jobs {
		if _, err := job.Render(t.Context()); err != nil {
			t.Fatal(err)
		}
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

// frame returns one picture of the sequence %04d.png.
func (r *rendered) frame(number int) image.Image { return r.png(fmt.Sprintf("%04d.png", number)) }

// seed returns the cells that the first job starts from.
func (r *rendered) seed() Cells { return CellsOf(r.job.Shots[0].Lead().Source.Seed) }

func (r *rendered) fileCount() int { return len(Must(os.ReadDir(r.dir))) }

// errorSays reports whether there is an error, and it has some words.
func errorSays(err error, words string) bool {
	return err != nil && strings.Contains(err.Error(), words)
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
