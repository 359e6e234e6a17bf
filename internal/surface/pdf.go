package surface

import (
	"bytes"
	"fmt"
	"image/png"
	"io"
	"regexp"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
)

const pointsPerMillimetre = 72 / 25.4

// MaxPDFMillimetres is the longest side of a page that readers of PDF accept.
const MaxPDFMillimetres = 14400 / pointsPerMillimetre

// PDF gathers pages in memory, and then writes them.
type PDF struct {
	file    *fpdf.Fpdf
	paper   Paper
	size    Point   // in points
	unit    float64 // points to a pixel
	fonts   map[*Font]string
	images  int
	content []byte
	// Bytes is about how much memory the pages hold.
	Bytes int
}

// NewPDF starts a document. A page's trim box lies inside its bleed.
func NewPDF(paper Paper) *PDF {
	size := paper.realSize().Times(pointsPerMillimetre)
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.X, Ht: size.Y}})
	// The same scene must give the same bytes.
	file.SetCatalogSort(true)
	file.SetCreationDate(time.Unix(0, 0).UTC())
	file.SetModificationDate(time.Unix(0, 0).UTC())
	file.SetProducer("lifereel", false)
	file.SetAutoPageBreak(false, 0)
	if paper.Title != "" {
		file.SetTitle(basicPlane(paper.Title), true)
	}
	return &PDF{file: file, paper: paper, size: size, unit: size.X / float64(paper.Size.X), fonts: map[*Font]string{}}
}

// basicPlane replaces the characters above U+FFFF, at which fpdf would panic.
func basicPlane(text string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xffff {
			return '\ufffd'
		}
		return r
	}, text)
}

// AddPage adds a page with the figures of some layers.
func (p *PDF) AddPage(layers []Layer) {
	p.file.AddPage()
	bleed := p.paper.Bleed * pointsPerMillimetre
	p.file.SetPageBox("bleed", 0, 0, p.size.X, p.size.Y)
	p.file.SetPageBox("trim", bleed, bleed, p.size.X-2*bleed, p.size.Y-2*bleed)
	if p.paper.Background.A != 0 {
		p.figure(&Figure{Color: p.paper.Background, Boxes: []Box{{0, 0, p.size.X / p.unit, p.size.Y / p.unit}}})
	}
	for _, layer := range layers {
		for i := range layer.Figures {
			p.figure(&layer.Figures[i])
		}
	}
}

func (p *PDF) figure(f *Figure) {
	if f.Color.A != 0xff && f.Image == nil {
		p.file.SetAlpha(float64(f.Color.A)/255, "Normal")
		defer p.file.SetAlpha(1, "Normal")
	}
	for _, t := range f.Texts {
		p.text(f, t)
	}
	if !f.Clip.Empty() {
		clip := BoxOf(f.Clip)
		p.file.ClipRect(clip.Left*p.unit, clip.Top*p.unit, clip.Width()*p.unit, clip.Height()*p.unit, false)
		defer p.file.ClipEnd()
	}
	if f.Image != nil {
		var encoded bytes.Buffer
		_ = png.Encode(&encoded, f.Image) // a buffer cannot fail
		p.images, p.Bytes = p.images+1, p.Bytes+encoded.Len()
		name, options, b := fmt.Sprint("image", p.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}, f.ImageBox
		p.file.RegisterImageOptionsReader(name, options, &encoded)
		p.file.ImageOptions(name, b.Left*p.unit, b.Top*p.unit, b.Width()*p.unit, b.Height()*p.unit, false, options, 0, "")
	}
	p.path(f, boxShapes(f.Boxes), 0)
	p.path(f, f.Shapes, f.Stroke)
}

// path writes shapes as one path, in pixels. fpdf's own drawing would round them to 0.01 point.
func (p *PDF) path(f *Figure, shapes []Shape, stroke float64) {
	if len(shapes) == 0 {
		return
	}
	ink := fmt.Sprintf("%.4f %.4f %.4f", float64(f.Color.R)/255, float64(f.Color.G)/255, float64(f.Color.B)/255)
	b := fmt.Appendf(p.content[:0], "q %.8f 0 0 %.8f 0 %.4f cm %s rg %[4]s RG %.3f w 1 J 1 j\n", p.unit, -p.unit, p.size.Y, ink, stroke)
	posed := map[pose]Path{}
	for _, shape := range shapes {
		if posed[shape.pose()] == nil {
			posed[shape.pose()] = shape.posed()
		}
		for _, s := range posed[shape.pose()] {
			if s.verb == curve {
				b = appendPoints(b, s.points[1].Plus(shape.At), s.points[2].Plus(shape.At))
			}
			if s.verb != closed {
				b = appendPoints(b, s.points[0].Plus(shape.At))
			}
			b = append(b, "mlch"[s.verb], '\n')
		}
	}
	paint := "f Q\n"
	if stroke > 0 {
		paint = "S Q\n"
	}
	b = append(b, paint...)
	p.content, p.Bytes = b, p.Bytes+len(b)
	p.file.RawWriteBuf(bytes.NewReader(p.content))
}

func (p *PDF) text(f *Figure, t Text) {
	if p.fonts[t.Font] == "" && t.Font.embeddable() {
		p.fonts[t.Font] = fmt.Sprint("font", len(p.fonts))
		p.file.AddUTF8FontFromBytes(p.fonts[t.Font], "", bytes.Clone(t.Font.data))
	}
	if p.fonts[t.Font] == "" || t.Font.Missing(t.Words) != "" || basicPlane(t.Words) != t.Words {
		// The letters are drawn as outlines, under text in the embedded font that is not painted.
		p.path(f, t.Shapes(), 0)
		const invisible, filled = 3, 0
		p.file.SetTextRenderingMode(invisible)
		defer p.file.SetTextRenderingMode(filled)
		t.Font, t.Words = Regular(), strings.Map(func(r rune) rune {
			if Regular().glyph(r).missing {
				return '?'
			}
			return r
		}, t.Words)
		p.text(f, t)
		return
	}
	p.file.SetFont(p.fonts[t.Font], "", t.Size*p.unit)
	p.file.SetTextColor(int(f.Color.R), int(f.Color.G), int(f.Color.B))
	p.file.Text(t.At.X*p.unit, t.At.Y*p.unit, t.Words)
}

// embeddable is true only of the built-in fonts. fpdf trusts a font's tables, and panics at a bad one.
func (f *Font) embeddable() bool { return f == Regular() || f == Bold() }

// boxesOutOfOrder finds one of the two orders in which fpdf, at random, writes a page's boxes.
var boxesOutOfOrder = regexp.MustCompile(`(/TrimBox \[[-0-9. ]+\]\n)(/BleedBox \[[-0-9. ]+\]\n)`)

// Write writes the document, which must have a page, and ends it.
func (p *PDF) Write(w io.Writer) error {
	var file bytes.Buffer
	if err := p.file.Output(&file); err != nil {
		return err
	}
	_, err := w.Write(boxesOutOfOrder.ReplaceAll(file.Bytes(), []byte("$2$1")))
	return err
}
