// Package text shapes a line in any script: it joins letters, orders right-to-left words, and finds in the system's
// fonts the characters that a line's own font lacks.
package text

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// Face is a font to shape with. It may be shared between goroutines.
type Face struct {
	own  *font.Face
	bold bool
}

// Parse reads a TrueType or OpenType font, or the first of a collection.
func Parse(data []byte) (*Face, error) {
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil || len(loaders) == 0 {
		return nil, errors.Join(errors.New("it holds no font"), err)
	}
	first, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	return &Face{font.NewFace(first), first.Describe().Aspect.Weight >= font.WeightSemibold}, nil
}

// Line is some shaped text. It is measured in ems from the left end of its baseline, and y grows downward.
type Line struct {
	Glyphs []Glyph
	Runs   []Run // from left to right
	Width  float64
	// Missing has the characters that no font can draw, and Borrowed those that only the system's can.
	Missing, Borrowed string
}

// Glyph is one shape of a font, and where it goes.
type Glyph struct {
	Key  GlyphKey
	X, Y float64
}

// GlyphKey can be a map's.
type GlyphKey struct {
	face *font.Face
	id   font.GID
}

// Run is characters of one script, font and direction, in the order in which they are seen from left to right.
type Run struct {
	Characters  string
	Left, Width float64
}

// em is the size at which text is shaped.
const em = 2048

// shared guards all the library's objects, which have caches.
var shared struct {
	sync.Mutex
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}

// Shape returns a line, which runs in the direction of most of its letters.
func (f *Face) Shape(words string) (line Line) {
	shared.Lock()
	defer shared.Unlock()
	for _, run := range f.runsOf([]rune(words)) {
		line.add(run, shared.shaper.Shape(run), run.Face != f.own)
	}
	return line
}

func (l *Line) add(run shaping.Input, shaped shaping.Output, borrowed bool) {
	inEms := func(length fixed.Int26_6) float64 { return float64(length) / (64 * em) }
	left := l.Width
	for _, g := range shaped.Glyphs {
		l.Glyphs = append(l.Glyphs, Glyph{GlyphKey{run.Face, g.GlyphID}, l.Width + inEms(g.XOffset), -inEms(g.YOffset)})
		l.Width += inEms(g.Advance)
	}
	characters := slices.Clone(run.Text[run.RunStart:run.RunEnd])
	for _, r := range characters {
		switch {
		case !unicode.IsGraphic(r) || unicode.In(r, unicode.Zs, unicode.Variation_Selector):
		case !draws(run.Face, r):
			l.Missing = withOnce(l.Missing, r)
		case borrowed:
			l.Borrowed = withOnce(l.Borrowed, r)
		}
	}
	if run.Direction == di.DirectionRTL {
		slices.Reverse(characters)
	}
	l.Runs = append(l.Runs, Run{string(characters), left, l.Width - left})
}

func withOnce(characters string, r rune) string {
	if strings.ContainsRune(characters, r) {
		return characters
	}
	return characters + string(r)
}

// draws reports whether a font has a character as an outline, and not as a picture in colour.
func draws(face *font.Face, r rune) bool {
	id, has := face.NominalGlyph(r)
	if has {
		_, has = face.GlyphDataOutline(id)
	}
	return has
}

// Pen is told a glyph's outline, in ems, with y growing downward. A point has an x and a y.
type Pen interface {
	Move(to [2]float64)
	// Draw goes to the last of some points. Any before it are the controls of a Bézier curve.
	Draw(points ...[2]float64)
}

// Trace draws the glyph.
func (k GlyphKey) Trace(pen Pen) {
	shared.Lock()
	defer shared.Unlock()
	outline, _ := k.face.GlyphDataOutline(k.id) // with none, there is nothing to draw
	unit := 1 / float64(k.face.Upem())
	for _, s := range outline.Segments {
		var points [][2]float64
		for _, p := range s.ArgsSlice() {
			points = append(points, [2]float64{float64(p.X) * unit, -float64(p.Y) * unit})
		}
		if s.Op == opentype.SegmentOpMoveTo {
			pen.Move(points[0])
		} else {
			pen.Draw(points...)
		}
	}
}
