package pattern

import (
	"bytes"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

var (
	mediaStart = lazyregexp.New(`^(?s:.PNG\r\n|GIF8[79]a|..JFIF|.{6}JFIF|.{6}Exif|MThd|%PDF|RIFF|.{4}ftyp)`)
	ruleTable  = lazyregexp.New(`(?m)^[ \t]*@(RULE|TABLE|TREE)\b|^(n_states *:|num_states *=)`)
	rle3       = lazyregexp.New(`\A\s*3D version\b|(?m)^[ \t]*x=\d+ y=\d+ z=\d+ rule=3D`)
	script     = lazyregexp.New(
		`\A\s*(--|#!/)|(?m)^[ \t]*(import \w|from \w+ import|local \w+ *=|\w+ *= *golly\(\)|use strict)`)
	webPage = lazyregexp.New(`(?i)^\s*<(!doctype|html)`)
)

// refuseOtherFiles names the kinds of file that people take for patterns. text is data, cleaned.
func refuseOtherFiles(data, text []byte) error {
	start := text[:min(len(text), 1<<13)]
	if header := bytes.Index(start, []byte("x = ")); header >= 0 && hasRLEHeader(start) {
		start = start[:header] // anything at all may follow the cells
	}
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return mistake.New("this is a zip archive, not a pattern", "unpack it, and name a pattern file from inside it")
	case mediaStart.Match(data[:min(len(data), 16)]):
		return mistake.New("this is a picture, a sound or a film, not a pattern",
			"name a scene or a pattern file. A seed of a picture is written {image: FILE}; an output follows -o")
	case ruleTable.Match(start):
		return mistake.New("this is a rule file, not a pattern",
			"name a pattern that uses the rule and keep this file beside it, "+
				"or write rule: {file: NAME.rule} in a scene")
	case rle3.Match(start):
		return mistake.New("this is a three-dimensional pattern (.rle3), and lifereel runs only flat ones",
			"open it with 3D.lua in Golly")
	case script.Match(start):
		return mistake.New("this is a script for Golly, not a pattern", "run it in Golly, and save the result as RLE")
	case webPage.Match(start):
		return mistake.New("this is a web page, not a pattern",
			"on that page, follow the link to the RLE file and save that")
	}
	return nil
}
