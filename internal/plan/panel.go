package plan

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// panel is one of a scene's, with what planning has settled for it so far.
type panel struct {
	scene.Panel
	*layer // the one that overlays and music go by
	layers []*layer
	runs   []*run // of its layers, each once

	history []replay.Tally // for a plot
	ships   []*ship        // for each overlay, the one that it follows, or nil
	// seen has the cells in each state, over the generations shown, of each run whose legend needs that.
	seen map[*run][]float64

	markedNearby life.Rect // the cells that are pointed at in all the shots that are framed as one
	aim          aim
	scale        *big.Rat // pixels to a cell, if the size of the picture fixes them
	viewport     paint.Viewport
	path         camera.Path // by the framed clock
	stage        paint.Stage // of a solid, without its orbit
	orbit        Animated[solid.Orbit]
	fixed        *paint.View // nil if the camera moves
}

// run is one evolution, which the layers of a panel that have the same source share.
type run struct {
	number int // among the shot's
	survey *survey
	// framing is the survey of the run as it goes on through all the shots that are framed as one.
	framing *survey
	// The whole periods that the pattern has run before generation 0: so that a loop's ages repeat from the
	// start, and so that its notes do.
	loopRunIn, musicRunIn int
}

// newPanel returns the panel at some position in the shot, and adds its runs to the shot's.
func (p *planner) newPanel(position int, written scene.Panel) *panel {
	n := &panel{Panel: written}
	for i, layer := range written.Layers {
		source := layer.Source
		dyes := field.Dyes{}.Then(new(big.Int), layer.Dyes())
		if p.before != nil {
			before := p.forerunner(position, i)
			source = before.continuedBy(source, p.firstGeneration())
			dyes = before.dyes.Then(p.firstGeneration(), dyes)
		}
		n.layers = append(n.layers, newLayer(layer, p.runOf(n, source), dyes))
	}
	n.layer = n.layers[written.Lead]
	return n
}

// runOf returns the panel's run of a source, which it adds if there is none.
func (p *planner) runOf(n *panel, source replay.Source) *run {
	if i := slices.IndexFunc(n.runs, func(r *run) bool { return r.survey.source.Equal(source) }); i >= 0 {
		return n.runs[i]
	}
	r := &run{number: len(p.runs), survey: newSurvey(source, p.options)}
	r.framing = r.survey
	if p.hasty {
		r.survey.effort = glance
	}
	n.runs = append(n.runs, r)
	p.runs = append(p.runs, r)
	return r
}

func (r *run) rule() life.Rule { return r.survey.source.Rule }

// source returns the run, from as early as anything needs it.
func (r *run) source() replay.Source { return r.runIn(max(r.loopRunIn, r.musicRunIn)) }

func (r *run) runIn(periods int) replay.Source {
	if periods == 0 {
		return r.survey.source
	}
	return r.survey.source.RunIn(r.survey.fate, periods)
}

func (n *panel) anyLevels(test func(field.Spec) bool) bool {
	return slices.ContainsFunc(n.layers, func(l *layer) bool { return slices.ContainsFunc(l.allLevels, test) })
}

// gathers reports whether any of the panel's layers ever shows every generation so far.
func (n *panel) gathers() bool { return n.anyLevels(field.Spec.Gathers) }

// reach returns the most generations before a picture that can affect it, other than by gathering.
func (n *panel) reach() (reach int) {
	for _, l := range n.layers {
		for _, levels := range l.allLevels {
			reach = max(reach, levels.Reach())
		}
	}
	return reach
}

// trail returns the longest that any of the panel's layers has.
func (n *panel) trail() (trail int) {
	for _, l := range n.layers {
		for _, levels := range l.allLevels {
			trail = max(trail, levels.Trail)
		}
	}
	return trail
}

// shownSpan returns the generations that a picture can show. A long exposure of one generation shows
// everything up to it.
func (n *panel) shownSpan(c *timeline.Clock) replay.Span {
	if n.gathers() && c.From.Cmp(c.To) == 0 {
		return replay.Span{First: new(big.Int), Last: c.To}
	}
	return replay.Span{First: c.From, Last: c.To}
}

// viewAt returns what the camera sees at an instant of the framed clock.
func (n *panel) viewAt(at timeline.Instant) *paint.View {
	if n.fixed != nil {
		return n.fixed
	}
	return paint.NewView(n.viewport, n.staged(n.path)(at))
}
