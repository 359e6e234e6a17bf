package surface

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
)

// pdfPage writes what a page or a group shows, in the paper's pixels, and notes the resources that it names.
type pdfPage struct {
	document  *PDF
	out       *bufio.Writer
	opacities map[uint8]bool
	images    []*Drawing
	groups    []pdfGroup
	states    []string // the entries of the graphics states that groups are painted in
	options   []int    // among the document's
}

func (p *PDF) newPage() *pdfPage { return &pdfPage{document: p, opacities: map[uint8]bool{}} }

func (p *pdfPage) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.out, format, args...) }

func (p *pdfPage) draw(layers []Layer) {
	d := p.document
	paper, layers := d.paper.underLayers(layers)
	p.printf("q %.8f 0 0 %.8f 0 %.4f cm 1 J 1 j\n", d.unit, -d.unit, d.size.Y)
	p.fill(paper.Background)
	p.layers(layers)
	p.printf("Q\n")
}

// fill covers the paper with a colour, unless that is transparent.
func (p *pdfPage) fill(c color.NRGBA) {
	if d := p.document; c.A != 0 {
		p.drawing(&Drawing{Color: c, Boxes: []Box{{0, 0, d.size.X / d.unit, d.size.Y / d.unit}}})
	}
}

// clip hides what is outside an area, unless that is empty.
func (p *pdfPage) clip(area image.Rectangle) {
	if !area.Empty() {
		p.printf("%d %d %d %d re W n\n", area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	}
}

func (p *pdfPage) drawings(drawings []Drawing) {
	for i := range drawings {
		p.drawing(&drawings[i])
	}
}

func (p *pdfPage) drawing(d *Drawing) {
	ink := fmt.Sprintf("%.4f %.4f %.4f", float64(d.Color.R)/255, float64(d.Color.G)/255, float64(d.Color.B)/255)
	p.printf("q %s rg %[1]s RG\n", ink)
	if d.Color.A != 0xff && d.Image == nil {
		p.opacities[d.Color.A] = true
		p.printf("/A%d gs\n", d.Color.A)
	}
	for _, t := range d.Texts {
		p.text(t)
	}
	p.clip(d.Clip)
	if d.Image != nil {
		b := d.ImageBox
		p.printf("q %.3f 0 0 %.3f %.3f %.3f cm /I%d Do Q\n", b.Width(), -b.Height(), b.Left, b.Bottom, len(p.images))
		p.images = append(p.images, d)
	}
	p.path(boxShapes(d.Boxes), 0)
	p.path(d.Shapes, d.Stroke)
	p.printf("Q\n")
}

// text writes one line. If it is shaped, or its font is not embedded, it is outlines under text that is not painted.
func (p *pdfPage) text(t Text) {
	const filled, invisible = 0, 3
	font := p.document.font(t.Font)
	write := func(characters string, mode int, left, stretch float64) {
		p.printf("BT %s %.3f Tf %d Tr %.4f 0 0 -1 %.3f %.3f Tm <%X> Tj ET\n",
			font.name(), t.Size, mode, stretch, t.At.X+left*t.Size, t.At.Y, font.encode(characters))
	}
	line := t.Font.shape(t.Words)
	if line == nil && font.embedded() {
		write(t.Words, filled, 0, 1)
		return
	}
	p.path(t.Shapes(), 0)
	if line == nil {
		write(t.Words, invisible, 0, 1)
		return
	}
	for _, run := range line.Runs {
		write(run.Characters, invisible, run.Left, max(run.Width, 0.01)/font.width(run.Characters))
	}
}

// path writes shapes as one path, since touching shapes that are filled one by one show hairlines.
func (p *pdfPage) path(shapes []Shape, stroke float64) {
	if len(shapes) == 0 {
		return
	}
	paint := "f\n"
	if stroke > 0 {
		p.printf("%.3f w\n", stroke)
		paint = "S\n"
	}
	outlines := map[pose]Path{}
	var data []byte
	for _, shape := range shapes {
		outline, ok := outlines[shape.pose()]
		if !ok {
			outline = shape.posed()
			outlines[shape.pose()] = outline
		}
		data = appendPDFOutline(data[:0], outline, shape.At)
		if _, err := p.out.Write(data); err != nil {
			return
		}
	}
	p.printf("%s", paint)
}

func appendPDFOutline(b []byte, outline Path, at Point) []byte {
	for _, s := range outline {
		if s.verb == curve {
			b = appendPoints(b, s.points[1].Plus(at), s.points[2].Plus(at))
		}
		if s.verb != closed {
			b = appendPoints(b, s.points[0].Plus(at))
		}
		b = append(b, "mlch"[s.verb], '\n')
	}
	return b
}
