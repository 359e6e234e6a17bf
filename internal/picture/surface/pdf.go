package surface

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
)

const pointsPerMillimetre = 72 / millimetresPerInch

// MaxPDFMillimetres is the longest side of a page that readers of PDF accept.
const MaxPDFMillimetres = 14400 / pointsPerMillimetre

// PDF writes each page as it is added, so its memory grows with neither the pages nor their shapes.
// The same pages give the same bytes.
type PDF struct {
	file    *pdfFile
	paper   Paper
	size    Point   // in points
	unit    float64 // points to a pixel
	tree    object  // the list of pages
	pages   []object
	fonts   []*pdfFont
	options []pdfOption
}

// WritePDF writes a document of one page.
func WritePDF(w io.Writer, paper Paper, layers []Layer) error {
	document := NewPDF(w, paper)
	if err := document.AddPage(layers); err != nil {
		return err
	}
	return document.Close()
}

// NewPDF starts a document. A page's trim box lies inside its bleed.
func NewPDF(w io.Writer, paper Paper) *PDF {
	p := &PDF{file: newPDFFile(w), paper: paper, size: paper.realSize().Times(pointsPerMillimetre)}
	p.unit = p.size.X / float64(paper.Size.X)
	p.tree = p.file.reserve()
	return p
}

// AddPage writes a page with some layers.
func (p *PDF) AddPage(layers []Layer) error {
	if err := checkPDFBlends(layers); err != nil {
		return err
	}
	page := p.newPage()
	content := p.file.addStream("", func(out *bufio.Writer) {
		page.out = out
		page.draw(layers)
	})
	entries, blends := p.addResources(page)
	if blends { // without this a reader may blend in the inks of its printer
		entries += "/Group<</S/Transparency/CS/DeviceRGB>>"
	}
	p.pages = append(p.pages, p.file.add("<</Type/Page/Parent %v/Contents %v\n%s\n/Resources%s>>",
		p.tree, content, p.boxes(), entries))
	return p.file.err
}

func (p *PDF) boxes() string {
	inset := func(by float64) string {
		return fmt.Sprintf("[%.2f %.2f %.2f %.2f]", by, by, p.size.X-by, p.size.Y-by)
	}
	return fmt.Sprintf("/MediaBox [0 0 %.2f %.2f]/BleedBox %s/TrimBox %s",
		p.size.X, p.size.Y, inset(0), inset(p.paper.Bleed*pointsPerMillimetre))
}

// addResources writes a page's images and groups. It returns the dictionary of the names in its content, and
// whether anything there is see-through.
func (p *PDF) addResources(page *pdfPage) (dictionary string, blends bool) {
	entries := []byte("<</Font<<")
	for _, font := range p.fonts {
		entries = fmt.Appendf(entries, "%s %v", font.name(), font.object)
	}
	entries = append(entries, ">>/ExtGState<<"...)
	for _, alpha := range slices.Sorted(maps.Keys(page.opacities)) {
		entries = fmt.Appendf(entries, "/A%d<</ca %.3f/CA %.3[2]f>>", alpha, float64(alpha)/255)
	}
	for i, state := range page.states {
		entries = fmt.Appendf(entries, "/S%d<<%s>>", i, state)
	}
	entries = append(entries, ">>/XObject<<"...)
	blends = len(page.opacities)+len(page.groups) > 0
	for i, d := range page.images {
		picture := enlarged(d.Image, p.imageWidth(d.ImageBox))
		entries = fmt.Appendf(entries, "/I%d %v", i, p.file.addImage(picture))
		blends = blends || !picture.Opaque()
	}
	for i, group := range page.groups {
		if group.draw != nil {
			p.addGroup(group)
		}
		entries = fmt.Appendf(entries, "/G%d %v", i, group.object)
	}
	if len(page.options) > 0 {
		entries = append(entries, ">>/Properties<<"...)
	}
	for _, number := range page.options {
		entries = fmt.Appendf(entries, "/L%d %v", number, p.options[number].object)
	}
	return string(entries) + ">>>>", blends
}

// imageWidth returns how many samples across a box are too fine to be told apart.
func (p *PDF) imageWidth(box Box) float64 {
	const printDPI = 150
	if p.paper.DPI == 0 {
		return box.Width()
	}
	return box.Width() * p.unit / 72 * printDPI
}

// font returns the document's form of a font.
func (p *PDF) font(source *Font) *pdfFont {
	for _, font := range p.fonts {
		if font.source == source {
			return font
		}
	}
	font := newPDFFont(source, p.file.reserve())
	p.fonts = append(p.fonts, font)
	return font
}

// Close ends the document, which must have a page. It does not close the writer.
func (p *PDF) Close() error {
	for _, font := range p.fonts {
		font.write(p.file)
	}
	var kids strings.Builder
	for _, page := range p.pages {
		fmt.Fprintln(&kids, page)
	}
	p.file.define(p.tree, "<</Type/Pages/Count %d/Kids[\n%s]>>", len(p.pages), kids.String())
	catalog := p.file.add("<</Type/Catalog/Pages %v%s>>", p.tree, p.addOptions())
	about := ""
	if p.paper.Title != "" {
		about = "/Title<FEFF" + hexUTF16(p.paper.Title) + ">"
	}
	if p.paper.Description != "" {
		about += "/Subject<FEFF" + hexUTF16(p.paper.Description) + ">"
	}
	return p.file.end(catalog, p.file.add("<</Producer(lifereel)%s>>", about))
}

// hexUTF16 returns text in a form in which no character can be taken for syntax.
func hexUTF16(text string) string {
	var digits []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		digits = fmt.Appendf(digits, "%04X", unit)
	}
	return string(digits)
}
