package paint

import (
	"bytes"
	"image"
	"image/color"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/lifereel/lifereel/internal/field"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/palette"
)

// someCells returns a page of live and fading cells, of which those at its edges are cut off.
func someCells(random *rand.Rand, style Style, pitch *big.Rat) (*Book, Page) {
	colors := []color.NRGBA{white, {200, 30, 90, 255}}
	style.Colors = Must(palette.Ramp{Colors: colors, Background: color.NRGBA{9, 9, 30, 255}, Span: 5, Trail: 4}.Table())
	style.Gap = []float64{0, 0.1, 0.35}[random.IntN(3)]
	area := image.Rect(0, 0, 60+random.IntN(500), 60+random.IntN(90))
	pose := Pose{X: big.NewRat(int64(random.IntN(99)), 7), Y: big.NewRat(int64(random.IntN(99)), 7), Scale: pitch}
	view := NewView(Viewport{Box: area, Area: area}, pose)
	cells := field.NewBuilder(view.window)
	for i := range view.window.Width * view.window.Height {
		if y := i / view.window.Width; y%5 != 3 && random.IntN(2) == 0 {
			cell := field.Cell{Level: uint16(random.IntN(6)), Dead: uint16(random.IntN(2) * random.IntN(6))}
			cells.Set(i%view.window.Width, y, cell)
		}
	}
	frames := []Frame{{Look: NewLook(style), View: view, Field: cells.Field()}}
	paper := surface.Paper{Size: area.Max, Background: style.Colors.Ramp().Background}
	return NewBook(paper, frames, nil, false), Page{Frames: frames}
}

func TestRunsAreThePixelsThatWouldBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		book, page := someCells(random, Style{}, big.NewRat(int64(18+random.IntN(40)), 3))
		runs, pixels := book.NewPainter().DrawRuns(page), book.NewPainter().Draw(page)
		if runs == nil || runs.Bounds() != pixels.Bounds() {
			t.Fatalf("there are no runs of %v", pixels.Bounds())
		}
		for i := range book.Size.X * book.Size.Y {
			if x, y := i%book.Size.X, i/book.Size.X; runs.At(x, y) != pixels.At(x, y) {
				t.Fatalf("the pixel at %d, %d of %v differs", x, y, book.Size)
			}
		}
	}
}

func TestTilesAreThePixelsThatWouldBeBlended(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	tiled := 0
	for range 100 {
		shape := []Shape{Circle, Rounded, Diamond, Hexagon}[random.IntN(4)]
		book, page := someCells(random, Style{Shape: shape}, big.NewRat(int64(3+random.IntN(20)), 1))
		painter := book.NewPainter()
		drawn := painter.Draw(page).(*image.NRGBA)
		if painter.frame.isTiled() {
			tiled++
		}
		blended := image.NewNRGBA(drawn.Rect)
		painter.drawSmooth(blended, new(surface.Stamper))
		if !bytes.Equal(drawn.Pix, blended.Pix) {
			t.Fatalf("shape %d differs at %v pixels a cell", shape, page.Frames[0].View.pitch)
		}
	}
	if tiled < 50 {
		t.Errorf("only %d pages were tiled", tiled)
	}
}

func TestStampsAreAboutThePixelsThatWouldBeBlended(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		style := Style{Shape: []Shape{Square, Circle, Rounded}[random.IntN(3)], Glow: 0.5}
		book, page := someCells(random, style, big.NewRat(int64(30+random.IntN(200)), 7))
		page.Frames[0].View.Moving = random.IntN(2) == 0
		painter := book.NewPainter()
		stamped := painter.Draw(page).(*image.NRGBA)
		blended := image.NewNRGBA(stamped.Rect)
		stamper := new(surface.Stamper)
		painter.gather(blended.Rect, stamper)
		for number := 0; number*bandRows < blended.Rect.Dy(); number++ {
			band := image.Rect(0, number*bandRows, book.Size.X, (number+1)*bandRows)
			painter.band.cover(band.Intersect(blended.Rect))
			painter.drawBand(blended, painter.dabs[number], stamper)
		}
		if apart := furthest(stamped, blended); apart > 8 {
			t.Fatalf("shape %d is off by %d at %v pixels a cell", style.Shape, apart, page.Frames[0].View.pitch)
		}
	}
}
