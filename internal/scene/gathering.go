package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Gathers reports whether any output holds all the variations.
func (p *Project) Gathers() bool { return slices.ContainsFunc(p.first, (*Piece).Gathers) }

// Gathers reports whether the piece's outputs hold all the variations, of which it is only one.
func (p *Piece) Gathers() bool { return len(p.Outputs) > 0 && p.Outputs[0].Gathering != nil }

type chartKeys struct {
	x, y  setting[string]
	names setting[[]string]
}

func (k *chartKeys) table() []key {
	return []key{
		required(k.x.key("x", text, "What runs across: a key that varies, or a figure.")),
		required(k.y.key("y", text, "What runs up: population, density, settles_at or notes.")),
		k.names.key("names", listOf(words), "Your own words for x and for y."),
	}
}

// gatherIfAlike has an output hold every variation, if its name tells none apart and its format can.
func (c *checker) gatherIfAlike(out *output.Output, k outputKeys) {
	tellsApart := slices.ContainsFunc(marksIn(k.file.value), func(mark string) bool {
		name := yamltree.Canonical(strings.Trim(mark, "{} "))
		return slices.ContainsFunc(c.placeholders(), func(varied yamltree.Pair) bool {
			return strings.HasPrefix(name+".", varied.Name+".") || strings.HasPrefix(varied.Name, name+".")
		})
	})
	gathers := !tellsApart && out.Format.Gathers && !out.Sequence() && !out.Pages
	if k.plot.given() && (!gathers || c.varied == nil || !out.Still()) {
		c.fail(k.plot.node, mistake.New("plot draws all the variations in one picture",
			"give the scene a vary, and the output a plain name such as chart.pdf; for one run, use an overlay"))
	}
	if !gathers || c.varied == nil || c.variations == 1 && !k.plot.given() || c.namesDiffer(k.file.value) {
		return
	}
	c.exclude("gathering the variations", namedNodes{"max_size": k.maxSize.node})
	out.Gathering = &output.Gathering{}
	for _, pair := range c.varied {
		out.Gathering.Keys = append(out.Gathering.Keys, pair.Key.Text)
	}
	if k.plot.ok {
		out.Gathering.X = c.column(k.plot.value.x, out.Gathering.Keys, false)
		out.Gathering.Y = c.column(k.plot.value.y, out.Gathering.Keys, true)
		out.Gathering.Names = c.axisNames(k.plot.value.names)
	}
}

func (c *checker) axisNames(names setting[[]string]) []string {
	if names.ok && len(names.value) != 2 {
		c.fail(names.node, mistake.New("the chart needs two names", "give those of x and y, as in [Before, After]"))
		return nil
	}
	return names.value
}

func marksIn(name string) (marks []string) {
	for _, span := range placeholder.FindAllStringIndex(name, -1) {
		marks = append(marks, name[span[0]:span[1]])
	}
	return marks
}

// namesDiffer reports whether a name has a key of the scene that named changes may set.
func (c *checker) namesDiffer(name string) bool {
	isExcerpt := func(mark string) bool { return shotMark.MatchString(mark) || layerMark.MatchString(mark) }
	return c.hasNamedChanges && len(slices.DeleteFunc(marksIn(name), isExcerpt)) > 0
}

// column returns the name of one of the variations' table.
func (c *checker) column(written setting[string], keys []string, needsNumbers bool) string {
	names := slices.Concat(keys, output.FigureColumns)
	i := slices.IndexFunc(names, func(name string) bool { return sameName(name, written.value) })
	if i < 0 {
		c.fail(written.node, mistake.New("the variations have no "+mistake.Quote(written.value),
			suggest.Hint(written.value, names, "use "+suggest.Or(names))))
		return written.value
	}
	if i < len(keys) && needsNumbers {
		if _, err := units.Number(c.varied[i].Value.Text); err != nil {
			c.fail(written.node, mistake.New("y needs numbers", "use "+suggest.Or(output.FigureColumns)))
		}
	}
	return names[i]
}
