package paint

import (
	"image"
	"image/color"
	"math"
	"math/big"
	"testing"

	"github.com/lifereel/lifereel/internal/field"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/palette"
)

var black, white = color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}

// twoCells returns a page of 4×4 cells of 20 pixels, on which cells 1, 1 and 2, 1 are white on black.
func twoCells(style Style) (*Book, Page) {
	style.Colors = Must(palette.Ramp{Colors: []color.NRGBA{white}, Background: black, Span: 1}.Table())
	area := image.Rect(0, 0, 80, 80)
	pose := Pose{X: big.NewRat(2, 1), Y: big.NewRat(2, 1), Scale: big.NewRat(20, 1)}
	view := NewView(Viewport{Box: area, Area: area}, pose)
	cells := field.NewBuilder(view.window)
	cells.Set(1, 1, field.Cell{})
	cells.Set(2, 1, field.Cell{})
	frames := []Frame{{Look: NewLook(style), View: view, Field: cells.Field()}}
	return NewBook(surface.Paper{Size: area.Max, Background: black}, frames, nil, false), Page{Frames: frames}
}

func TestCellsGiveAsMuchLightAsTheirShapesHaveArea(t *testing.T) {
	tests := []struct {
		name  string
		style Style
		share float64
	}{
		{"square", Style{}, 1},
		{"square with a gap", Style{Gap: 0.2}, 0.64},
		{"circle", Style{Shape: Circle}, math.Pi / 4},
		{"diamond", Style{Shape: Diamond}, 0.5},
		{"hexagon", Style{Shape: Hexagon}, 3 * math.Sqrt(3) / 8},
		{"blob", Style{Shape: Blob}, (1 + math.Pi/4) / 2},
	}
	for _, tt := range tests {
		book, page := twoCells(tt.style)
		picture := book.NewPainter().Draw(page)
		lit := 0.0
		for i := range 80 * 80 {
			lit += Linear(picture.At(i%80, i/80))[0]
		}
		if got := lit / (2 * 20 * 20); math.Abs(got-tt.share) > 0.02 {
			t.Errorf("%s fills %.3f of a cell, want %.3f", tt.name, got, tt.share)
		}
	}
}

func TestStillSquaresAreExactPaletteColours(t *testing.T) {
	book, page := twoCells(Style{})
	picture := book.NewPainter().Draw(page).(*image.Paletted)
	for i := range 80 * 80 {
		p := image.Pt(i%80, i/80)
		want := black
		if p.In(image.Rect(20, 20, 60, 40)) {
			want = white
		}
		if got := picture.At(p.X, p.Y); got != want {
			t.Fatalf("pixel %v is %v, want %v", p, got, want)
		}
	}
}

func TestAGlowFadesWithDistance(t *testing.T) {
	book, page := twoCells(Style{Glow: 1})
	picture := book.NewPainter().Draw(page)
	near, far := Apart(picture.At(40, 42), black), Apart(picture.At(40, 70), black)
	if near <= far {
		t.Errorf("the glow is %d near the cells and %d far from them", near, far)
	}
}

func TestVectorsHaveAShapeAtEachCell(t *testing.T) {
	_, page := twoCells(Style{Shape: Circle})
	shapes := Must(page.Layers())[0].Drawings[0].Shapes
	if len(shapes) != 2 || shapes[0].At != pt(30, 30) || shapes[1].At != pt(50, 30) {
		t.Errorf("shapes = %v, want one at 30, 30 and one at 50, 30", shapes)
	}
}

func TestBrightnessIsThatOfTheBlocksThatCellsCover(t *testing.T) {
	book, page := twoCells(Style{})
	got := book.Brightness(page)
	if got.Empty || got.Blocks[4][4] < 0.999 || got.Blocks[8][4] != 0 {
		t.Errorf("brightness = %v, want 1 under the cells and 0 below them", got)
	}
}
