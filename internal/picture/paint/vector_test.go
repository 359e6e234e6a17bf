package paint

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/field"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// written returns a page as a vector file, on paper of another colour unless the page is transparent.
func written(write func(io.Writer, surface.Paper, []surface.Layer) error, page Page) ([]byte, error) {
	paper := surface.Paper{Size: slotArea.Max, Background: color.NRGBA{G: 255, A: page.Background.A}}
	var file bytes.Buffer
	err := write(&file, paper, Must(page.Layers()))
	return file.Bytes(), err
}

// offBy returns how far a PNG of a page, enlarged 4 times, is from the painter's in the middles of its pixels.
func offBy(path string, page Page) int {
	large := Must(png.Decode(bytes.NewReader(Must(os.ReadFile(path)))))
	got := image.NewNRGBA(slotArea)
	for i := range 96 * 96 {
		got.Set(i%96, i/96, large.At(i%96*4+2, i/96*4+2))
	}
	return furthest(got, onPaper(drawn(page)))
}

func vectorPages() map[string]Page {
	return map[string]Page{
		"normal":      overprint(night, Normal),
		"multiply":    overprint(cream, Multiply),
		"screen":      overprint(night, Screen),
		"transparent": overprint(color.NRGBA{}, Multiply),
		"dissolve":    dissolved(overprint(cream, Multiply), overprint(night, Screen), 0.3),
	}
}

func TestSVGLooksLikeThePixels(t *testing.T) {
	for name, page := range vectorPages() {
		path := filepath.Join(t.TempDir(), "page.svg")
		Must(0, os.WriteFile(path, Must(written(surface.WriteSVG, page)), 0o666))
		Tool(t, "rsvg-convert", "-z", "4", "-b", "white", "-o", path+".png", path)
		if apart := offBy(path+".png", page); apart > 5 {
			t.Errorf("%s is off by %d", name, apart)
		}
	}
}

func TestPDFLooksLikeThePixels(t *testing.T) {
	pages := vectorPages()
	pages["transparent dissolve"] = dissolved(
		pageOf(patch(pink, color.NRGBA{}, image.Rect(0, 0, 3, 2))),
		pageOf(patch(blue, color.NRGBA{}, image.Rect(1, 1, 4, 3))), 0.4)
	for name, page := range pages {
		path := filepath.Join(t.TempDir(), "page")
		Must(0, os.WriteFile(path, Must(written(surface.WritePDF, page)), 0o666))
		complaint := Tool(t, "pdftoppm", "-r", "384", "-png", "-singlefile", path, path)
		if apart := offBy(path+".png", page); apart > 5 || complaint != "" {
			t.Errorf("%s is off by %d. %s", name, apart, complaint)
		}
	}
}

func TestPDFRefusesAdd(t *testing.T) {
	page := dissolved(overprint(night, Add), overprint(night, Screen), 0.5)
	if _, err := written(surface.WritePDF, page); err == nil || !strings.Contains(err.Error(), "screen") {
		t.Errorf("got %v, want an error that suggests screen", err)
	}
}

// inkscapeLayers returns the names of those at the top of an SVG.
func inkscapeLayers(page Page) (names []string) {
	var svg struct {
		Groups []struct {
			Mode  string `xml:"groupmode,attr"`
			Label string `xml:"label,attr"`
		} `xml:"g"`
	}
	Must(0, xml.Unmarshal(Must(written(surface.WriteSVG, page)), &svg))
	for _, group := range svg.Groups {
		if group.Mode == "layer" {
			names = append(names, group.Label)
		}
	}
	return names
}

func TestEachLayerIsOneOfInkscapesInAllItsSlots(t *testing.T) {
	page := overprint(cream, Multiply)
	four := big.NewRat(4, 1)
	beside := NewView(Viewport{Box: slotArea, Area: slotArea.Inset(8)}, Pose{X: four, Y: four, Scale: four})
	for _, f := range page.Frames {
		f.View = beside
		page.Frames = append(page.Frames, f)
	}
	if got, want := inkscapeLayers(page), []string{"pink & <bold>", "blue", "overlays"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePensOfLayersAreNumberedInOneSeries(t *testing.T) {
	pen := func(ink color.NRGBA, name string) Frame {
		f := inked(ink, cream, Style{Pens: true}, 4, func(x, y int) (field.Cell, bool) { return field.Cell{}, x == y })
		return f.as(Layering{Name: name, Opacity: 1})
	}
	got := inkscapeLayers(pageOf(pen(pink, "warm"), pen(blue, "cool")))
	if want := []string{"1 warm #ff48b0", "2 cool #0078bf"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
