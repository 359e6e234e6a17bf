package paint

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifereel/lifereel/internal/field"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/palette"
)

var (
	cream, night = color.NRGBA{250, 245, 235, 255}, color.NRGBA{10, 15, 40, 255}
	pink, blue   = color.NRGBA{255, 72, 176, 255}, color.NRGBA{0, 120, 191, 255}
	slotArea     = image.Rect(0, 0, 96, 96)
)

// inked returns a frame of slotArea with so many cells on a side, of which cell says which there are.
func inked(ink, ground color.NRGBA, style Style, side int, cell func(x, y int) (field.Cell, bool)) Frame {
	style.Colors = Must(palette.Ramp{Colors: []color.NRGBA{ink}, Background: ground, Span: 1, Trail: 3}.Table())
	centre := big.NewRat(int64(side), 2)
	pose := Pose{X: centre, Y: centre, Scale: big.NewRat(96, int64(side))}
	view := NewView(Viewport{Box: slotArea, Area: slotArea}, pose)
	cells := field.NewBuilder(view.Region.Window(0))
	for i := range side * side {
		if c, ok := cell(i%side, i/side); ok {
			cells.Set(i%side, i/side, c)
		}
	}
	return Frame{Look: NewLook(style), View: view, Field: cells.Field()}
}

// patch returns a frame of 4×4 cells of 24 pixels, of which some are alive.
func patch(ink, ground color.NRGBA, cells image.Rectangle) Frame {
	return inked(ink, ground, Style{}, 4, func(x, y int) (field.Cell, bool) {
		return field.Cell{}, image.Pt(x, y).In(cells)
	})
}

// soup returns a frame of live cells and trails at random.
func soup(ink, ground color.NRGBA, style Style, side int) Frame {
	random := rand.New(rand.NewPCG(uint64(ink.R), uint64(side)))
	return inked(ink, ground, style, side, func(int, int) (field.Cell, bool) {
		return field.Cell{Dead: uint16(max(random.IntN(6)-2, 0))}, random.IntN(3) == 0
	})
}

func (f Frame) as(l Layering) Frame {
	f.Layer = &l
	return f
}

func pageOf(frames ...Frame) Page {
	return Page{Frames: frames, Background: frames[0].Look.Background()}
}

func bookOf(page Page) *Book {
	return NewBook(surface.Paper{Size: slotArea.Max, Background: page.Background}, page.Frames, nil, true)
}

func drawn(page Page) *image.NRGBA { return bookOf(page).NewPainter().Draw(page).(*image.NRGBA) }

// furthest returns the most that two pictures differ by in any channel.
func furthest(a, b image.Image) (most int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			most = max(most, Apart(a.At(x, y), b.At(x, y)))
		}
	}
	return most
}

// onPaper returns a picture over white.
func onPaper(picture image.Image) image.Image {
	paper := image.NewNRGBA(slotArea)
	draw.Draw(paper, slotArea, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, slotArea, picture, image.Point{}, draw.Over)
	return paper
}

// composited is the general formula of W3C's "Compositing and Blending", for an opaque colour at some opacity.
func composited(blend Blend, top, under color.NRGBA, opacity float64) color.NRGBA {
	below := float64(under.A) / 255
	alpha := opacity + below*(1-opacity)
	if blend == Add {
		alpha = min(opacity+below, 1)
	}
	channel := func(top, under uint8) uint8 {
		s, b := float64(top)/255, float64(under)/255
		mixed := map[Blend]float64{Normal: s, Multiply: s * b, Screen: s + b - s*b}[blend]
		sum := opacity*((1-below)*s+below*mixed) + (1-opacity)*below*b
		if blend == Add {
			sum = min(opacity*s+below*b, 1)
		}
		return uint8(math.Round(255 * sum / alpha))
	}
	r, g, b := channel(top.R, under.R), channel(top.G, under.G), channel(top.B, under.B)
	return color.NRGBA{r, g, b, uint8(255*alpha + 0.5)}
}

func TestBlendsAreThoseOfW3C(t *testing.T) {
	for _, ground := range []color.NRGBA{cream, night, {}} {
		for blend := Normal; blend <= Add; blend++ {
			picture := drawn(pageOf(
				patch(pink, ground, image.Rect(0, 0, 2, 1)).as(Layering{Opacity: 0.8}),
				patch(blue, ground, image.Rect(1, 0, 3, 1)).as(Layering{Blend: blend, Opacity: 0.6}),
			))
			lower := composited(Normal, pink, ground, 0.8)
			for i, want := range []color.NRGBA{
				lower, composited(blend, blue, lower, 0.6), composited(blend, blue, ground, 0.6), ground,
			} {
				if got := picture.At(24*i+12, 12); Apart(got, want) > 1 {
					t.Errorf("blend %d on %v: cell %d is %v, want %v", blend, ground, i, got, want)
				}
			}
		}
	}
}

func TestANormalLayerOverNothingLooksAsItWouldWithoutLayers(t *testing.T) {
	for _, ground := range []color.NRGBA{cream, night, {}} {
		for i, style := range []Style{
			{}, {Gap: 0.2, Grid: blue}, {Shape: Circle, Glow: 1}, {Shape: Circle, Gap: 0.2, Glow: 1},
			{Shape: Blob, Tween: true}, {Pens: true},
		} {
			for _, side := range []int{8, 13, 150} {
				f := soup(pink, ground, style, side)
				// An opacity of nearly 1 takes the long way, as an animated one does just before it arrives.
				layered := drawn(pageOf(f.as(Layering{Opacity: 0.9999})))
				if apart := furthest(onPaper(layered), onPaper(drawn(pageOf(f)))); apart > 2 {
					t.Errorf("style %d on %v, %d cells wide: the layer is off by %d", i, ground, side, apart)
				}
			}
		}
	}
}

func TestTrailsGlowsAndEdgesBringNoBackgroundOverTheLayersBeneath(t *testing.T) {
	// Whatever a layer does, pink on pink stays pink.
	for _, ground := range []color.NRGBA{cream, night} {
		for i, style := range []Style{{}, {Shape: Circle}, {Shape: Diamond, Tween: true}, {Grid: pink}} {
			for _, side := range []int{13, 150} {
				lower := patch(pink, ground, image.Rect(0, 0, 4, 4)).as(Layering{Opacity: 1})
				upper := soup(pink, ground, style, side).as(Layering{Opacity: 1, Offset: pt(0.5, 0.25)})
				// A trail's hue bends in OkLab, and an edge's in linear light.
				if apart := furthest(drawn(pageOf(lower, upper)), image.NewUniform(pink)); apart > 30 {
					t.Errorf("style %d on %v, %d cells wide: a pixel is off by %d", i, ground, side, apart)
				}
			}
		}
	}
	lower := patch(white, black, image.Rect(0, 0, 4, 4)).as(Layering{Opacity: 1})
	glowing := soup(white, black, Style{Shape: Circle, Glow: 1}, 8).as(Layering{Opacity: 1})
	if apart := furthest(drawn(pageOf(lower, glowing)), image.NewUniform(white)); apart > 2 {
		t.Errorf("a white glow darkens white by %d", apart)
	}
}

func TestAnOffsetMovesALayerWithinItsSlot(t *testing.T) {
	page := pageOf(patch(white, black, image.Rect(2, 0, 4, 1)).as(Layering{Opacity: 1, Offset: pt(10.25, -4.5)}))
	page.Background = blue
	book := NewBook(surface.Paper{Size: image.Pt(120, 96), Background: blue}, page.Frames, nil, false)
	picture := book.NewPainter().Draw(page)
	for at, want := range map[image.Point]color.Color{
		{57, 5}: black, {58, 5}: color.Gray{191}, {59, 0}: white, {95, 18}: white, {96, 5}: blue,
		{70, 19}: color.Gray{128}, {70, 20}: black,
	} {
		if got := picture.At(at.X, at.Y); Apart(got, want) > 1 {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

// overprint returns a page with something of everything.
func overprint(ground color.NRGBA, blend Blend) Page {
	page := pageOf(
		soup(pink, ground, Style{}, 8).as(Layering{Name: "pink & <bold>", Opacity: 0.9}),
		soup(blue, ground, Style{}, 12).as(Layering{Name: "blue", Blend: blend, Opacity: 0.7, Offset: pt(3, -2)}),
	)
	page.Drawings = []surface.Drawing{
		{Color: black, Boxes: []surface.Box{{Right: 40, Bottom: 20}, {Left: 20, Right: 60, Bottom: 30}}},
		{Color: white, Boxes: []surface.Box{{Left: 10, Top: 5, Right: 30, Bottom: 15}}},
	}
	surface.Fade(page.Drawings, 0.4)
	return page
}

func dissolved(upper, lower Page, opacity float64) Page {
	upper.Beneath, upper.Opacity = &lower, opacity
	return upper
}

func TestAnyBandIsAsInTheWholePage(t *testing.T) {
	glowing := pageOf(
		soup(pink, night, Style{Shape: Blob}, 9).as(Layering{Opacity: 1}),
		soup(blue, night, Style{Shape: Circle, Glow: 1}, 13).
			as(Layering{Blend: Add, Opacity: 1, Offset: pt(-2.3, 7.6)}),
	)
	page := dissolved(glowing, overprint(cream, Multiply), 0.6)
	whole := drawn(page)
	painter := bookOf(page).NewPainter()
	painter.prepare(page)
	pieced := image.NewNRGBA(slotArea)
	for top := 0; top < 96; top += 16 {
		band := image.Rect(0, top, 96, top+16)
		draw.Draw(pieced, band, painter.draw(band), band.Min, draw.Src)
	}
	if !bytes.Equal(pieced.Pix, whole.Pix) {
		t.Errorf("bands are off by up to %d", furthest(pieced, whole))
	}
}

func TestADissolveIsEvenFromEndToEnd(t *testing.T) {
	for _, grounds := range [][2]color.NRGBA{{cream, night}, {}} {
		lower, upper := overprint(grounds[0], Multiply), pageOf(soup(blue, grounds[1], Style{Shape: Circle}, 9))
		from, to := drawn(lower), drawn(upper)
		for _, opacity := range []float64{0, 0.01, 0.3, 0.5, 0.99, 1} {
			// Colours that are multiplied by their opacity mix in a straight line.
			want := image.NewRGBA(slotArea)
			for i := range want.Pix {
				a, b := multiplied(from.Pix, i), multiplied(to.Pix, i)
				want.Pix[i] = uint8(a + (b-a)*opacity + 0.5)
			}
			got := drawn(dissolved(upper, lower, opacity))
			for i, level := range want.Pix {
				if have := multiplied(got.Pix, i); math.Abs(have-float64(level)) > 1.6 {
					t.Fatalf("on %v at %v, byte %d is %.1f, want %d", grounds, opacity, i, have, level)
				}
			}
		}
	}
}

// multiplied returns a byte of an NRGBA picture as an RGBA picture would have it.
func multiplied(pix []uint8, i int) float64 {
	if i%4 == 3 {
		return float64(pix[i])
	}
	return float64(pix[i]) * float64(pix[i|3]) / 255
}

func TestADissolveMayLieOnAnother(t *testing.T) {
	flat := func(c color.NRGBA) Page { return Page{Background: c} }
	red, green := color.NRGBA{R: 200, A: 255}, color.NRGBA{G: 200, A: 255}
	got := drawn(dissolved(flat(black), dissolved(flat(green), flat(red), 0.25), 0.5)).At(5, 5)
	if want := (color.NRGBA{75, 25, 0, 255}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAGroupOfDrawingsFadesAsOne(t *testing.T) {
	page := Page{Background: color.NRGBA{100, 100, 100, 255}, Drawings: overprint(cream, Normal).Drawings}
	picture := drawn(page)
	for at, want := range map[image.Point]uint8{{5, 2}: 40, {35, 2}: 40, {25, 10}: 193, {80, 2}: 100} {
		if got := picture.At(at.X, at.Y); Apart(got, color.Gray{want}) > 1 {
			t.Errorf("pixel %v is %v, want grey %d", at, got, want)
		}
	}
}

func TestShotsShareAPaletteOnlyIfItIsExact(t *testing.T) {
	shots := []Frame{patch(pink, cream, image.Rect(0, 0, 1, 1)), patch(blue, night, image.Rect(0, 0, 1, 1))}
	paper := surface.Paper{Size: image.Pt(120, 96), Background: cream}
	book := NewBook(paper, shots, []color.NRGBA{white}, false)
	picture, ok := book.NewPainter().Draw(pageOf(shots[1])).(*image.Paletted)
	if !ok || book.Varied || picture.At(5, 5) != blue || picture.At(50, 5) != night || picture.At(110, 5) != night {
		t.Error("the second of two plain shots is not drawn as indices of its own colours")
	}
	many := slices.Clone(shots)
	for level := range 100 {
		many = append(many, patch(color.NRGBA{uint8(2 * level), 200, uint8(7 * level), 255}, night, image.Rectangle{}))
	}
	for name, book := range map[string]*Book{
		"many shots":     NewBook(paper, many, nil, false),
		"a round shot":   NewBook(paper, []Frame{shots[0], soup(blue, night, Style{Shape: Circle}, 8)}, nil, false),
		"a layer":        NewBook(paper, []Frame{shots[0].as(Layering{Opacity: 1})}, nil, false),
		"changing looks": NewBook(paper, shots[:1], nil, true),
	} {
		if _, ok := book.NewPainter().Draw(pageOf(shots[1])).(*image.NRGBA); !ok || !book.Varied {
			t.Errorf("a book with %s is not in full colour", name)
		}
	}
}

func TestBrightnessIsNearThatOfThePicture(t *testing.T) {
	all := image.Rect(0, 0, 4, 4)
	small := soup(white, night, Style{}, 96).as(Layering{Blend: Screen, Opacity: 0.9})
	for i, page := range []Page{
		{Background: night},
		pageOf(
			patch(pink, cream, all).as(Layering{Opacity: 1}),
			patch(blue, cream, all).as(Layering{Blend: Multiply, Opacity: 1}),
		),
		pageOf(patch(white, night, all).as(Layering{Opacity: 0.5, Offset: pt(48, 0)})),
		pageOf(soup(pink, night, Style{}, 48).as(Layering{Opacity: 1}), small),
		dissolved(pageOf(patch(white, night, image.Rect(0, 0, 2, 4))), pageOf(patch(blue, cream, all)), 0.4),
	} {
		book := NewBook(surface.Paper{Size: slotArea.Max, Background: white}, page.Frames, nil, true)
		picture, got, want := book.NewPainter().Draw(page), 0.0, 0.0
		for i := range 96 * 96 {
			c := Linear(picture.At(i%96, i/96))
			want += (0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] - 1) / (96 * 96)
		}
		for _, row := range book.Brightness(page).Blocks {
			for _, block := range row {
				got += float64(block) / (Blocks * Blocks)
			}
		}
		if math.Abs(got-want) > 0.02 {
			t.Errorf("page %d is %.3f from white, want %.3f", i, got, want)
		}
	}
}

func TestAPageIsEmptyUnlessACellShows(t *testing.T) {
	cell, none := patch(pink, night, image.Rect(0, 0, 1, 1)), pageOf(patch(pink, night, image.Rectangle{}))
	for i, tt := range []struct {
		page  Page
		empty bool
	}{
		{pageOf(cell.as(Layering{Opacity: 0.1})), false},
		{pageOf(cell.as(Layering{Opacity: 0})), true},
		{pageOf(cell.as(Layering{Opacity: 1, Offset: pt(-30, 0)})), true},
		{dissolved(none, pageOf(cell), 0.9), false},
		{dissolved(none, pageOf(cell), 1), true},
		{dissolved(pageOf(cell), none, 0), true},
	} {
		if got := bookOf(tt.page).Brightness(tt.page).Empty; got != tt.empty {
			t.Errorf("page %d: Empty = %v", i, got)
		}
	}
}
