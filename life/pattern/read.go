package pattern

import (
	"bytes"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/life/lenia"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life"
)

const maxFileBytes = 100 << 20

// Read reads a pattern file of up to 100 MB: RLE, plaintext, a grid of states, Life 1.05 or 1.06, MCell, macrocell,
// an apgcode or one creature of Lenia, gzipped or not. The format is told from the content. The pattern's rule file may
// follow it.
func Read(r io.Reader) (Pattern, error) { return ReadWith(r, nil) }

// ReadWith is [Read] for a pattern whose rule may be in a rule file. find is asked for a rule that is neither built in
// nor written after the pattern, as by [life.ParseRuleWith]. Its error becomes that of [Pattern.Rule], at the rule's
// place in the pattern unless it is about a file of its own.
func ReadWith(r io.Reader, find func(name string) (life.Rule, error)) (Pattern, error) {
	data, err := textfile.ReadAll(r, maxFileBytes)
	if err == nil && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		data, err = gunzip(data)
	}
	if err != nil {
		return Pattern{}, err
	}
	text, attached := cutAttachedRules(textfile.WithoutForumMarks(textfile.Clean(data)))
	if err := refuseOtherFiles(data, text); err != nil {
		return Pattern{}, err
	}
	return parse(text, ruleSource{attached, find})
}

type line = textfile.Line

var (
	rleHeaderStart = lazyregexp.New(`^(x[ \t]|[xX][ \t]*=)`)
	bareRuns       = lazyregexp.New(`^[0-9bo$ \t]*[0-9b][0-9bo$ \t]*$`)
	lifStart       = lazyregexp.New(`^#(?i:Life\b|Life1)|^#P(\s|$)`)
	lifRow         = lazyregexp.New(`^\.*\*[.*]*$`)
)

func parseCreature(text []byte) (Pattern, error) {
	creatures, err := lenia.Read(text)
	if err != nil {
		return Pattern{}, err
	}
	creatures, err = creatures.Find("")
	if err != nil {
		return Pattern{}, err
	}
	rle, err := creatures[0].RLE()
	if err != nil {
		return Pattern{}, err
	}
	return parseRLE([]byte(rle), ruleSource{})
}

func parse(text []byte, source ruleSource) (Pattern, error) {
	if lenia.IsFile(text) {
		return parseCreature(text)
	}
	for first := range textfile.Lines(text) {
		start := first.Text[:min(len(first.Text), 4096)]
		switch {
		case len(start) == 0:
			continue
		case IsApgcode(string(start)):
			return parseApgcode(text)
		case bytes.HasPrefix(start, []byte("[M2]")):
			return parseMacrocell(text, source)
		case bytes.HasPrefix(bytes.ToLower(start), []byte("#mcell")):
			return parseMCell(text, source)
		case lifStart.Match(start) && !hasRLEHeader(text), start[0] == '#' && lifRow.Match(firstData(text)):
			return parseLif(text, source)
		case start[0] == '#', rleHeaderStart.Match(start), bareRuns.Match(start), endsAsRuns(text):
			return parseRLE(text, source)
		}
		return parsePlaintext(text)
	}
	return Pattern{}, mistake.New("the pattern is empty", "give it some cells, as in bo$2bo$3o!")
}

// hasRLEHeader reports whether an RLE header follows the opening comments.
func hasRLEHeader(text []byte) bool { return rleHeaderStart.Match(firstData(text)) }

// firstData returns the start of the first line after the opening comments.
func firstData(text []byte) []byte {
	for l := range textfile.Lines(text) {
		if len(l.Text) > 0 && l.Text[0] != '#' {
			return l.Text[:min(len(l.Text), 4096)]
		}
	}
	return nil
}

// endsAsRuns reports whether the first "!" closes some run-length data. In plaintext it would begin a line.
func endsAsRuns(text []byte) bool {
	before, _, found := bytes.Cut(text, []byte("!"))
	lastLine := bytes.TrimSpace(before[bytes.LastIndexByte(before, '\n')+1:])
	if !found || len(lastLine) == 0 {
		return found && len(bytes.TrimSpace(text)) == 1
	}
	return !bytes.ContainsFunc(before, func(r rune) bool {
		return !unicode.IsSpace(r) && (r >= utf8.RuneSelf || !isRunSymbol(byte(r)))
	})
}
