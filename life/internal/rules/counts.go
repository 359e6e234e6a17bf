package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// errUnknown is wrapped by the error for text that is in no notation at all, and so may be a name.
var errUnknown = errors.New("unknown rule")

const halfSyntax = `((?:\d-?[aceijknqrtwyz]*)*)`

// countsSyntax matches: leading states, letter, half, separator and letter, half, trailing states, neighbourhood.
var countsSyntax = lazyregexp.New(`^(?:g(\d+)/?)?` +
	`([bs]?)` + halfSyntax +
	`(?:([/_][bs]?|[bs])` + halfSyntax + `)?` +
	`(?:(?:[/_][cg]?|g)(\d+))?([hv]?)$`)

var hexagonalLetters = lazyregexp.New(`^[bs\d/-]*\d-?[omp][bsomp\d/-]*h$`)

// countsText is a rule in one of the birth and survival notations, cut into its parts.
type countsText struct{ birth, survival, states, shape string }

// splitCounts returns false for text that is in none of these notations.
func splitCounts(compact string) (countsText, bool) {
	m := countsSyntax.FindStringSubmatch(compact)
	if m == nil {
		return countsText{}, false
	}
	leadingStates, trailingStates := m[1], m[6]
	firstLetter, separator := m[2], m[4]
	onlyDigits := firstLetter == "" && separator == ""
	letterTwice := firstLetter != "" && firstLetter == strings.Trim(separator, "/_")
	if onlyDigits || letterTwice || leadingStates != "" && trailingStates != "" {
		return countsText{}, false
	}
	parts := countsText{survival: m[3], birth: m[5], states: cmp.Or(leadingStates, trailingStates, "2"), shape: m[7]}
	if firstLetter == "b" || strings.HasSuffix(separator, "s") {
		parts.birth, parts.survival = parts.survival, parts.birth
	}
	return parts, true
}

var neighboursOfShape = map[string]int{"": moore, "h": hexagonal, "v": vonNeumann}

// parseCounts reads the birth and survival notations. compact is text in lower case, without blanks.
func parseCounts(text, compact string) (*Rule, error) {
	if hexagonalLetters.MatchString(compact) { // countsSyntax admits none of these letters
		return nil, mistake.New("hexagonal rules with the letters o, m and p cannot be run",
			"as in Golly, write the rule as a MAP instead")
	}
	parts, ok := splitCounts(compact)
	if !ok {
		return nil, fmt.Errorf("%w %s", errUnknown, mistake.Quote(text))
	}
	neighbours := neighboursOfShape[parts.shape]
	birth, birthErr := parseHalf(parts.birth, neighbours)
	survival, survivalErr := parseHalf(parts.survival, neighbours)
	if err := cmp.Or(birthErr, survivalErr); err != nil {
		return nil, err
	}
	states := number(parts.states)
	name := fmt.Sprintf("B%v/S%v", birth, survival)
	if states != 2 {
		name = fmt.Sprintf("%v/%v/%d", survival, birth, states)
	}
	return decaying(name+strings.ToUpper(parts.shape), states, neighbours, tableOf(func(block int) bool {
		if block&Centre != 0 {
			return survival.holds(block & neighbours)
		}
		return birth.holds(block & neighbours)
	}))
}

// half holds, for each number of neighbours, a bit for each of its letters that is wanted.
type half [9]uint16

var countAndLetters = lazyregexp.New(`(\d)(-?)([a-z]*)`)

func parseHalf(text string, neighbours int) (half, error) {
	var h half
	most := bits.OnesCount(uint(neighbours))
	for _, m := range countAndLetters.FindAllStringSubmatch(text, -1) {
		count := number(m[1])
		except := m[2] != ""
		letters := m[3]
		switch {
		case count > most:
			return h, mistake.Newf("the rule counts %d neighbours", count).
				Try("in this neighbourhood a cell has at most %d", most)
		case letters != "" && neighbours != moore:
			return h, mistake.New("letters after a count need all eight neighbours",
				"take out the letters, or the final H or V")
		case except && letters == "":
			return h, mistake.Newf("no letters follow %d-", count).
				Try("write the letters to leave out, as in 2-a; a range of counts is written out, as in S234")
		}
		var wanted uint16
		for _, letter := range letters {
			i := strings.IndexRune(lettersOf(count), letter)
			if i < 0 {
				return h, mistake.Newf("there is no arrangement %d%c", count, letter).
					Try("the letters for %d are: %s", count, cmp.Or(lettersOf(count), "none"))
			}
			wanted |= 1 << i
		}
		if except || letters == "" {
			wanted ^= everyLetter(count)
		}
		h[count] |= wanted
	}
	return h, nil
}

func everyLetter(count int) uint16 { return 1<<max(len(lettersOf(count)), 1) - 1 }

func (h half) holds(neighbours int) bool {
	return h[bits.OnesCount(uint(neighbours))]>>letterIndex()[neighbours]&1 != 0
}

// String uses a minus sign wherever that is shorter, as Golly does.
func (h half) String() string {
	var text string
	for count, wanted := range h {
		var included, excluded string
		for i, letter := range lettersOf(count) {
			if wanted>>i&1 != 0 {
				included += string(letter)
			} else {
				excluded += string(letter)
			}
		}
		switch {
		case wanted == 0:
		case excluded == "":
			text += fmt.Sprint(count)
		case len(excluded)+1 < len(included):
			text += fmt.Sprintf("%d-%s", count, excluded)
		default:
			text += fmt.Sprintf("%d%s", count, included)
		}
	}
	return text
}
