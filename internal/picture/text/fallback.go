package text

import (
	"io"
	"log"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// systemFonts is scanned only when a character is first missed. The library keeps its list in the user's cache folder.
var systemFonts = sync.OnceValue(func() *fontscan.FontMap {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = fonts.UseSystemFonts("") // without any, characters are reported as missing
	return fonts
})

// fallback gives each character the line's own font if that has it, or else one of the system's that does.
type fallback struct{ *Face }

// ResolveFace returns the font for a character.
func (f fallback) ResolveFace(r rune) *font.Face {
	if _, has := f.own.NominalGlyph(r); has {
		return f.own
	}
	query := fontscan.Query{Families: []string{"Noto Sans", fontscan.SansSerif, fontscan.Math}}
	if f.bold {
		query.Aspect.Weight = font.WeightBold
	}
	fonts := systemFonts()
	fonts.SetQuery(query)
	fonts.SetScript(language.LookupScript(r))
	if face := fonts.ResolveFace(r); face != nil && draws(face, r) {
		return face
	}
	return f.own
}
