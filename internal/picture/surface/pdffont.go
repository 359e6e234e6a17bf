package surface

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// pdfEm is the size of an em in a PDF's font metrics.
const pdfEm = 1000

// pdfFont numbers a font's characters in the order of their first use. That code is also the number of
// the character's glyph in the embedded subset.
//
// Only the built-in fonts are embedded, because any other's tables may be damaged, and its licence may
// forbid it. Such a font has its own widths and characters here, for searching, but a built-in one's glyphs.
type pdfFont struct {
	object     object
	source     *Font
	glyphs     *Font
	codes      map[rune]uint16
	characters []rune // by code
}

func newPDFFont(source *Font, o object) *pdfFont {
	f := &pdfFont{object: o, source: source, glyphs: Regular(), codes: map[rune]uint16{}}
	f.characters = []rune{noCharacter} // code 0 is kept for the glyph of a missing character
	if source == Bold() {
		f.glyphs = source
	}
	return f
}

// noCharacter is in no font.
const noCharacter = unicode.MaxRune

func (f *pdfFont) embedded() bool { return f.glyphs == f.source }

// name returns what a page calls the font.
func (f *pdfFont) name() string { return fmt.Sprintf("/F%d", int(f.object)) }

// encode returns the two-byte codes of some text.
func (f *pdfFont) encode(text string) (codes []byte) {
	for _, r := range text {
		if f.codes[r] == 0 && len(f.characters) < math.MaxUint16 {
			f.codes[r] = uint16(len(f.characters))
			f.characters = append(f.characters, r)
		}
		codes = binary.BigEndian.AppendUint16(codes, f.codes[r])
	}
	return codes
}

// width returns the ems that a reader gives to some characters. None has too little to be told from the next.
func (f *pdfFont) width(characters string) (ems float64) {
	for _, r := range characters {
		g := f.source.glyph(r)
		if g.missing || g.advance == 0 && !f.embedded() {
			ems += 0.5
		} else {
			ems += g.advance
		}
	}
	return ems
}

// write defines the font, once all its text is known.
func (f *pdfFont) write(file *pdfFile) {
	var indices []sfnt.GlyphIndex
	var widths []byte
	for _, r := range f.characters {
		indices = append(indices, f.glyphs.glyph(r).index)
		widths = fmt.Appendf(widths, "%.2f\n", f.width(string(r))*pdfEm)
	}
	subset := subsetTrueType(f.glyphs.data, indices)
	name, _ := f.glyphs.parsed.Name(nil, sfnt.NameIDPostScript) // the built-in fonts have one
	name = subsetTag(subset) + "+" + name
	program := file.addStream(fmt.Sprint("/Length1 ", len(subset)), func(out *bufio.Writer) {
		_, _ = out.Write(subset)
	})
	descriptor := file.add("<</Type/FontDescriptor/FontName/%s/FontFile2 %v%s>>", name, program, f.metrics())
	glyphs := file.add("<</Type/Font/Subtype/CIDFontType2/BaseFont/%s/FontDescriptor %v/CIDToGIDMap/Identity"+
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[0[\n%s]]>>", name, descriptor, widths)
	characters := file.addStream("", f.writeCharacters)
	file.define(f.object, "<</Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H"+
		"/DescendantFonts[%v]/ToUnicode %v>>", name, glyphs, characters)
}

// subsetTag returns the six capitals that tell one subset of a font from another.
func subsetTag(subset []byte) string {
	sum := crc32.ChecksumIEEE(subset)
	tag := make([]byte, 6)
	for i := range tag {
		tag[i] = 'A' + byte(sum%26)
		sum /= 26
	}
	return string(tag)
}

// metrics returns the measures that a font's descriptor must have. In them y grows upward.
func (f *pdfFont) metrics() string {
	box, _ := f.glyphs.parsed.Bounds(nil, fixed.I(pdfEm), font.HintingNone) // the built-in fonts are sound
	m, _ := f.glyphs.parsed.Metrics(nil, fixed.I(pdfEm), font.HintingNone)
	return fmt.Sprintf("/Flags 4/ItalicAngle 0/StemV 100/FontBBox[%d %d %d %d]/Ascent %d/Descent %d/CapHeight %d",
		box.Min.X.Floor(), -box.Max.Y.Ceil(), box.Max.X.Ceil(), -box.Min.Y.Floor(),
		m.Ascent.Round(), -m.Descent.Round(), Round(f.glyphs.CapHeight()*pdfEm))
}

// writeCharacters writes the map from codes to characters, with which a reader searches and copies.
func (f *pdfFont) writeCharacters(out *bufio.Writer) {
	const longestList = 100 // that the format allows
	_, _ = out.WriteString("/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n" +
		"/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n" +
		"/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n" +
		"1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n")
	for list := range slices.Chunk(f.characters[1:], longestList) {
		_, _ = fmt.Fprintf(out, "%d beginbfchar\n", len(list))
		for _, r := range list {
			_, _ = fmt.Fprintf(out, "<%04X> <%s>\n", f.codes[r], hexUTF16(string(r)))
		}
		_, _ = out.WriteString("endbfchar\n")
	}
	_, _ = out.WriteString("endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n")
}
