package render_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"math/big"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
	"github.com/lifereel/lifereel/palette"
	"github.com/lifereel/lifereel/render"
)

var black, white = color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}

func plain(ink, background color.NRGBA) *palette.Table {
	return Must(palette.Ramp{Colors: []color.NRGBA{ink}, Background: background, Span: 1}.Table())
}

func picture(style render.Style, canvas image.Point, region life.Rect, cells life.Snapshot) image.Image {
	return Must(render.NewPicture(canvas, region, style)).Draw(cells, nil)
}

// sketch writes black pixels as ".", white ones as "#" and any other as "?", with "/" after each row.
func sketch(img image.Image) (text string) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			switch Apart(img.At(x, y), black) {
			case 0:
				text += "."
			case 255:
				text += "#"
			default:
				text += "?"
			}
		}
		text += "/"
	}
	return text
}

func TestSquaresSnapToPixels(t *testing.T) {
	cells := Draw("o.o/.o.").Snapshot()
	tests := []struct {
		name   string
		canvas image.Point
		region life.Rect
		gap    float64
		want   string
	}{
		{
			"centred, with nothing outside the region", image.Pt(7, 4), life.NewRect(0, 0, 2, 2), 0,
			".##..../.##..../...##../...##../",
		},
		{"gap", image.Pt(8, 4), life.NewRect(0, 0, 2, 1), 0.5, "......../.##...../.##...../......../"},
		{"the widest gap leaves a pixel", image.Pt(3, 3), life.NewRect(0, 0, 1, 1), 1, ".../.#./.../"},
		{"one and a half pixels a cell", image.Pt(3, 3), life.NewRect(1, 0, 2, 2), 0, "..#/..#/##./"},
	}
	for _, tt := range tests {
		style := render.Style{Colors: plain(white, black), Gap: tt.gap}
		if got := sketch(picture(style, tt.canvas, tt.region, cells)); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.name, got, tt.want)
		}
	}
}

// brightness returns the total light in a picture and its centre.
func brightness(img image.Image) (total, x, y float64) {
	for row := range img.Bounds().Dy() {
		for column := range img.Bounds().Dx() {
			light := Linear(img.At(column, row))[1]
			total += light
			x += light * (float64(column) + 0.5)
			y += light * (float64(row) + 0.5)
		}
	}
	return total, x / total, y / total
}

func TestCirclesHaveTheRightAreaAndCentre(t *testing.T) {
	for _, side := range []int{40, 47, 1000} { // the last needs more than one strip
		style := render.Style{Colors: plain(white, black), Shape: render.Circle, Gap: 0.2}
		img := picture(style, image.Pt(side, side), life.NewRect(0, 0, 3, 3), Draw("/..o").Snapshot())
		total, x, y := brightness(img)
		pitch := float64(side) / 3
		area := math.Pi * 0.16 * pitch * pitch
		wantX, wantY := 2.5*pitch, 1.5*pitch
		if math.Abs(total/area-1) > 0.025 || math.Hypot(x-wantX, y-wantY) > 0.12 {
			t.Errorf("at %d pixels: area %.1f at %.2f, %.2f; want %.1f at %.2f, %.2f",
				side, total, x, y, area, wantX, wantY)
		}
	}
}

func TestNoCellVanishesWhenCellsAreSmallerThanPixels(t *testing.T) {
	soup := pattern.Soup{Width: 256, Height: 256, Density: big.NewRat(1, 1)}
	solid := Must(soup.Pattern()).At(new(big.Int), new(big.Int)).Seed()
	sides := []*big.Int{big.NewInt(700), big.NewInt(4000), big.NewInt(12_000), big.NewInt(1e12), bigint.Pow2(200)}
	for _, side := range sides {
		lone := bigint.Div(bigint.Mul(side, big.NewInt(4)), big.NewInt(5))
		cells := solid.Add(Draw("o").Snapshot().Translate(lone, lone))
		region := life.Rect{X: new(big.Int), Y: new(big.Int), Width: side, Height: side}
		for _, colours := range [][2]color.NRGBA{{white, black}, {black, white}} {
			ink, background := colours[0], colours[1]
			img := picture(render.Style{Colors: plain(ink, background)}, image.Pt(200, 200), region, cells)
			contrast := 0
			for i := range 16 {
				contrast = max(contrast, Apart(img.At(158+i%4, 158+i/4), background))
			}
			if contrast < 16 {
				t.Errorf("%v cells a side on %v: the lone cell stands out by %d levels", side, background, contrast)
			}
			if empty := img.At(120, 120); Apart(empty, background) != 0 {
				t.Errorf("%v cells a side on %v: empty space is %v", side, background, empty)
			}
			if !bigint.Above(side, 12_000) && Apart(img.At(1, 1), ink) > 1 {
				t.Errorf("%v cells a side: the densest pixel is %v, want %v", side, img.At(1, 1), ink)
			}
		}
	}
}

func TestVectorsHoldTheCells(t *testing.T) {
	var svg, pdf strings.Builder
	style := render.Style{Colors: plain(white, black)}
	p := Must(render.NewPicture(image.Pt(40, 20), life.NewRect(0, 0, 2, 1), style))
	cells := Draw(".o").Snapshot()
	Must(0, errors.Join(p.WriteSVG(&svg, cells, nil), p.WritePDF(&pdf, cells, nil)))
	if !strings.Contains(svg.String(), `fill="#ffffff" d="M20 0 l20 0 l0 20 l-20 0 z"`) {
		t.Errorf("the SVG is %s", svg.String())
	}
	if !strings.Contains(pdf.String(), "/MediaBox [0 0 30.00 15.00]") {
		t.Error("the PDF's page is not 30 by 15 points")
	}
	if len(p.Palette()) != 2 {
		t.Errorf("the palette is %v", p.Palette())
	}
}

func Example() {
	glider, _ := pattern.Named("glider")
	colours, _ := palette.Named("ember")
	table, err := palette.Ramp{Colors: colours.Colors, Background: colours.Background, Span: 8}.Table()
	if err != nil {
		log.Fatal(err)
	}
	style := render.Style{Colors: table, Shape: render.Circle, Gap: 0.1}
	picture, err := render.NewPicture(image.Pt(100, 100), life.NewRect(-2, -2, 5, 5), style)
	if err != nil {
		log.Fatal(err)
	}
	drawn := picture.Draw(glider.Seed(), nil)
	fmt.Println(drawn.At(50, 30) == colours.Colors[0], drawn.At(50, 50) == colours.Background)
	// Output: true true
}
