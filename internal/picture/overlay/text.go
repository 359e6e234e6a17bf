package overlay

import (
	"strings"

	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/picture/text"
)

// lineHeight is in ems.
const lineHeight = 1.3

// lettering is a font at a size.
type lettering struct {
	font *surface.Font
	size float64
}

func (l lettering) scaled(by float64) lettering { return lettering{l.font, l.size * by} }

func (l lettering) width(words string) float64 { return l.font.Width(words) * l.size }

func (l lettering) line() float64 { return lineHeight * l.size }

// set returns one line whose capitals are centred on a point's height. align is the share of it that
// lies left of the point.
func (l lettering) set(words string, at surface.Point, align float64) surface.Text {
	offset := pt(-align*l.width(words), l.font.CapHeight()*l.size/2)
	return surface.Text{Words: words, Font: l.font, Size: l.size, At: at.Plus(offset)}
}

// paragraph is text broken into lines.
type paragraph struct {
	lettering
	lines []string
}

// wrap breaks text at its own line breaks, and between words to stay within a width. It makes the
// lettering smaller if one word is too wide.
func (l lettering) wrap(words string, width float64) paragraph {
	given := strings.Split(strings.TrimRight(words, "\n"), "\n")
	for _, line := range given {
		for _, word := range text.Words(line) {
			if wide := l.width(strings.TrimRight(word, " ")); wide > width {
				l = l.scaled(max(width, 1) / wide)
			}
		}
	}
	p := paragraph{lettering: l}
	for _, line := range given {
		p.addLines(line, width)
	}
	return p
}

// addLines adds text that has no line breaks of its own.
func (p *paragraph) addLines(words string, width float64) {
	line, used := "", 0.0
	for _, word := range text.Words(words) {
		bare := strings.TrimRight(word, " ")
		if used+p.width(bare) > width+0.01 && bare != "" && line != "" {
			p.lines = append(p.lines, strings.TrimRight(line, " "))
			line, used = "", 0
		}
		line += word
		used += p.width(word)
	}
	p.lines = append(p.lines, line)
}

func (p paragraph) extent() surface.Point {
	size := pt(0, p.line()*float64(len(p.lines)))
	for _, line := range p.lines {
		size.X = max(size.X, p.width(line))
	}
	return size
}

// in returns the lines from the top of a box. align is 0 for its left side, and 1 for its right.
func (p paragraph) in(box surface.Box, align float64) (texts []surface.Text) {
	for i, line := range p.lines {
		if line != "" {
			at := pt(box.Left+align*box.Width(), box.Top+(float64(i)+0.5)*p.line())
			texts = append(texts, p.set(line, at, align))
		}
	}
	return texts
}
