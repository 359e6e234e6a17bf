package palette_test

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/palette"
)

func faintRamp(p palette.Palette, trail int) palette.Ramp {
	return palette.Ramp{
		Colors: p.Colors, Background: p.Background, Span: 12, Curve: palette.Log,
		Trail: trail, TrailColors: p.TrailColors, Faint: true,
	}
}

// distances returns how far from the background the faintest living colour is, and the strongest of the trail.
func distances(r palette.Ramp) (living, dead float64) {
	table := Must(r.Table())
	shades := table.Shades()
	living = math.Inf(1)
	for age := range r.Span + 1 {
		living = min(living, Distance(shades[table.Index(age, 0)].Color, r.Background))
		for generations := 1; generations <= r.Trail; generations++ {
			dead = max(dead, Distance(shades[table.Index(age, generations)].Color, r.Background))
		}
	}
	return living, dead
}

func TestTheDeadNeverPassForTheLivingInABuiltInPalette(t *testing.T) {
	for _, p := range palette.All() {
		for _, trail := range []int{1, 3, 32, 1000} {
			for _, colors := range [][]color.NRGBA{p.TrailColors, nil} {
				ramp := faintRamp(p, trail)
				ramp.TrailColors = colors
				if living, dead := distances(ramp); living-dead < 0.12 || dead < 0.1 {
					t.Errorf("%s, trail %d: the living are %.3f away, and the dead %.3f", p.Name, trail, living, dead)
				}
			}
		}
	}
}

func TestTheDeadNeverPassForTheLivingInAnyColoursThatLeaveRoom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someColor := func() color.NRGBA {
		return color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255}
	}
	roomy := 0
	for i := range 100 {
		ramp := faintRamp(palette.Of(someColor(), someColor()), 1+random.IntN(40))
		ramp.Background = someColor()
		ramp.Span = 1 + random.IntN(100)
		if i%2 == 0 {
			ramp.TrailColors = nil
		}
		living, dead := distances(ramp)
		if living >= 0.16 {
			roomy++
		}
		if dead > max(living-0.12, 0.04) {
			t.Fatalf("%+v: the living are %.3f away, and the dead %.3f", ramp, living, dead)
		}
	}
	if roomy < 30 {
		t.Errorf("only %d ramps left room", roomy)
	}
}

func TestAFaintTrailFadesInSmallStepsAndLastsItsLength(t *testing.T) {
	for _, p := range palette.All() {
		table := Must(faintRamp(p, 32).Table())
		at := func(dead int) color.NRGBA { return table.Shades()[table.Index(0, dead)].Color }
		for dead := 1; dead <= 32; dead++ {
			fades := Distance(at(dead+1), p.Background) <= Distance(at(dead), p.Background)
			if at(dead) == p.Background || !fades || Apart(at(dead), at(dead+1)) > 16 {
				t.Errorf("%s: after %d generations, %v becomes %v", p.Name, dead, at(dead), at(dead+1))
			}
		}
	}
}

func TestAFaintTrailIsMostlyTransparentOnNoBackground(t *testing.T) {
	for _, p := range palette.All() {
		p.Background = color.NRGBA{}
		table := Must(faintRamp(p, 32).Table())
		for dead := 1; dead <= 32; dead++ {
			if alpha := table.Shades()[table.Index(3, dead)].Color.A; alpha == 0 || alpha > 64 {
				t.Errorf("%s: after %d generations, alpha is %d", p.Name, dead, alpha)
			}
		}
	}
}

func TestATrailRunsThroughItsOwnColoursToTheBackground(t *testing.T) {
	teal, navy, black := color.NRGBA{0, 128, 128, 255}, color.NRGBA{0, 0, 128, 255}, color.NRGBA{A: 255}
	ramp := palette.Ramp{
		Colors: palette.All()[0].Colors, Background: black, Span: 100,
		Trail: 60, TrailColors: []color.NRGBA{teal, navy},
	}
	table := Must(ramp.Table())
	for dead := 1; dead <= 61; dead++ {
		want := Along([]color.NRGBA{teal, navy, black}, float64(dead-1)/60)
		if got := table.Shades()[table.Index(dead, dead)].Color; Apart(got, want) > 1 {
			t.Errorf("after %d generations, got %v, want %v", dead, got, want)
		}
	}
}

func BenchmarkFaintTable(b *testing.B) {
	ramp := faintRamp(palette.All()[0], 32)
	for b.Loop() {
		Must(ramp.Table())
	}
}
