// Package swatches finds the colours of a palette in a file: those that text lists, or the main ones of a picture.
package swatches

import (
	"bytes"
	"encoding/hex"
	"image/color"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// Most is how many colours a palette can have.
const Most = 255

const (
	maxTextBytes = 4 << 20
	formats      = "use a GIMP palette (.gpl), a list of hex colours such as 264653, or a picture"
)

// Listed returns the colours of a GIMP palette or of a list in hex, in order. Of more than [Most], it takes that many
// at even intervals.
func Listed(data []byte) ([]color.NRGBA, error) {
	text := textfile.Clean(data)
	if len(data) > maxTextBytes || bytes.IndexByte(text, 0) >= 0 {
		return nil, mistake.New("this is not a palette that lifereel can read", formats)
	}
	var colors []color.NRGBA
	var r reader
	for line := range textfile.Lines(text) {
		found, err := r.read(line)
		if err != nil {
			return nil, err
		}
		colors = append(colors, found...)
	}
	if len(colors) == 0 {
		return nil, mistake.New("this file lists no colours", formats)
	}
	return Thinned(colors, Most), nil
}

// Thinned returns up to so many colours of a list, at even intervals from its first to its last.
func Thinned(colors []color.NRGBA, most int) []color.NRGBA {
	if len(colors) <= most {
		return colors
	}
	kept := make([]color.NRGBA, most)
	for i := range kept {
		kept[i] = colors[i*(len(colors)-1)/max(most-1, 1)]
	}
	return kept
}

// reader knows what the lines so far have said of the file's format.
type reader struct {
	gimp bool
	// alphaFirst says that the file is Paint.NET's, in which eight digits start with the alpha.
	alphaFirst bool
}

var (
	gimpTitle   = lazyregexp.New(`(?i)^GIMP\s+Palette$`)
	gimpHeading = lazyregexp.New(`(?i)^(#|(Name|Columns|Channels)\s*:)`)
	gimpColor   = lazyregexp.New(`^(\d+)[\s\x{a0}]+(\d+)[\s\x{a0}]+(\d+)([\s\x{a0}]|$)`)
	// A comment's # is followed by a blank or by another, which a colour's never is.
	comment = lazyregexp.New(`^(;|#$|#[\s#]).*|(^|\s)(//|#\s).*|/\*.*?\*/`)
	address = lazyregexp.New(`(?i)^(https?://)?(www\.)?coolors\.co/([a-z/]*/)?|[?].*`)
	word    = lazyregexp.New(`#?[^\s\x{a0},;:|"'“”‘’()\[\]{}#-]+`)
)

func (r *reader) read(line textfile.Line) ([]color.NRGBA, error) {
	switch {
	case len(line.Text) == 0, r.gimp && gimpHeading.Match(line.Text):
	case gimpTitle.Match(line.Text):
		r.gimp = true
	case r.gimp:
		c, err := parseGIMP(string(line.Text))
		return []color.NRGBA{c}, line.BlameAll(err)
	case line.StartsWith(";") && bytes.Contains(bytes.ToLower(line.Text), []byte("paint.net")):
		r.alphaFirst = true
	default:
		return r.readHex(line)
	}
	return nil, nil
}

// parseGIMP reads red, green and blue, which a name may follow.
func parseGIMP(text string) (color.NRGBA, error) {
	const hint = "write red, green and blue, each from 0 to 255, as in 38 70 83"
	match := gimpColor.FindStringSubmatch(text)
	if match == nil {
		return color.NRGBA{}, mistake.New("expected a colour of a GIMP palette", hint)
	}
	var channels [3]uint8
	for i := range channels {
		level, err := strconv.ParseUint(match[1+i], 10, 8)
		if err != nil {
			return color.NRGBA{}, mistake.New(mistake.Quote(match[1+i])+" is more than 255", hint)
		}
		channels[i] = uint8(level)
	}
	return color.NRGBA{channels[0], channels[1], channels[2], 0xff}, nil
}

// readHex returns the colours of a line. Beside those that have a #, a word that is not like one is a name.
func (r *reader) readHex(line textfile.Line) (colors []color.NRGBA, err error) {
	blank := func(match string) string { return strings.Repeat(" ", len(match)) }
	text := comment.ReplaceAllStringFunc(string(line.Text), blank)
	text = address.ReplaceAllStringFunc(text, blank)
	hasNames := strings.Contains(text, "#")
	for _, at := range word.FindAllStringIndex(text, -1) {
		token := text[at[0]:at[1]]
		c, err := r.parseHex(token)
		isName := hasNames && token[0] != '#' && (err != nil || !strings.ContainsAny(token, "0123456789"))
		switch {
		case isName:
		case err != nil:
			return nil, line.Blame(at[0], len([]rune(token)), err)
		default:
			colors = append(colors, c)
		}
	}
	return colors, nil
}

func (r *reader) parseHex(token string) (color.NRGBA, error) {
	digits, marked := strings.CutPrefix(strings.ToLower(token), "#")
	if marked && len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(strings.TrimPrefix(digits, "0x"))
	alpha := uint8(0xff)
	switch {
	case err == nil && len(channels) == 3:
	case err != nil || len(channels) != 4:
		return color.NRGBA{}, mistake.New(mistake.Quote(token)+" is not a colour",
			"write six hex digits for each, as in 264653 or #264653, and start any other line with //")
	case marked:
		alpha = channels[3]
	case r.alphaFirst:
		alpha, channels = channels[0], channels[1:]
	default:
		return color.NRGBA{}, mistake.New("the alpha of "+mistake.Quote(token)+" could be at either end",
			"leave it out, and write six hex digits")
	}
	if alpha != 0xff {
		return color.NRGBA{}, mistake.New("the colour "+mistake.Quote(token)+" is not opaque", "leave out its alpha")
	}
	return color.NRGBA{channels[0], channels[1], channels[2], alpha}, nil
}
