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

// Facts are the placeholders that are left in a piece's words, in braces, until its pattern has been analysed.
var Facts = []string{"kind", "period", "velocity"}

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
	return scalar(parseWords).read(c, n)
}}

func parseWords(text string) (string, error) {
	if utf8.RuneCountInString(text) > maxTextLength {
		return "", mistake.Newf("this text has more than %d characters", maxTextLength).Try("shorten it")
	}
	text = drawable(text)
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		return "", mistake.New("this text has a control character, as a backslash makes inside double quotes",
			"use single quotes, as in '\\alpha'")
	}
	return text, nil
}

// template finds the placeholders in some text. Braces around anything that is not like one are only text.
func (c *checker) template(d *document, rule life.Rule, text setting[string]) (template overlay.Template) {
	addWords := func(words string) {
		if words != "" {
			template = append(template, overlay.Part{Words: words})
		}
	}
	end := 0
	for _, span := range placeholder.FindAllStringIndex(text.value, -1) {
		addWords(text.value[end:span[0]])
		end = span[1]
		mark := text.value[span[0]:end]
		name := yamltree.Canonical(strings.Trim(mark, "{} "))
		figure, err := placeholderFigure(rule, name)
		if err != nil && !d.keys.panels.given() { // a panel may bring a world of its own
			c.fail(text.node, err)
		} else if figure != "" {
			template = append(template, overlay.Part{Figure: figure})
		} else if words, ok := c.fixedWords(d, rule, name); ok {
			addWords(words)
		} else if err := checkUnknownPlaceholder(mark, name, rule); err != nil {
			c.fail(text.node, err)
		} else {
			addWords(mark)
		}
	}
	addWords(text.value[end:])
	return template
}

// fixedWords returns what a placeholder stands for, if that is the same at every generation.
func (c *checker) fixedWords(d *document, rule life.Rule, name string) (string, bool) {
	switch name {
	case "rule":
		return plainName(rule), true
	case "title":
		return d.Title, true
	}
	if slices.Contains(Facts, name) {
		return "{" + name + "}", true
	}
	if value := valueAt(name, d.root, c.placeholders()); value != nil {
		return drawable(inWords(value)), true
	}
	return "", false
}

// checkUnknownPlaceholder returns a mistake if some text in braces seems meant to stand for something.
func checkUnknownPlaceholder(mark, name string, rule life.Rule) error {
	section, _, dotted := strings.Cut(name, ".")
	if dotted && slices.Contains(sceneKeyNames(), section) {
		return mistake.New(mark+" is not a key that this scene gives", "give it a value, or take it out of the text")
	}
	known := slices.Concat(replay.CommonNames(), []string{"rule", "title"}, Facts, stateNamesOf(rule).distinct())
	if near := suggest.Nearest(name, known); len(name) > 3 && near != "" {
		return mistake.New("unknown figure "+mark, "did you mean {"+near+"}?")
	}
	return nil
}

// plainName returns a rule without its world, and a Generations rule with letters, not as Golly's /2/3.
func plainName(rule life.Rule) string {
	if words := ownRuleInWords(rule); words != "" {
		return words
	}
	name, _, _ := strings.Cut(rule.InWords(), ":")
	terms := strings.Split(name, "/")
	if len(terms) == 3 && rule.Decays() && terms[2] == strconv.Itoa(rule.States()) {
		return fmt.Sprintf("B%s/S%s/C%s", terms[1], terms[0], terms[2])
	}
	return name
}

// checkGlyphs warns of characters that are neither in a font, or the built-in one if it is nil, nor in the system's.
func (c *checker) checkGlyphs(text string, font *surface.Font) {
	missing, _ := cmp.Or(font, surface.Regular()).Missing(text)
	if missing != "" {
		first, _ := utf8.DecodeRuneInString(missing)
		c.warn("the fonts here cannot draw %s (%U) in %s; install one that can, or name it with style.font",
			mistake.Quote(missing), first, mistake.Quote(text))
	}
}
