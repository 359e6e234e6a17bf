package scene

import (
	"cmp"
	"context"
	"fmt"

	"github.com/lifereel/lifereel/internal/number/splitmix"
	"github.com/lifereel/lifereel/internal/output"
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
	lots := splitmix.Stream(seed)
	seen := map[string]bool{}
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
