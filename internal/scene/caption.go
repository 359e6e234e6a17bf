package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

const maxTextLength = 2000

// drawable returns text as fonts expect it: an accent that was typed apart joins its letter.
func drawable(text string) string {
	return strings.NewReplacer("\t", " ", "\r\n", "\n", "\r", "\n").Replace(norm.NFC.String(text))
}

// words is text that may be drawn.
var words = kind[string]{read: func(c *checker, n *yamltree.Node) (string, bool) {
	if n.Kind == yamltree.Map {
		c.fail(n, mistake.New("text that starts with { needs quotes", `write it as in "{generation}"`))
		return "", false
	}
	return scalar(func(text string) (string, error) {
		if utf8.RuneCountInString(text) > maxTextLength {
			return "", mistake.Newf("this text has more than %d characters", maxTextLength).Try("shorten it")
		}
		if text = drawable(text); strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			return "", mistake.New("this text has a control character, as a backslash makes inside double quotes", "use single quotes, as in '\\alpha'")
		}
		return text, nil
	}).read(c, n)
}}

// template finds the placeholders in some text. Braces around anything that is not like one are only text.
func (c *checker) template(d *document, rule life.Rule, text setting[string]) (parts overlay.Template) {
	say := func(words string) {
		if words != "" {
			parts = append(parts, overlay.Part{Words: words})
		}
	}
	fixed, end := map[string]string{"rule": plainName(rule), "title": d.Title}, 0
	for _, span := range placeholder.FindAllStringIndex(text.value, -1) {
		say(text.value[end:span[0]])
		mark := text.value[span[0]:span[1]]
		name := yamltree.Canonical(strings.Trim(mark, "{} "))
		section, _, dotted := strings.Cut(name, ".")
		names := slices.Concat(replay.FigureNames[:], []string{"rule", "title"})
		switch value := valueAt(name, d.root, c.varied); {
		case slices.Contains(replay.FigureNames[:], name):
			parts = append(parts, overlay.Part{Figure: replay.Figure(slices.Index(names, name))})
		case slices.Contains(names, name):
			say(fixed[name])
		case value != nil:
			say(drawable(inWords(value)))
		case dotted && slices.Contains(keyNames(new(sceneKeys).keyList()), section):
			c.fail(text.node, mistake.New(mark+" is not a key that this scene gives", "give it a value, or take it out of the text"))
		case len(name) > 3 && suggest.Nearest(name, names) != "":
			c.fail(text.node, mistake.New("unknown figure "+mark, "did you mean {"+suggest.Nearest(name, names)+"}?"))
		default:
			say(mark)
		}
		end = span[1]
	}
	say(text.value[end:])
	return parts
}

// plainName returns a rule without its world, and a Generations rule with letters, not as Golly's /2/3.
func plainName(rule life.Rule) string {
	name, _, _ := strings.Cut(rule.String(), ":")
	if parts := strings.Split(name, "/"); len(parts) == 3 && rule.Decays() && parts[2] == strconv.Itoa(rule.States()) {
		return fmt.Sprintf("B%s/S%s/C%s", parts[1], parts[0], parts[2])
	}
	return name
}

// checkGlyphs warns of characters that a font, or the built-in one if it is nil, cannot draw.
func (c *checker) checkGlyphs(text string, font *surface.Font) {
	if missing := cmp.Or(font, surface.Regular()).Missing(strings.ReplaceAll(text, "\n", " ")); missing != "" {
		c.warnings = append(c.warnings, fmt.Sprintf("the font cannot draw %s in %s; name a font that can with style.font", mistake.Quote(missing), mistake.Quote(text)))
	}
}
