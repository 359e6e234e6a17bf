package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

const maxCurveKeys = 1000

// readCurve reads how a value of some kind changes: by keys, or driven by a figure of a rule.
func (c *checker) readCurve(n *yamltree.Node, of kind[any], rule life.Rule) (*timeline.Curve, []setting[any], bool) {
	before := len(c.mistakes)
	var curve *timeline.Curve
	var values []setting[any]
	if n.Get("figure") != nil || n.Get("range") != nil || n.Get("smooth") != nil {
		curve, values = c.readDriven(n, of, rule)
	} else {
		curve, values = c.readKeyed(n, of)
	}
	return curve, values, len(c.mistakes) == before && len(values) > 0
}

func (c *checker) readKeyed(n *yamltree.Node, of kind[any]) (curve *timeline.Curve, values []setting[any]) {
	curve = &timeline.Curve{Ease: timeline.Linear, Place: n.Place}
	if written := n.Get("ease"); written != nil {
		curve.Ease, _ = ease.read(c, written)
	}
	switch pairs := without(n, "ease").Pairs; {
	case len(pairs) == 0:
		c.fail(n, mistake.New("expected moments, each with a value",
			"write them as in {0s: 0, 4s: 0.8}, or follow a figure as in {figure: births, range: [0, 0.8]}"))
	case len(pairs) > maxCurveKeys:
		c.fail(n, mistake.Newf("there are more than %d keys", maxCurveKeys).Try("remove some"))
	default:
		for _, pair := range pairs {
			var value setting[any]
			value.read(c, of, pair.Value)
			if at, ok := moment.read(c, pair.Key); ok {
				c.checkOrder(curve.Keys, at, pair.Key)
				curve.Keys = append(curve.Keys, at)
				values = append(values, value)
			}
		}
	}
	return curve, values
}

// checkOrder reports a key that is not later than the last one of its kind before it.
func (c *checker) checkOrder(earlier []timeline.Moment, next timeline.Moment, at *yamltree.Node) {
	for _, key := range slices.Backward(earlier) {
		order, known := key.Compare(next)
		if known && order >= 0 {
			c.fail(at, mistake.New("this key is not later than the one before it", "list the keys in order"))
		}
		if known {
			return
		}
	}
}

type drivenKeys struct {
	figure setting[string]
	ends   setting[[]setting[*yamltree.Node]]
	smooth setting[units.Duration]
}

func (k *drivenKeys) table() []key {
	return []key{
		required(k.figure.key("figure", text.offering(drivingNames),
			"What the value follows: population, births, deaths, center-x, center-y, loudness or a state.")),
		required(k.ends.key("range", oneOrMore(anything), "The value at the figure's least and at its most.")),
		k.smooth.key("smooth", period, "The time over which the figure is averaged, such as 1 beat."),
	}
}

func drivingNames() []string {
	return append(plottedNames(), "center", string(replay.CenterX), string(replay.CenterY), Loudness)
}

func (c *checker) readDriven(n *yamltree.Node, of kind[any], rule life.Rule) (*timeline.Curve, []setting[any]) {
	k, ok := section[drivenKeys]().read(c, n)
	if !ok {
		return nil, nil
	}
	curve := &timeline.Curve{Figure: string(c.drivingFigure(k.figure, rule))}
	if k.smooth.ok {
		curve.Smooth = k.smooth.value.Seconds(c.pulseAt(k.smooth.node))
	}
	if len(k.ends.value) != curve.Values() {
		c.fail(k.ends.node, mistake.New("expected a list of 2 values", "write it as in [0, 0.8]"))
		return nil, nil
	}
	values := make([]setting[any], curve.Values())
	for i, end := range k.ends.value {
		values[i].read(c, of, end.value)
	}
	if values[0].ok && !blends(values[0].value) {
		c.fail(k.figure.node, mistake.New("a figure can drive only numbers, lengths, positions and colours",
			"give this key moments, as in {0s: "+inWords(values[0].node)+", 4s: "+inWords(values[1].node)+"}"))
	}
	return curve, values
}

func (c *checker) drivingFigure(written setting[string], rule life.Rule) replay.Figure {
	name := keyword(written.value)
	switch {
	case name == "center":
		return replay.CenterX
	case name == Loudness && !c.hasAudio:
		c.fail(written.node, mistake.New("loudness is that of your own song, and the scene has none",
			"add music: {audio: song.wav}, or follow births"))
		return Loudness
	case slices.Contains(drivingNames(), name):
		return replay.Figure(name)
	}
	group, _ := c.countedGroup(rule, written.node, "figure", drivingNames())
	return replay.InState(group)
}
