package yamltree

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

const (
	noBreakSpace = "\u00a0"
	// filler follows a space that replaces a no-break one, so that an offset means the same in both texts.
	filler = "\x00"
)

var (
	// noBreakBlanks are no-break spaces in places where YAML may need plain ones.
	noBreakBlanks = lazyregexp.New(`(?m)(^|[:,-])[ \x{a0}]*\x{a0}[ \x{a0}]*`)
	// scalarStart is what comes before a scalar's own text: an anchor, a tag, or the first line of a block.
	scalarStart = lazyregexp.New(`^(?:[&!]\S*\s+)*(?:[|>].*\n)?`)
	quotedText  = lazyregexp.New(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
)

// replaceNoBreakSpaces makes plain the no-break spaces that a web page has put in place of a scene's
// indentation, or after its punctuation. Those inside a value stay.
func replaceNoBreakSpaces(text string) string {
	filled := noBreakBlanks.ReplaceAllStringFunc(text, func(blanks string) string {
		return strings.ReplaceAll(blanks, noBreakSpace, " "+filler)
	})
	if filled == text {
		return text
	}
	plain := strings.ReplaceAll(filled, filler, "")
	var document yaml.Node
	if !loads(plain, &document) {
		if loads(text, &document) && document.Content[0].Kind == yaml.MappingNode {
			return text
		}
		return plain
	}
	return strings.ReplaceAll(restoreValues(filled, text, &document), filler, "")
}

// restoreValues returns the filled text with each of a document's scalars as the original text has it,
// apart from its indentation.
func restoreValues(filled, text string, document *yaml.Node) string {
	result := []byte(filled)
	blanked := strings.ReplaceAll(filled, filler, " ")
	offsets := characterOffsets(text)
	for _, n := range scalarsOf(document) {
		if n.Line > len(offsets) || n.Column > len(offsets[n.Line-1]) {
			continue
		}
		start := offsets[n.Line-1][n.Column-1]
		start += len(scalarStart.FindString(blanked[start:]))
		end := start + writtenLength(n, blanked[start:])
		for line := range strings.Lines(blanked[start:end]) {
			indent := len(line) - len(strings.TrimLeft(line, " "))
			copy(result[start+indent:], text[start+indent:start+len(line)])
			start += len(line)
		}
	}
	return string(result)
}

func loads(text string, document *yaml.Node) bool {
	loader, err := yaml.NewLoader(strings.NewReader(text))
	return err == nil && loader.Load(document) == nil
}

// characterOffsets returns where each character is, by line and column as the YAML library counts them.
func characterOffsets(text string) [][]int {
	lines := [][]int{nil}
	for offset, r := range text {
		last := len(lines) - 1
		lines[last] = append(lines[last], offset)
		if r == '\n' || r == '\u2028' || r == '\u2029' {
			lines = append(lines, nil)
		}
	}
	return lines
}

func scalarsOf(n *yaml.Node) (scalars []*yaml.Node) {
	if n.Kind == yaml.ScalarNode && n.Value != "" {
		return []*yaml.Node{n}
	}
	for _, child := range n.Content {
		scalars = append(scalars, scalarsOf(child)...)
	}
	return scalars
}

// writtenLength returns how many bytes a scalar takes at the start of some text.
func writtenLength(n *yaml.Node, text string) int {
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return len(quotedText.FindString(text))
	}
	// Without quotes there are no escapes, so the text and the value differ only in their blanks.
	left := len(strings.Join(strings.Fields(n.Value), ""))
	for offset, r := range text {
		if left <= 0 {
			return offset
		}
		if !unicode.IsSpace(r) {
			left -= len(string(r))
		}
	}
	return len(text)
}
