package plan_test

import (
	"fmt"
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
)

func planOf(t *testing.T, keys string, options plan.Options) (*plan.Plan, error) {
	t.Helper()
	request := scene.Request{Source: "-", Stdin: strings.NewReader("version: 1\n" + keys), OutDir: t.TempDir()}
	return plan.New(t.Context(), Must(scene.Load(t.Context(), request)).First(), options)
}

func TestAnOpenEndFollowsFromPublishedFacts(t *testing.T) {
	for seed, want := range map[string]int64{"pulsar": 3, "pentadecathlon": 15, "gosper-gun": 30, "diehard": 131} {
		p := Must(planOf(t, "seed: "+seed, plan.Options{}))
		if got := p.Shots[0].Clock.Generations().Int64(); got != want || p.Frames != int(want) {
			t.Errorf("%s plays %d generations in %d frames, want %d", seed, got, p.Frames, want)
		}
	}
}

func TestOnlyALoopIsRunInBeforeItsSeed(t *testing.T) {
	loop := Must(planOf(t, "seed: blinker", plan.Options{}))
	plain := Must(planOf(t, "seed: blinker\ntime: {to: 9}", plan.Options{}))
	if first := loop.Shots[0].Pictures.Panels[0].Layers[0].First; first.Sign() >= 0 || first.Bit(0) != 0 {
		t.Errorf("a loop of period 2 starts at %v", first)
	}
	if first := plain.Shots[0].Pictures.Panels[0].Layers[0].First; first.Sign() != 0 {
		t.Errorf("a plain run starts at %v", first)
	}
}

func TestASheetOfPanelsHasASlotForEachGenerationOfEach(t *testing.T) {
	const keys = "panels: [{seed: glider}, {seed: blinker}]\nsheet: {generations: [0, 4, 8], blank: 8}\noutputs: a.png"
	var got []string
	var boxes []image.Rectangle
	for _, slot := range Must(planOf(t, keys, plan.Options{})).Shots[0].Pictures.Slots {
		got = append(got, fmt.Sprint(slot.Panel, slot.Generation, slot.Blank))
		if slices.ContainsFunc(boxes, slot.Viewport.Box.Overlaps) {
			t.Errorf("%v overlaps one of %v", slot.Viewport.Box, boxes)
		}
		boxes = append(boxes, slot.Viewport.Box)
	}
	want := []string{"0 0 false", "0 4 false", "0 8 true", "1 0 false", "1 4 false", "1 8 true"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAReductionShrinksThePictureAndDropsFrames(t *testing.T) {
	const keys = "seed: block\ntime: {to: 99, speed: 50}\ncanvas: {size: 400x200}"
	p := Must(planOf(t, keys, plan.Options{Reduction: plan.Reduction{FrameStride: 2, Shrink: 0.25}}))
	if size := p.Book.Size; size != image.Pt(100, 50) || p.Frames != 50 {
		t.Errorf("there are %d frames of %v", p.Frames, size)
	}
}

func TestAShipsMusicMovesWithIt(t *testing.T) {
	p := Must(planOf(t, "seed: glider\ntime: {to: 99}\noutputs: a.mid", plan.Options{}))
	shot := p.Shots[0]
	start, later := shot.Music.RegionsAt(shot.Clock.From)[0], shot.Music.RegionsAt(shot.Clock.To)[0]
	if moved := later.X.Int64() - start.X.Int64(); moved != 24 { // a cell in each four generations
		t.Errorf("the region went from %v to %v", start, later)
	}
}

func TestAMistakeFoundByRunningIsPlacedAtItsKey(t *testing.T) {
	for keys, wantLine := range map[string]int{
		"seed: diehard\ntime:\n  speed: 2\n  to: loop":            5,
		"seed: acorn\ncamera:\n  padding: 1\n  follow: true":      5,
		"seed: block\ntime:\n  speed: 10\n  length: 200000s":      5,
		"seed: block\ncanvas:\n  margin: 1\n  cell: 60000":        5,
		"seed: block\ntitle: x\noverlays: {legend: [a, b, c, d]}": 4,
	} {
		_, err := planOf(t, keys, plan.Options{})
		if err == nil || mistake.From(err).Line != wantLine {
			t.Errorf("%q: got %v, want a mistake on line %d", keys, err, wantLine)
		}
	}
}

func TestAPlotIsCountedDuringTheSurveyThatFramesTheRun(t *testing.T) {
	var stages []string
	progress := func(stage string, _, _ int) {
		if stage != replay.Analysing && !slices.Contains(stages, stage) {
			stages = append(stages, stage)
		}
	}
	Must(planOf(t, "seed: acorn\ntime: {to: 99}\noverlays: {plot: population}", plan.Options{Progress: progress}))
	if !slices.Equal(stages, []string{"measuring"}) {
		t.Errorf("the stages were %q", stages)
	}
}

func TestAPeakCurveGlidesByEqualFactors(t *testing.T) {
	if got := (plan.PeakCurve{1, 1. / 16}).At(big.NewRat(1, 2)); got != 0.25 {
		t.Errorf("half-way from 1 to 1/16 is %v", got)
	}
}
