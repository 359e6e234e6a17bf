package picture_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
)

func planOf(t testing.TB, keys string) *plan.Plan {
	t.Helper()
	request := scene.Request{Source: "-", Stdin: strings.NewReader("version: 1\n" + keys), OutDir: t.TempDir()}
	return Must(plan.New(t.Context(), Must(scene.Load(t.Context(), request)).First(), plan.Options{}))
}

func TestFramesThatLookAlikeShareACue(t *testing.T) {
	const keys = "seed: blinker\ntime: {to: 1, speed: 1, fps: 3}\n"
	all := func(output.Span) bool { return true }
	notFrame1 := func(frames output.Span) bool { return frames.Length() > 0 && frames.First != 1 }
	tests := []struct {
		name, style string
		wanted      func(output.Span) bool
		want        string // each cue's generation and frames
	}{
		{"held generations, and then the still", "", all, "0{0 3} 1{3 6} 1{0 0}"},
		{"some frames only", "", notFrame1, "0{0 1} 0{2 3} 1{3 6}"},
		{"a tween", "style: {tween: true}", notFrame1, "0{0 1} 0{2 3} 1{3 4} 1{4 5} 1{5 6}"},
	}
	for _, tt := range tests {
		var got []string
		for cue := range picture.Cues(planOf(t, keys+tt.style), tt.wanted) {
			got = append(got, fmt.Sprintf("%v%v", cue.Generation, cue.Frames))
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s: got %v, want %s", tt.name, got, tt.want)
		}
	}
}

func TestPagesInAnyOrderShowWhatTheNaiveStepperGives(t *testing.T) {
	p := planOf(t, `seed: r-pentomino
time: {to: 60}
camera: {region: [-20, -20, 40, 40]}
canvas: {cell: 1}
style: {palette: white, background: black, trail: 0}`)
	source := p.Shots[0].Lead().Source
	history := Life().Run(CellsOf(source.Seed), 60)
	pages := picture.NewPages([]*replay.Cursor{replay.NewCursor(source, life.Options{})}, picture.Options{})
	painter := p.Book.NewPainter()
	for _, frame := range []int{60, 0, 31, 30, 32} {
		drawn := painter.Draw(Must(pages.Page(t.Context(), picture.FrameCue(p, frame))))
		for i := range 40 * 40 {
			red, _, _, _ := drawn.At(i%40, i/40).RGBA()
			if cell := image.Pt(i%40-20, i/40-20); (red > 0) != (history[frame][cell] > 0) {
				t.Fatalf("frame %d is wrong at %v", frame, cell)
			}
		}
	}
}

func TestAReviewWarnsOfFastFlashingOnly(t *testing.T) {
	var dark, bright paint.Brightness
	for y := range bright.Blocks {
		copy(bright.Blocks[y][:], slices.Repeat([]float32{0.5}, paint.Blocks))
	}
	for framesHeld, flashes := range map[int]bool{2: true, 12: false} {
		p := planOf(t, "seed: block\ntime: {to: 47, speed: 24}")
		review := picture.NewReview(p)
		for i := range p.Frames / framesHeld {
			review.See([]*paint.Brightness{&dark, &bright}[i%2], framesHeld)
		}
		if warnings := review.Warnings(t.Context(), life.Options{}, nil); (len(warnings) > 0) != flashes {
			t.Errorf("%d changes a second gave %q", 24/framesHeld, warnings)
		}
	}
}

func TestAReviewSaysWhenAnEmptyPicturesPatternDied(t *testing.T) {
	review := picture.NewReview(planOf(t, "seed: diehard\ntime: {generation: 200}\noutputs: a.png"))
	review.See(&paint.Brightness{Empty: true}, 0)
	warnings := review.Warnings(t.Context(), life.Options{}, nil)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "dies at generation 130") {
		t.Errorf("got %q", warnings)
	}
}
