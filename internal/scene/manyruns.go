package scene

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/splitmix"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

type drawKeys struct {
	count setting[int]
	seed  setting[uint64]
}

func (k *drawKeys) table() []key {
	return []key{
		required(k.count.key("count", between(1, maxVariations), "How many combinations to try.")),
		k.seed.key("seed", randomSeed, "Picks the combinations."),
	}
}

// Merit is what variations are picked by.
type Merit int

// The merits.
const (
	Variety Merit = iota
	Lifespan
	Activity
)

// Pick says which variations are kept. The zero Pick keeps all.
type Pick struct {
	Count int
	By    Merit
}

type pickKeys struct {
	count setting[int]
	by    setting[Merit]
}

func (k *pickKeys) table() []key {
	merits := choice("merit", map[string]Merit{"variety": Variety, "lifespan": Lifespan, "activity": Activity})
	return []key{
		required(k.count.key("count", between(1, maxVariations), "How many variations to keep.")),
		k.by.key("by", merits, "What makes one better than another."),
	}
}

// readRuns reads which variations are tried, and which are kept.
func (p *Project) readRuns() {
	c := p.checker
	var draw setting[drawKeys]
	var pick setting[pickKeys]
	if written := p.root.Get("draw"); written != nil {
		draw.read(c, section[drawKeys](), written)
	}
	if written := p.root.Get("pick"); written != nil {
		pick.read(c, section[pickKeys](), written)
	}
	p.varied = c.readVary(p.root.Get("vary"), draw.given())
	p.Pick = Pick{pick.value.count.value, pick.value.by.value}
	if p.varied == nil {
		c.needs(draw.node, "draw", "vary")
		c.needs(pick.node, "pick", "vary")
	} else if draw.given() {
		p.drawn = drawCombinations(p.varied, max(draw.value.count.value, 1), draw.value.seed.or(1))
	}
}

// drawCombinations returns so many that differ, as an index for each key, or all that there are. Saved scenes depend on
// the method: each index is the next output of SplitMix64, modulo the key's count.
func drawCombinations(keys []variedKey, count int, seed uint64) (drawn [][]uint64) {
	possible := uint64(1)
	for _, key := range keys {
		possible = min(possible*min(key.count, maxVariations), maxVariations)
	}
	lots, seen := splitmix.Stream(seed), map[string]bool{}
	for len(drawn) < min(count, int(possible)) {
		var combination []uint64
		for _, key := range keys {
			combination = append(combination, lots.Next()%key.count)
		}
		if name := fmt.Sprint(combination); !seen[name] {
			seen[name] = true
			drawn = append(drawn, combination)
		}
	}
	return drawn
}

// Sample returns a variation as a piece that is one still, to judge it by.
func (p *Project) Sample(ctx context.Context, variation int) (*Piece, error) {
	c := p.checker
	c.ctx = ctx
	root := p.enter(variation)
	still := wantedOutput{Output: output.Output{Format: output.FormatOf(".png")}, scene: c.resolve(root)}
	d := c.adapted(still.scene, still.scene.adaptationFor(still))
	d.Outputs = []output.Output{still.Output}
	err := cmp.Or(ctx.Err(), c.mistakes.Err())
	c.mistakes = nil // any came of stopping part of the way, since the project was checked whole
	return &d.Piece, err
}

// Gathers reports whether any output holds all the variations.
func (p *Project) Gathers() bool { return slices.ContainsFunc(p.first, (*Piece).Gathers) }

// Gathers reports whether the piece's outputs hold all the variations, of which it is only one.
func (p *Piece) Gathers() bool { return len(p.Outputs) > 0 && p.Outputs[0].Gathering != nil }

type chartKeys struct{ x, y setting[string] }

func (k *chartKeys) table() []key {
	return []key{
		required(k.x.key("x", text, "What runs across: a key that varies, or a figure.")),
		required(k.y.key("y", text, "What runs up: population, density, settles_at or notes.")),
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
	}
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
