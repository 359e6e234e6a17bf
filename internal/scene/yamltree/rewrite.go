package yamltree

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

// hashStandIn takes the place of a # that seems to begin a colour. YAML would read the rest of the
// line as a comment; with a stand-in it reads a value, and the rest of the file can still be checked.
// Stand-ins are noncharacters, which Unicode keeps for a program's own use.
const hashStandIn = "\ufdd0"

// commaStandIn takes the place of a comma in a colour such as rgb(255, 0, 0), which would end the value in a list.
const commaStandIn = "\ufdd1"

const (
	colourAfterPunctuation = `((?:[:-][ \t]|[\[,])[ \t]*)#([0-9a-fA-F]{3,8}(?:[ \t]*$|[ \t]+#|[ \t]*[\]}]|[ \t]*,))`
	colourStartingLine     = `^([ \t]*)#([0-9a-fA-F]{3,8}[ \t]*[,\]])`
)

var (
	standIns       = strings.NewReplacer(hashStandIn, "#", commaStandIn, ",")
	colourFunction = lazyregexp.New(`(?i)\b(?:rgba?|hsla?)\((?:[0-9., %\x{a0}+-]|deg|g?rad|turn)*\)`)
	// bareColour matches a hex colour with no quotes. Groups 1 and 3 come before its #, and 2 and 4 after.
	bareColour = lazyregexp.New(`(?m)` + colourAfterPunctuation + `|` + colourStartingLine)
)

// markColourCommas puts a stand-in for each comma in a colour.
func markColourCommas(text string) string {
	return colourFunction.ReplaceAllStringFunc(text, func(colour string) string {
		return strings.ReplaceAll(colour, ",", commaStandIn)
	})
}

// markColourHashes puts a stand-in for each # that seems to begin a colour.
func markColourHashes(text string) string {
	for range 2 { // one match can use up the comma that the next needs
		text = bareColour.ReplaceAllString(text, "$1$3"+hashStandIn+"$2$4")
	}
	return text
}

var surrogatePair = lazyregexp.New(`(?i)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})`)

// joinSurrogates rewrites JSON's escape for a character above U+FFFF as YAML's.
func joinSurrogates(text string) string {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return text
	}
	return surrogatePair.ReplaceAllStringFunc(text, func(pair string) string {
		high, _ := strconv.ParseUint(pair[2:6], 16, 16)
		low, _ := strconv.ParseUint(pair[8:], 16, 16)
		return fmt.Sprintf(`\U%08x`, utf16.DecodeRune(rune(high), rune(low)))
	})
}

var versionDirective = lazyregexp.New(`\A((?:[ \t]*(?:#.*)?\n|%TAG.*\n)*%YAML[ \t]+1\.)\d\b`)

// anyMinorVersion rewrites %YAML 1.2 as 1.1, the only version that the library admits. They differ in what
// values mean, and no value is interpreted here.
func anyMinorVersion(text string) string { return versionDirective.ReplaceAllString(text, "${1}1") }
