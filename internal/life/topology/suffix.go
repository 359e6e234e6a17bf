package topology

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

var suffixSyntax = lazyregexp.New(`^([PTKCS])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$`)

// Parse reads what follows the colon of a rule, such as "T30,20" or "K30*+1,20".
func Parse(suffix string) (Grid, error) {
	m := suffixSyntax.FindStringSubmatch(strings.ToUpper(suffix))
	if m == nil {
		return Grid{}, mistake.Newf("cannot read the world %s", mistake.Quote(":"+suffix)).
			Try("write P, T, K, C or S and then the size, as in :T30,20")
	}
	if m[5] == "" {
		m[5] = m[2]
	}
	g := Grid{
		Kind: Kind(m[1][0]), Width: number(m[2]), Height: number(m[5]),
		ShiftX: number(m[4]), ShiftY: number(m[7]), TwistX: m[3] != "",
	}
	if twists := len(m[3] + m[6]); twists > 1 || twists == 1 && g.Kind != Klein {
		return Grid{}, mistake.New("only one side of a Klein bottle can have a twist (*)", "write it as in :K30*,20")
	}
	return g.Checked()
}

// number reads digits with an optional sign. One that overflows saturates, and "" is 0.
func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// Checked returns the grid in its one standard form, or says why it cannot exist.
func (g Grid) Checked() (Grid, error) {
	shifted := g.ShiftX != 0 || g.ShiftY != 0
	switch {
	case min(g.Width, g.Height) < 0 || max(g.Width, g.Height) > MaxSide:
		return Grid{}, mistake.Newf("a world's side can be at most %d cells", MaxSide).
			Try("use an infinite world instead")
	case !g.Finite() && (shifted || g.Kind != Plane && g.Kind != Torus):
		return Grid{}, mistake.New("only a plain torus or plane can have an endless side (0)", "give both sides a size")
	case g.Kind == Sphere && g.Width != g.Height:
		return Grid{}, mistake.New("a sphere must be square", "make its width and height equal")
	case g.ShiftX != 0 && g.ShiftY != 0:
		return Grid{}, mistake.New("only one side of a world can be shifted", "write it as in :T30+5,20")
	case shifted && g.Kind != Torus && (g.Kind != Klein || g.TwistX != (g.ShiftX != 0)):
		return Grid{}, mistake.New("only a torus, or the twisted side of a Klein bottle, can be shifted",
			"write it as in :T30+5,20 or :K30*+1,20")
	case g.Width == 0 && g.Height == 0:
		return Grid{}, nil
	case shifted && g.Kind == Klein:
		g.ShiftX, g.ShiftY = kleinShift(g.ShiftX, g.Width), kleinShift(g.ShiftY, g.Height)
	case shifted:
		g.ShiftX, g.ShiftY = g.ShiftX%g.Width, g.ShiftY%g.Height
	}
	return g, nil
}

// kleinShift follows Golly: any shift acts as 1, and an odd side has none.
func kleinShift(shift, side int64) int64 {
	if shift%side == 0 || side%2 == 1 {
		return 0
	}
	return 1
}

// Suffix returns the grid as the end of a rule string, colon included.
func (g Grid) Suffix() string {
	switch g.Kind {
	case Infinite:
		return ""
	case Sphere:
		return fmt.Sprintf(":S%d", g.Width)
	}
	side := func(size, shift int64, twisted bool) string {
		text := strconv.FormatInt(size, 10)
		if twisted && g.Kind == Klein {
			text += "*"
		}
		if shift != 0 {
			text += fmt.Sprintf("%+d", shift)
		}
		return text
	}
	return fmt.Sprintf(":%c%s,%s", g.Kind, side(g.Width, g.ShiftX, g.TwistX), side(g.Height, g.ShiftY, !g.TwistX))
}
