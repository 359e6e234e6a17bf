package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"maps"
	"slices"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
)

func TestModesAndAdvance(t *testing.T) {
	inFolder(t)
	for text, want := range map[string]Cells{
		`[{cells: "3o!", at: [0, 0]}, {cells: "2o!", at: [2, 0], mode: toggle}]`: Draw("oo.o"),
		`[{cells: "3o!", at: [0, 0]}, {cells: "2o!", at: [2, 0], mode: erase}]`:  Draw("oo"),
		`{cells: "3o!", advance: 1, at: [4, 0]}`:                                 Draw("o/o/o").Shift(4, 0),
		`{pattern: glider, advance: 4e20, at: [0, 0]}`:                           Draw(".o/..o/ooo"),
	} {
		Same(t, text, seedOf(t, "seed: "+text), want)
	}
}

func TestSymmetricSoups(t *testing.T) {
	inFolder(t)
	soup := func(symmetry string) Cells {
		return CellsOf(seedOf(t, "seed: {soup: {size: 10x10, symmetry: "+symmetry+"}}"))
	}
	turn := func(p image.Point) image.Point { return image.Pt(-1-p.Y, p.X) }
	halfTurn := func(p image.Point) image.Point { return turn(turn(p)) }
	mirror := func(p image.Point) image.Point { return image.Pt(-1-p.X, p.Y) }
	type keptBy struct{ halfTurn, turn, mirror bool }
	for symmetry, want := range map[string]keptBy{
		"C1": {},
		"C2": {halfTurn: true},
		"C4": {halfTurn: true, turn: true},
		"D2": {mirror: true},
		"D4": {halfTurn: true, mirror: true},
		"D8": {halfTurn: true, turn: true, mirror: true},
	} {
		cells := soup(symmetry)
		got := keptBy{
			halfTurn: maps.Equal(cells, cells.Map(halfTurn)),
			turn:     maps.Equal(cells, cells.Map(turn)),
			mirror:   maps.Equal(cells, cells.Map(mirror)),
		}
		if got != want {
			t.Errorf("%s is kept by %+v, want %+v", symmetry, got, want)
		}
	}
	for i := range 25 {
		if p := image.Pt(i%5-5, i/5-5); soup("D4")[p] != soup("C1")[p] {
			t.Errorf("D4 does not keep %v of the top-left quarter", p)
		}
	}
}

func TestALastingSoupIsTheFirstOfItsStreamThatLasts(t *testing.T) {
	inFolder(t)
	redrawn := 0
	for seed := range 20 {
		stream := CellsOf(seedOf(t, fmt.Sprintf("seed: {soup: {size: 4x400, seed: %d}, at: [0, 0]}", seed)))
		for draw := 0; ; draw++ {
			soup := stream.Shift(0, -4*draw)
			maps.DeleteFunc(soup, func(p image.Point, _ uint8) bool { return !p.In(image.Rect(0, 0, 4, 4)) })
			var shapes []Cells
			for _, cells := range Life().Run(soup, 6) {
				shapes = append(shapes, cells.Shift(-cells.Bounds().Min.X, -cells.Bounds().Min.Y))
			}
			repeats := slices.ContainsFunc(shapes[:6], func(c Cells) bool { return maps.Equal(c, shapes[6]) })
			if len(shapes[6]) > 0 && !repeats {
				text := fmt.Sprintf("seed: {soup: {size: 4x4, seed: %d, lasts: 6}, at: [0, 0]}", seed)
				Same(t, text, seedOf(t, text), soup)
				break
			}
			redrawn++
		}
	}
	if redrawn == 0 {
		t.Error("no soup had to be drawn again")
	}
}

func TestImagesBecomeCells(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 32, 16)) // transparent, with a black square at the top left
	for i := range 64 {
		picture.Set(i%8, i/8, color.Black)
	}
	grey, onWhite := image.NewGray(image.Rect(0, 0, 40, 40)), image.NewGray(picture.Rect)
	for i := range grey.Pix {
		grey.Pix[i] = 191
	}
	for i := range onWhite.Pix {
		onWhite.Pix[i] = 255 - picture.Pix[4*i+3]
	}
	var files [4]bytes.Buffer
	Must(0, png.Encode(&files[0], picture))
	Must(0, gif.Encode(&files[1], onWhite, nil))
	Must(0, jpeg.Encode(&files[2], onWhite, nil))
	Must(0, png.Encode(&files[3], grey))
	const heldUpright = "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	inFolder(t,
		"a.png", files[0].String(),
		"a.gif", files[1].String(),
		"a.JPG", files[2].String(),
		"grey.png", files[3].String(),
		"phone.jpg", heldUpright+files[2].String()[2:])
	for text, want := range map[string]Cells{
		"a.png, width: 8":                    Draw("oo/oo"),
		"a.gif, height: 2":                   Draw("o"),
		"a.JPG, width: 4, invert: true":      Draw(".ooo/oooo"),
		"phone.jpg, width: 2":                Draw(".o"),
		"grey.png, width: 1":                 {},
		"grey.png, width: 1, threshold: 0.8": Draw("o"),
	} {
		Same(t, text, seedOf(t, "seed: {at: [0, 0], image: "+text+"}"), want)
	}
	if got := len(CellsOf(seedOf(t, "seed: {image: grey.png, dither: true}"))); got < 370 || got > 430 {
		t.Errorf("a grey that is a quarter black gives %d cells of 1600", got)
	}
}

func TestTextHasCapitalsOfItsHeight(t *testing.T) {
	inFolder(t)
	for _, height := range []int{7, 12, 100} {
		cells := CellsOf(seedOf(t, fmt.Sprint("seed: {text: HE, height: ", height, "}")))
		size := cells.Bounds().Size()
		if size.Y != height || size.X < height || size.X > 2*height || 4*len(cells) > 3*size.X*size.Y {
			t.Errorf("at height %d it has %d cells in %v", height, len(cells), size)
		}
	}
}

func TestVariationsAreNamedByTheirValues(t *testing.T) {
	const text = "version: 1\nseed: block\nvary: {rule: [B3/S23, Life], style.span: 1..2}\n" +
		"outputs: '{rule}-{style.span}.png'"
	inFolder(t, "s.yaml", text)
	for sets, want := range map[[2]string]string{
		{"vary.rule=[B3/S23, 23/36]", "title=x"}: "[B3-S23-1.png B3/S23 1 B3-S23-2.png B3/S23 2 " +
			"23-36-1.png B36/S23 1 23-36-2.png B36/S23 2]",
		{"rule=seeds", "style.span=7"}: "[seeds-7.png B2/S 7]",
	} {
		project := Must(scene.Load(t.Context(), scene.Request{Source: "s.yaml", Sets: sets[:]}))
		var got []any
		for i := range project.Variations() {
			s := Must(project.Pieces(t.Context(), i))[0]
			got = append(got, s.Outputs[0].Path, s.FirstLayer().Source.Rule, s.FirstLayer().Style.Colors.Ramp().Span)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, want %s", sets, got, want)
		}
	}
}

func TestCanvasSizes(t *testing.T) {
	inFolder(t)
	for text, want := range map[string]string{
		"{size: A1, bleed: 3mm}":         "(7087,10004) {600 847}",
		"{size: a4 Landscape, dpi: 100}": "(1169,827) {297 210}",
		"{size: 4K}":                     "(3840,2160) {0 0}",
		"{size: 24 x 36 in, dpi: 10}":    "(240,360) {609.6 914.4}",
		"{size: 1080p portrait}":         "(1080,1920) {0 0}",
		"{size: 50cm × 70cm, dpi: 254}":  "(5000,7000) {500 700}",
	} {
		c := load(t, "seed: block\noutputs: a.png\ncanvas: "+text).Canvas
		if fmt.Sprint(c.Size, c.Millimetres) != want {
			t.Errorf("%s is %v, %v; want %s", text, c.Size, c.Millimetres, want)
		}
	}
}
