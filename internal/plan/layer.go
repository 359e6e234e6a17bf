package plan

import (
	"context"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
)

// layer is one of a panel's, with what planning has settled for it so far.
type layer struct {
	*run
	written scene.Layer
	dyes    field.Dyes // of the whole run so far
	// style, levels and look are those that it starts with.
	style  scene.Style
	levels field.Spec
	look   *paint.Look
	// allLevels has a spec for each color_by and size_by in its time, with the longest span and trail for it.
	allLevels []field.Spec
	tweens    bool    // at any time
	softness  float64 // the most, at any time
}

func newLayer(written scene.Layer, r *run, dyes field.Dyes) *layer {
	l := &layer{run: r, written: written, dyes: dyes, style: written.Style, levels: written.Style.Levels}
	for _, style := range written.Styles.Extremes() {
		l.tweens = l.tweens || style.Tween
		l.softness = max(l.softness, style.Softness())
		l.need(style.Levels)
		if style.Sized() {
			l.need(style.Sizes())
		}
	}
	return l
}

// need makes the layer's levels cover some more.
func (l *layer) need(levels field.Spec) {
	i := levelsOf(levels, l.allLevels)
	if i < 0 {
		l.allLevels = append(l.allLevels, levels)
		return
	}
	l.allLevels[i].Top = max(l.allLevels[i].Top, levels.Top)
	l.allLevels[i].Trail = max(l.allLevels[i].Trail, levels.Trail)
}

// levelsOf returns which of some levels can serve for others, or -1. Those that gather are spread up to their top.
func levelsOf(wanted field.Spec, all []field.Spec) int {
	return slices.IndexFunc(all, func(spec field.Spec) bool {
		return spec.Kind == wanted.Kind && (spec.Top == wanted.Top || !spec.Kind.Traits().Gathers)
	})
}

// changes reports whether anything about the layer's look is animated.
func (l *layer) changes() bool {
	return len(l.written.Styles.Curves) > 0 || l.written.Layering != nil && len(l.written.Layering.Curves) > 0
}

// planLayer works out how a layer is drawn, in a picture that has some share of its full size.
func (p *planner) planLayer(ctx context.Context, n *panel, l *layer, shrink float64) (planned Layer, err error) {
	planned = Layer{Position: slices.Index(n.layers, l), Run: l.number, Tween: l.tweens, Softness: l.softness}
	planned.Dyes = l.dyes
	planned.First = l.runIn(l.loopRunIn).First()
	for _, spec := range l.allLevels {
		levels := Levels{Field: spec}
		if levels.Gathering, err = p.planGathering(n, spec, l.softness); err != nil {
			return planned, err
		}
		if levels.Peak, err = p.planPeaks(ctx, n, l.run, spec); err != nil {
			return planned, err
		}
		planned.Levels = append(planned.Levels, levels)
	}
	if planned.Look, err = animate(ctx, p, l.run, l.looks(shrink)); err != nil {
		return planned, err
	}
	planned.Layering, err = animate(ctx, p, l.run, l.layerings(shrink))
	return planned, err
}

func (l *layer) looks(shrink float64) timeline.Changing[Look] {
	all := l.allLevels
	if len(l.written.Styles.Curves) == 0 {
		return timeline.Fixed(Look{l.look, 0, levelsOf(l.style.Sizes(), all)})
	}
	return timeline.Derived(l.written.Styles, func(style scene.Style) Look {
		style.ShrinkPens(shrink)
		colors := max(levelsOf(style.Levels, all), 0)
		return Look{paint.NewLook(style.Style), colors, levelsOf(style.Sizes(), all)}
	})
}

func (l *layer) layerings(shrink float64) timeline.Changing[*paint.Layering] {
	if l.written.Layering == nil {
		return timeline.Fixed[*paint.Layering](nil)
	}
	return timeline.Derived(*l.written.Layering, func(layering paint.Layering) *paint.Layering {
		layering.Offset = layering.Offset.Times(shrink)
		return &layering
	})
}

// drawnLayers returns those that are not hidden. A panel that has none is blank, and keeps the look of its first.
func (n *panel) drawnLayers() (layers []*layer, blank bool) {
	layers = slices.DeleteFunc(slices.Clone(n.layers), func(l *layer) bool { return l.written.Hidden })
	if len(layers) == 0 {
		return n.layers[:1], true
	}
	return layers, false
}
