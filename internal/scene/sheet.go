package scene

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
)

const (
	maxSlots  = 1024 // views of cells on one page
	maxPanels = 64
)

// Sheet is generations side by side in one picture. The zero Sheet has none.
type Sheet struct {
	Generations []*big.Int
	Blank       []*big.Int // those that are left as empty grids
	Columns     int        // also of panels; 0 for whatever fits best
}

type sheetKeys struct {
	generations, blank setting[[]*big.Int]
	columns            setting[int]
}

func (k *sheetKeys) table() []key {
	return []key{
		k.generations.key("generations", generationList,
			"The generations to show side by side: a list, or a range such as 0..7."),
		k.columns.key("columns", between(1, maxSlots), "How many generations, or panels, go in a row."),
		k.blank.key("blank", generationList, "The generations to leave as empty grids."),
	}
}

var generationList = atMost(maxSlots, "generations", either(scalar(parseGenerations), listOf(generation)))

// parseGenerations reads one generation, or a range of them.
func parseGenerations(text string) (all []*big.Int, err error) {
	first, last, err := parseSpan(text)
	if err != nil {
		return nil, err
	}
	if bigint.Above(bigint.Sub(last, first), maxSlots-1) {
		return nil, mistake.Newf("there are more than %d generations", maxSlots).Try("list the ones to show")
	}
	for g := first; g.Cmp(last) <= 0; g = bigint.Plus(g, 1) {
		all = append(all, g)
	}
	return all, nil
}

// IsBlank reports whether a generation is left as an empty grid.
func (s Sheet) IsBlank(generation *big.Int) bool { return holds(s.Blank, generation) }

func holds(list []*big.Int, n *big.Int) bool {
	return slices.ContainsFunc(list, func(other *big.Int) bool { return other.Cmp(n) == 0 })
}

func (c *checker) resolveSheet(d *document) {
	if !d.keys.sheet.ok {
		return
	}
	k := d.keys.sheet.value
	sheet := Sheet{Generations: k.generations.value, Blank: k.blank.value, Columns: k.columns.value}
	d.Shot.Sheet = sheet
	switch slots := len(sheet.Generations) * len(d.Shot.Panels); {
	case slots == 0 && (!d.keys.panels.given() || k.generations.given()):
		c.fail(d.keys.sheet.node, mistake.New("the sheet has no generations",
			"list them, as in generations: [0, 1, 2, 3]"))
	case slots > maxSlots:
		err := mistake.Newf("the sheet would have %d pictures, and the most is %d", slots, maxSlots)
		c.fail(k.generations.node, err.Try("list fewer generations"))
	case slots > 0:
		c.checkGlyphs(d.Title, d.Shot.Font)
	}
	for _, g := range sheet.Blank {
		if !holds(sheet.Generations, g) {
			c.fail(k.blank.node, mistake.Newf("generation %v is not on the sheet", g).
				Try("blank lists generations, not positions; add it to sheet.generations"))
			break
		}
	}
}

// showSheet makes a shot into its sheet, whose generations take the place of its time.
func (s *Shot) showSheet() {
	s.Time = Time{
		From:   slices.MinFunc(s.Sheet.Generations, (*big.Int).Cmp),
		To:     slices.MaxFunc(s.Sheet.Generations, (*big.Int).Cmp),
		Tempo:  s.Time.Tempo,
		Places: s.Time.Places,
	}
	if len(s.Sheet.Blank) == 0 {
		return
	}
	for layer := range s.layers() {
		layer.restyle(func(style *Style) { style.Grid = cmp.Or(style.Grid, gridColor(style.background())) })
	}
}

// parseSpan returns the first and last generations of a range, or one generation twice.
func parseSpan(text string) (first, last *big.Int, err error) {
	from, to, ranged := strings.Cut(text, "..")
	if !ranged {
		to = from
	}
	first, firstErr := units.Generation(from)
	last, lastErr := units.Generation(to)
	if err := cmp.Or(firstErr, lastErr); err != nil {
		return nil, nil, mistake.From(err).Try("write generations as in [0, 7] or 0..7")
	}
	if first.Cmp(last) > 0 {
		return nil, nil, mistake.New("this ends before it starts", "put the smaller number first")
	}
	return first, last, nil
}
