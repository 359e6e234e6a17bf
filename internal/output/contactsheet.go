package output

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/render/encode"
)

// MaxContacts is the most pictures on a contact sheet.
const MaxContacts = 2500

// GatheredLook is what a page of variations takes from the scene.
type GatheredLook struct {
	Alt        string
	Background color.NRGBA
	Font       *surface.Font // nil for the built-in ones
	Size       image.Point   // of a chart; zero for the usual
}

// ContactSide returns the most pixels on a side of each of so many pictures, which keeps their memory within a bound.
func ContactSide(count int) int {
	const largest, allPixels = 640, 16_000_000
	return min(int(math.Sqrt(allPixels/float64(count))), largest)
}

func (c *Collector) startSheet(look GatheredLook, count int) {
	contacts := make([]overlay.Contact, 0, count)
	c.Add = func(e Entry) error {
		contacts = append(contacts, overlay.Contact{
			Picture: e.Picture, Number: e.Number, Label: e.label(c.out.Gathering.Keys),
		})
		return nil
	}
	c.end = func() error {
		size, drawings := overlay.ContactSheet(c.work.Title, contacts, look.Font)
		return c.writeDrawings(look, size, drawings)
	}
}

// columnInWords names a figure or a key that varies, as on an axis.
func columnInWords(column string) string {
	switch column {
	case "population", "density":
		return "Final " + column
	case "settles_at":
		return "Generations to settle"
	}
	words := strings.NewReplacer(".", " ", "_", " ").Replace(strings.TrimPrefix(column, "seed."))
	first, length := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[length:]
}

func (c *Collector) startChart(look GatheredLook) {
	g := c.out.Gathering
	chart := overlay.Chart{Title: c.work.Title, Across: columnInWords(g.X), Up: columnInWords(g.Y), Font: look.Font}
	if len(g.Names) > 0 {
		chart.Across, chart.Up = g.Names[0], g.Names[1]
	}
	blanks := 0
	x, y := slices.Index(c.columns(), g.X), slices.Index(c.columns(), g.Y)
	c.Add = func(e Entry) error {
		row := slices.Concat(e.Values, e.Figures)
		if value, err := strconv.ParseFloat(row[y], 64); err == nil && row[x] != "" {
			chart.Add(row[x], value)
		} else {
			blanks++
		}
		return nil
	}
	c.end = func() error {
		size := cmp.Or(look.Size, image.Pt(1600, 1000))
		if blanks > 0 {
			const format = "%s leaves out %s that lack its figures, as a run does that has not settled, or has no music"
			c.work.Warn(fmt.Sprintf(format, c.out.Path, units.Counted(blanks, "variation")))
		}
		return c.writeDrawings(look, size, chart.Drawings(size))
	}
}

// writeDrawings puts some on white, in the output's format.
func (c *Collector) writeDrawings(look GatheredLook, size image.Point, drawings []surface.Drawing) error {
	paper := surface.Paper{Size: size, Background: overlay.PlainPage, Title: c.work.Title, Description: look.Alt}
	if write := c.out.Format.writeLayers; write != nil {
		return write(c.file, paper, []surface.Layer{{Drawings: drawings}})
	}
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(picture, picture.Rect, image.NewUniform(paper.Background), image.Point{}, draw.Src)
	new(surface.Raster).DrawAll(picture, drawings)
	return (&encode.PNG{Title: paper.Title, Description: paper.Description}).Encode(c.file, picture)
}
