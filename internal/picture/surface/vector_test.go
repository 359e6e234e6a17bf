package surface

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/sfnt"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

var black, white = color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}

// save writes drawings on white paper to a file, and returns its path.
func save(t *testing.T, write func(io.Writer, Paper, []Layer) error, size image.Point, drawings ...Drawing) string {
	t.Helper()
	var file bytes.Buffer
	Must(0, write(&file, Paper{Size: size, Background: white, Title: "é (𝄞)"}, []Layer{{Drawings: drawings}}))
	path := filepath.Join(t.TempDir(), "picture")
	Must(0, os.WriteFile(path, file.Bytes(), 0o666))
	return path
}

func readPNG(path string) image.Image {
	return Must(png.Decode(bytes.NewReader(Must(os.ReadFile(path)))))
}

// drawPDF returns a PDF as poppler draws it, and fails if poppler has anything to say.
func drawPDF(t *testing.T, path string) image.Image {
	t.Helper()
	if complaint := Tool(t, "pdftoppm", "-r", "96", "-png", "-singlefile", path, path); complaint != "" {
		t.Error(complaint)
	}
	return readPNG(path + ".png")
}

// tiling returns squares that fill a square of so many on a side, a column at a time.
func tiling(across int, pitch float64) (shapes []Shape) {
	square := Path{}.Polygon(Around(Pt(0, 0), 1, 1).Corners()...)
	for x := range across {
		for y := range across {
			at := Pt(float64(x)+0.5, float64(y)+0.5).Times(pitch)
			shapes = append(shapes, Shape{Outline: square, At: at, Scale: pitch})
		}
	}
	return shapes
}

func TestNumbersHaveThreePlacesAtMost(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 100: "100", 10.5: "10.5", -0.0004: "0", -0.05: "-0.05",
		1.0006: "1.001", 9.9996: "10", -3e9: "-3000000000",
	} {
		if got := string(appendNumber(nil, x)); got != want {
			t.Errorf("%v is written %s, want %s", x, got, want)
		}
	}
}

func TestAPDFTakesNoMemoryForItsShapesOrPages(t *testing.T) {
	document := NewPDF(io.Discard, Paper{Size: image.Pt(999, 999)})
	layers := []Layer{{Drawings: []Drawing{{Color: black, Shapes: tiling(150, 6.123)}}}} // 1.5 MB of operators
	Must(0, document.AddPage(layers))                                                    // this one makes the buffers
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 3 {
		Must(0, document.AddPage(layers))
	}
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 100_000 {
		t.Errorf("three pages took %d bytes", taken)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestAFailedWriteIsReported(t *testing.T) {
	for _, write := range []func(io.Writer, Paper, []Layer) error{WritePDF, WriteSVG} {
		for _, across := range []int{1, 150} {
			layers := []Layer{{Drawings: []Drawing{{Color: black, Shapes: tiling(across, 6.123)}}}}
			if err := write(fullDisk{}, Paper{Size: image.Pt(9, 9)}, layers); !errors.Is(err, io.ErrShortWrite) {
				t.Errorf("with %d shapes across: got %v", across, err)
			}
		}
	}
}

func TestAPDFEndsWhereItsTableCanReach(t *testing.T) {
	document := NewPDF(io.Discard, Paper{Size: image.Pt(9, 9)})
	document.file.size = 9_999_999_990
	if err := document.AddPage(nil); !errors.Is(err, errPDFTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestTextInAPDFCanBeCopied(t *testing.T) {
	const words = `(a\) Ωж 生命 𝄞`
	fonts := map[string]*Font{"regular": Regular(), "bold": Bold(), "user's": Must(ParseFont(gomono.TTF))}
	for name, font := range fonts {
		path := save(t, WritePDF, image.Pt(300, 50), Drawing{Color: black, Texts: []Text{{words, Pt(5, 30), font, 20}}})
		Tool(t, "qpdf", "--check", path)
		if got := Tool(t, "pdftotext", path, "-"); !strings.Contains(got, words) {
			t.Errorf("in the %s font, got %q", name, got)
		}
		if got := Tool(t, "pdfinfo", path); !strings.Contains(got, "é (𝄞)") {
			t.Errorf("no title in %s", got)
		}
		if size := len(Must(os.ReadFile(path))); size > 10_000 {
			t.Errorf("in the %s font, one line takes %d bytes", name, size)
		}
	}
}

func TestASubsetHasEveryGlyphUnchanged(t *testing.T) {
	for _, font := range []*Font{Regular(), Bold()} {
		var backward []sfnt.GlyphIndex
		for i := font.parsed.NumGlyphs() - 1; i >= 0; i-- {
			backward = append(backward, sfnt.GlyphIndex(i))
		}
		subset := subsetTrueType(font.data, backward)
		if sum := checksum(subset); sum != 0xb1b0afba {
			t.Errorf("the checksum is %x", sum)
		}
		tables := splitTables(subset)
		for _, tag := range []string{"cmap", "post"} { // which sfnt needs, and a PDF does not
			tables[tag] = slices.Clone(splitTables(font.data)[tag])
		}
		parsed := Must(sfnt.Parse(tables.join()))
		for i, index := range backward {
			got, want := describeGlyph(parsed, sfnt.GlyphIndex(i)), describeGlyph(font.parsed, index)
			if got != want {
				t.Fatalf("glyph %d is %s, want %s", index, got, want)
			}
		}
	}
}

func describeGlyph(f *sfnt.Font, index sfnt.GlyphIndex) string {
	const em = 2048 << 6
	return fmt.Sprint(Must(f.GlyphAdvance(nil, index, em, 0)), Must(f.LoadGlyph(nil, index, em, nil)))
}

func TestEmbeddedTextLooksLikeItsOutlines(t *testing.T) {
	size := image.Pt(900, 150)
	for _, font := range []*Font{Regular(), Bold()} {
		text := Text{"Life éΩж→生 42", Pt(10, 110), font, 100}
		got := drawPDF(t, save(t, WritePDF, size, Drawing{Color: black, Texts: []Text{text}}))
		want := drawPDF(t, save(t, WritePDF, size, Drawing{Color: black, Shapes: text.Shapes()}))
		unlike := 0
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			if Apart(got.At(x, y), want.At(x, y)) > 220 {
				unlike++
			}
		}
		if unlike > 300 { // a letter has about 1,500
			t.Errorf("%d pixels differ", unlike)
		}
	}
}

func TestAPDFBlendsWhatIsTranslucent(t *testing.T) {
	red := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	red.SetNRGBA(0, 0, color.NRGBA{R: 255, A: 128})
	red.SetNRGBA(0, 1, color.NRGBA{R: 255, A: 255})
	got := drawPDF(t, save(t, WritePDF, image.Pt(120, 80),
		Drawing{Image: red, ImageBox: Box{0, 0, 40, 80}},
		Drawing{Color: color.NRGBA{A: 64}, Boxes: []Box{{40, 0, 80, 80}}},
		Drawing{Color: black, Boxes: []Box{{80, 0, 120, 80}}},
	))
	for at, want := range map[image.Point]color.NRGBA{
		{20, 5}: {255, 127, 127, 255}, {20, 75}: {255, 0, 0, 255}, {60, 40}: {191, 191, 191, 255}, {100, 40}: black,
	} {
		if Apart(got.At(at.X, at.Y), want) > 2 {
			t.Errorf("at %v: got %v, want %v", at, got.At(at.X, at.Y), want)
		}
	}
}

func TestTouchingShapesInSeveralPathsShowNoSeam(t *testing.T) {
	Heavy(t)
	const across, pitch = 360, 2.125
	drawing := Drawing{Color: color.NRGBA{A: 204}, Shapes: tiling(across, pitch), TouchingPitch: pitch}
	path := save(t, WriteSVG, image.Pt(across*pitch, across*pitch), drawing)
	if paths := bytes.Count(Must(os.ReadFile(path)), []byte("<path")); paths < 2 {
		t.Fatalf("there is %d path", paths)
	}
	const width = 701
	Tool(t, "rsvg-convert", "-w", strconv.Itoa(width), "-o", path+".png", path)
	got := readPNG(path + ".png")
	for y := 1; y < width-1; y++ {
		for x := 1; x < width-1; x++ {
			if Apart(got.At(x, y), color.Gray{51}) > 4 {
				t.Fatalf("pixel %d, %d is %v", x, y, got.At(x, y))
			}
		}
	}
}
