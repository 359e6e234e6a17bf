package plan

import (
	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/life"
)

// maxGathered is the most generations in one picture, each of which has to be worked out.
const maxGathered = 10_000_000

// planGathering finds the generations of a long exposure or a spacetime diagram, and every cell that the
// camera will pass over, or feel through a blur of some softness. Inherited colours need those cells too.
func (p *planner) planGathering(n *panel, levels field.Spec, softness float64) (field.Gathering, error) {
	const samples, widestBits = 1024, 58
	inherits := levels.Kind.Traits().Inherited
	if !levels.Gathers() && !inherits {
		return field.Gathering{}, nil
	}
	g := field.Gathering{Span: p.gatheredSpan(n), Region: n.viewAt(p.framed.Still(p.framed.To)).Felt(softness)}
	if inherits && bigint.Above(g.Span.Last, maxGathered) {
		const format = "colours would be handed on through %v generations, and the most is %d"
		err := mistake.Newf(format, g.Span.Last, maxGathered)
		return g, p.tooLong(err.Try("end sooner, or choose another style.color_by"))
	}
	if !inherits && bigint.Above(g.Span.Length(), maxGathered) {
		const format = "the picture would gather %v generations, and the most is %d"
		return g, p.tooLong(mistake.Newf(format, g.Span.Length(), maxGathered).Try("choose fewer, with from and to"))
	}
	if n.fixed == nil && !n.isSolid() {
		for _, at := range p.waypoints(n, samples) {
			if region := n.viewAt(at).Felt(softness); !region.Empty() {
				g.Region = g.Region.Union(field.Roomy(region))
			}
		}
	}
	if g.Region.Empty() {
		g.Region = life.NewRect(0, 0, 1, 1)
	}
	if bigint.Max(g.Region.Width, g.Region.Height).BitLen() > widestBits {
		what := "a long exposure"
		if inherits {
			what = "colours to be handed on"
		}
		err := mistake.New("the view is too wide for "+what, "show fewer than 10^17 cells across")
		return g, mistake.At(n.Places.View, err)
	}
	return g, nil
}

// gatheredSpan returns the generations of a panel's long exposure, which are those of its whole chain.
func (p *planner) gatheredSpan(n *panel) replay.Span {
	if p.chain != nil && p.chain.First.Cmp(p.chain.Last) < 0 {
		return *p.chain
	}
	return n.shownSpan(p.framed)
}
