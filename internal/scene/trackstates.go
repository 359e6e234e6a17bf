package scene

import (
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

// resolveTrackStates settles the states that tracks and their controllers name, under the rule that they hear.
func (c *checker) resolveTrackStates(m *Music, written []setting[trackKeys], rule life.Rule) {
	for i, item := range written {
		track, k := &m.Tracks[i], item.value
		if k.state.ok {
			group, _ := c.countedGroup(rule, k.state.node, "state", nil)
			track.State = group.Name
		}
		for j, curve := range k.curves.value {
			if _, common := curveFigures[curve.figureName()]; !common && curve.figure.ok {
				group, _ := c.countedGroup(rule, curve.figure.node, "figure", curveFigureNames())
				track.Curves[j].State = group.Name
			}
		}
		usesState := func(curve sonify.Curve) bool { return curve.State == "" && curve.Figure != sonify.Constant }
		if k.state.ok && track.Play == sonify.Nothing && !slices.ContainsFunc(track.Curves, usesState) {
			c.fail(k.state.node, mistake.New(
				"state does nothing in a track that has no notes, and no figure of its own",
				"remove it, or have a controller follow population"))
		}
	}
}
