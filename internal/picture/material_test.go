package picture_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/plan"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// drawer returns a function that draws any frame of a plan. A picture is valid until the next.
func drawer(t *testing.T, p *plan.Plan) func(frame int) image.Image {
	var runs []*replay.Cursor
	for _, source := range p.Sources() {
		runs = append(runs, replay.NewCursor(source, life.Options{}))
	}
	pages, painter := picture.NewPages(runs, picture.Options{}), p.Book.NewPainter()
	return func(frame int) image.Image {
		return painter.Draw(Must(pages.Page(t.Context(), picture.FrameCue(p, frame))))
	}
}

func colorAt(drawn image.Image, x, y int) color.NRGBA {
	return color.NRGBAModel.Convert(drawn.At(x, y)).(color.NRGBA)
}

// meanLight returns the mean luminance of an area.
func meanLight(drawn image.Image, area image.Rectangle) (mean float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			mean += float64(light.Of(colorAt(drawn, x, y)).Luminance()) / float64(area.Dx()*area.Dy())
		}
	}
	return mean
}

func TestACellsAreaFollowsItsLevel(t *testing.T) {
	const keys = `seed: {cells: "3o!"}
time: {to: 3, speed: 10, fps: 20}
camera: {region: [-1, -1, 3, 3]}
canvas: {cell: 40}
style: {palette: white, background: black, trail: 0, gap: 0, size_by: age, span: 3, curve: linear, shape: %s, %s}`
	for shape, whole := range map[string]float64{"square": 1, "circle": math.Pi / 4, "diamond": 0.5} {
		for _, more := range []string{"", "tween: true", "color_by: neighbors, "} {
			want := [2]float64{whole / 4, whole} // a blinker's end is newborn, and its middle as old as the span
			if more == "color_by: neighbors, " { // which takes the span and the curve, so ages go by their defaults
				want = [2]float64{whole * math.Log(2) / math.Log(14), whole * math.Log(5) / math.Log(14)}
			}
			p := planOf(t, fmt.Sprintf(keys, shape, more))
			drawn := drawer(t, p)(6) // the start of generation 3
			for row := range want {
				if got := meanLight(drawn, image.Rect(40, 40*row, 80, 40*row+40)); math.Abs(got-want[row]) > 0.02 {
					t.Errorf("%s, %s: the cell in row %d covers %.3f, want %.3f", shape, more, row, got, want[row])
				}
			}
		}
	}
}

func TestALayerReadsTheLevelsOfItsColoursAndSizesOnce(t *testing.T) {
	for sizeBy, want := range map[string]int{"heat": 1, "born": 2} {
		p := planOf(t, "seed: acorn\ntime: {to: 9}\nstyle: {color_by: heat, size_by: "+sizeBy+"}")
		if got := len(p.Shots[0].Pictures.Panels[0].Layers[0].Levels); got != want {
			t.Errorf("with size_by: %s it reads %d fields, want %d", sizeBy, got, want)
		}
	}
}
