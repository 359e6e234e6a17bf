// Package lenia describes the rules of Lenia, Bert Chan's continuous relative of Life, and reads its files.
//
// A cell has a value from 0 to 1. Its potential is the mean of the values around it, weighted by some rings, and at
// each step it gains or loses by how near that is to the rule's centre. [Rule.Tables] says all that in whole numbers.
package lenia

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Shape is the profile of a ring, or of growth. They are numbered as in Lenia's files.
type Shape int

// The shapes.
const (
	Polynomial Shape = 1 + iota
	Exponential
	Step
	Staircase // only of a ring: a step whose inner side is half as high
)

// The limits of a rule.
const (
	MaxRadius = 256
	MaxRings  = 16
	MaxSteps  = 10_000
	// MaxCells is the most that a world can have.
	MaxCells = 4096 * 4096
)

// Rule is one rule of Lenia.
type Rule struct {
	Radius       int        // in cells
	Steps        float64    // to a unit of time
	Peaks        []*big.Rat // the height of each ring, from the centre out
	Mu, Sigma    float64    // the potential at which growth is greatest, and the width of its peak
	Ring, Growth Shape
}

// Default returns the rule of the orbium, which is the best known.
func Default() Rule {
	return Rule{
		Radius: 13, Steps: 10, Peaks: []*big.Rat{big.NewRat(1, 1)}, Mu: 0.15, Sigma: 0.015,
		Ring: Polynomial, Growth: Polynomial,
	}
}

// Check reports what is wrong with a rule, if anything.
func (r Rule) Check() error {
	outOfRange := func(peak *big.Rat) bool { return peak.Sign() < 0 || peak.Cmp(big.NewRat(1, 1)) > 0 }
	switch {
	case r.Radius < 2 || r.Radius > MaxRadius:
		return mistake.Newf("Lenia cannot have a radius of %d", r.Radius).Try("keep it from 2 to %d", MaxRadius)
	case r.Steps < 1 || r.Steps > MaxSteps:
		return mistake.Newf("Lenia cannot have %v steps", r.Steps).Try("use from 1 to %d; 10 is usual", MaxSteps)
	case len(r.Peaks) == 0 || len(r.Peaks) > MaxRings || slices.ContainsFunc(r.Peaks, outOfRange):
		return mistake.Newf("Lenia needs from 1 to %d peaks, each from 0 to 1", MaxRings).Try("[1] is one ring")
	case r.Mu <= 0 || r.Mu > 1:
		return mistake.New("Lenia's mu must be above 0, and at most 1", "0.15 is usual")
	case r.Sigma < 0.0001 || r.Sigma > 1:
		return mistake.New("Lenia's sigma must be from 0.0001 to 1", "about a tenth of mu is usual")
	case r.Ring < Polynomial || r.Ring > Staircase || r.Growth < Polynomial || r.Growth > Step:
		return mistake.New("this rule has a shape of ring or of growth that is not known",
			"kn can be from 1 to 4, and gn from 1 to 3")
	case !slices.ContainsFunc(r.heights(), func(height float64) bool { return height > 0 }):
		return mistake.New("no cell lies in any of these rings", "raise a peak, or use a larger radius")
	}
	return nil
}

// String spells the rule, as in Lenia,R13,T10,B1;1/2,M0.15,S0.015, with K and G for shapes other than the first.
func (r Rule) String() string {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	var peaks []string
	for _, peak := range r.Peaks {
		peaks = append(peaks, peak.RatString())
	}
	text := fmt.Sprintf("Lenia,R%d,T%s,B%s,M%s,S%s",
		r.Radius, decimal(r.Steps), strings.Join(peaks, ";"), decimal(r.Mu), decimal(r.Sigma))
	if r.Ring != Polynomial || r.Growth != Polynomial {
		text += fmt.Sprintf(",K%d,G%d", r.Ring, r.Growth)
	}
	return text
}

var (
	spelling = lazyregexp.New(`(?i)^lenia,r(\d{1,9}),t([\d.]+),b([^,]+),m([\d.]+),s([\d.]+)(?:,k(\d),g(\d))?$`)
	fraction = lazyregexp.New(`^\d{1,40}(\.\d{1,40}|/\d{1,40})?$`)
)

// Spells reports whether some text is meant as a rule of Lenia.
func Spells(text string) bool {
	first, _, _ := strings.Cut(text, ",")
	return strings.EqualFold(first, "lenia")
}

// Parse reads what [Rule.String] writes. The word alone is the [Default].
func Parse(text string) (Rule, error) {
	r := Default()
	if strings.EqualFold(text, "lenia") {
		return r, nil
	}
	m := spelling.FindStringSubmatch(text)
	if m == nil {
		return r, mistake.Newf("cannot read the rule %s", mistake.Quote(text)).
			Try("write it as in %v; or, in a scene, as {lenia: {radius: 13, mu: 0.15}}", r)
	}
	// What is not a number comes out as 0, which is out of range.
	number := func(digits string) float64 {
		x, _ := strconv.ParseFloat(digits, 64)
		return x
	}
	r.Radius = int(number(m[1]))
	r.Steps = number(m[2])
	r.Peaks = parsePeaks(m[3], ";")
	r.Mu = number(m[4])
	r.Sigma = number(m[5])
	if m[6] != "" {
		r.Ring, r.Growth = Shape(number(m[6])), Shape(number(m[7]))
	}
	return r, r.Check()
}

// parsePeaks returns nil unless every item is a fraction.
func parsePeaks(list, separator string) (peaks []*big.Rat) {
	for item := range strings.SplitSeq(list, separator) {
		item = strings.TrimSpace(item)
		if !fraction.MatchString(item) {
			return nil
		}
		// Read as one, either part would be octal after a leading 0.
		top, bottom, _ := strings.Cut(item, "/")
		peak, _ := new(big.Rat).SetString(top)
		divisor, _ := new(big.Rat).SetString(cmp.Or(bottom, "1"))
		if divisor.Sign() == 0 {
			return nil
		}
		peaks = append(peaks, peak.Quo(peak, divisor))
	}
	return peaks
}
