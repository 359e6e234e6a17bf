package run_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestPDFsWithGlowAreSoundAndRepeatable(t *testing.T) {
	const glider = "seed: glider\ntitle: Glider\ncanvas: {size: 240x160}\noverlays: [{text: '{generation}'}]\n"
	const pages = "time: {to: 4}\noutputs: {file: a.pdf, pages: true}"
	for name, text := range map[string]string{
		"sheet":       "style: {glow: 0.6}\nsheet: {generations: 0..3}\noutputs: a.pdf",
		"pages":       "style: {glow: 0.6}\n" + pages,
		"transparent": "style: {glow: 0.6, trail: 2, background: transparent}\n" + pages,
	} {
		t.Run(name, func(t *testing.T) {
			r := renderOn(t, 1, glider+text)
			Tool(t, "qpdf", "--check", r.path("a.pdf")) // a warning is a failure too
			for _, jobs := range []int{2, 3} {
				if !bytes.Equal(renderOn(t, jobs, glider+text).bytes("a.pdf"), r.bytes("a.pdf")) {
					t.Errorf("the bytes differ with %d jobs", jobs)
				}
			}
		})
	}
}

func TestEachPageOfAPDFIsItsOwnGeneration(t *testing.T) {
	r := render(t, "seed: {soup: {size: 12x12}}\nworld: {size: 12x12}\ntime: {to: 9}\ncanvas: {size: 96x96}\n"+
		"style: {gap: 0}\noutputs: [{file: a.pdf, pages: true}, f%d.png]")
	Tool(t, "pdftoppm", "-r", "96", "-l", "9", "-png", r.path("a.pdf"), r.path("page"))
	for generation := range 9 {
		got, want := r.png(fmt.Sprintf("page-%02d.png", generation+1)), r.png(fmt.Sprintf("f%d.png", generation))
		for i := range 12 * 12 {
			if x, y := i%12*8+4, i/12*8+4; Apart(got.At(x, y), want.At(x, y)) > 1 {
				t.Fatalf("generation %d has %v at %d, %d; want %v", generation, got.At(x, y), x, y, want.At(x, y))
			}
		}
	}
}

// steepestGlow returns the most that neighbouring pixels differ by, leaving out those near a white cell.
func steepestGlow(picture image.Image, inside image.Rectangle) (steepest int) {
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		for x := inside.Min.X; x < inside.Max.X; x++ {
			nearCell := false
			for _, d := range []image.Point{{-3, -3}, {3, -3}, {-3, 3}, {3, 3}} {
				nearCell = nearCell || Apart(picture.At(x+d.X, y+d.Y), color.White) < 8
			}
			if here := picture.At(x, y); !nearCell {
				steepest = max(steepest, Apart(here, picture.At(x+1, y)), Apart(here, picture.At(x, y+1)))
			}
		}
	}
	return steepest
}

func TestGlowIsSmoothOnPaper(t *testing.T) {
	Heavy(t)
	r := render(t, "seed: block\ncanvas: {size: A4, dpi: 150}\ncamera: {region: [-15, -15, 32, 32]}\n"+
		"style: {glow: 0.6, gap: 0, palette: [white], background: black}\noutputs: [a.pdf, a.svg]")
	// This one stands for a printer that never blends samples.
	plain := bytes.ReplaceAll(r.bytes("a.pdf"), []byte("/Interpolate true"), bytes.Repeat([]byte(" "), 17))
	Must(0, os.WriteFile(r.path("plain.pdf"), plain, 0o666))
	Tool(t, "pdftoppm", "-r", "150", "-png", "-singlefile", r.path("plain.pdf"), r.path("poppler"))
	Tool(t, "mutool", "draw", "-r", "150", "-o", r.path("mupdf.png"), r.path("plain.pdf"))
	Tool(t, "rsvg-convert", "-d", "150", "-p", "150", "-o", r.path("librsvg.png"), r.path("a.svg"))
	for _, name := range []string{"poppler.png", "mupdf.png", "librsvg.png"} {
		if step := steepestGlow(r.png(name), image.Rect(420, 680, 820, 1080)); step < 1 || step > 6 {
			t.Errorf("in %s the glow has steps of %d levels", name, step)
		}
	}
}

func TestAnSVGOfOverTenMegabytesOpens(t *testing.T) {
	Heavy(t)
	r := render(t, "seed: {soup: {size: 450x450}}\ntime: {generation: 0}\nstyle: {shape: circle}\n"+
		"canvas: {size: A2}\noutputs: a.svg")
	if size := len(r.bytes("a.svg")); size < 11e6 {
		t.Fatalf("the file has only %d bytes", size)
	}
	Tool(t, "rsvg-convert", "-w", "50", "-o", r.path("a.png"), r.path("a.svg"))
}

func TestRoundedCellsThatTouchHaveNoHairline(t *testing.T) {
	// The middle of a blinker is older than its ends, so it has another colour.
	r := render(t, "seed: blinker\ntime: {generation: 2}\ncamera: {region: [-1, 0, 3, 1]}\ncanvas: {size: 300x100}\n"+
		`style: {shape: rounded, gap: 0, trail: 0, palette: ["#000", "#200"], background: white}`+"\noutputs: a.svg")
	Tool(t, "rsvg-convert", "-w", "100", "-o", r.path("a.png"), r.path("a.svg"))
	picture := r.png("a.png")
	for x := 5; x < 95; x++ {
		if Apart(picture.At(x, 16), color.Black) > 40 {
			t.Errorf("the background shows at %d: %v", x, picture.At(x, 16))
		}
	}
}
