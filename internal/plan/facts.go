package plan

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life/analysis"
)

// Some words and places wait until a pattern has been analysed: {kind}, {period} and {velocity}, and marks that follow.

// settleFacts fills in the shot's titles and overlays.
func (p *planner) settleFacts(ctx context.Context) (err error) {
	p.shot = new(*p.shot)
	for _, title := range []*string{&p.shot.Title, &p.shot.Heading} {
		if *title, err = p.panels[0].withFacts(ctx, *title, nil); err != nil {
			return err
		}
	}
	for _, n := range p.panels {
		if n.Title, err = n.withFacts(ctx, n.Title, nil); err != nil {
			return err
		}
		n.Overlays = slices.Clone(n.Overlays)
		n.ships = make([]*ship, len(n.Overlays))
		for i := range n.Overlays {
			if err := p.settleOverlay(ctx, n, i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *planner) settleOverlay(ctx context.Context, n *panel, position int) (err error) {
	o := &n.Overlays[position]
	if o.Follows && p.comesToOverlay(o) {
		if n.ships[position], err = p.shipAt(ctx, n, o); err != nil {
			return err
		}
	}
	o.Text = slices.Clone(o.Text)
	for i, part := range o.Text {
		if o.Text[i].Words, err = n.withFacts(ctx, part.Words, n.ships[position]); err != nil {
			return err
		}
	}
	return nil
}

// withFacts returns some text with those of a ship or, if that is nil, of the panel's whole pattern.
func (n *panel) withFacts(ctx context.Context, text string, of *ship) (_ string, err error) {
	if !slices.ContainsFunc(scene.Facts, func(fact string) bool { return strings.Contains(text, "{"+fact+"}") }) {
		return text, nil
	}
	if of == nil {
		of = new(ship)
		of.Result, err = n.survey.analyse(ctx, plainEffort)
	}
	period := "?"
	if of.Period > 0 {
		period = strconv.Itoa(of.Period)
	}
	facts := strings.NewReplacer("{kind}", string(of.Kind), "{period}", period, "{velocity}",
		velocityInWords(of.Result))
	return facts.Replace(text), err
}

// velocityInWords returns one such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6".
func velocityInWords(fate analysis.Result) string {
	x, y := max(fate.DX, -fate.DX), max(fate.DY, -fate.DY)
	far, near := max(x, y), min(x, y)
	switch {
	case fate.Period == 0:
		return "?"
	case far == 0:
		return "0"
	case near != 0 && near != far:
		return fmt.Sprintf("(%d,%d)c/%d", far, near, fate.Period)
	}
	speed := bigint.Fraction(far, fate.Period)
	words := strings.TrimSuffix(fmt.Sprintf("%vc/%v", speed.Num(), speed.Denom()), "/1")
	if speed.Num().Cmp(bigint.Of(1)) == 0 {
		words = words[1:]
	}
	if near == 0 {
		return words + " orthogonal"
	}
	return words + " diagonal"
}
