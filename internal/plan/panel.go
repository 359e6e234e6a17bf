package plan

import (
	"math/big"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// panel is one of a scene's, with what planning has settled for it so far.
type panel struct {
	scene.Panel
	style  scene.Style
	levels field.Spec
	survey *survey
	// The whole periods that the pattern has run before generation 0: so that a loop's ages repeat from the
	// start, and so that its notes do.
	loopRunIn, musicRunIn int

	seen []float64 // the cells in each state, over the generations shown; nil unless a legend needs it

	aim      aim
	look     *paint.Look
	scale    *big.Rat // pixels to a cell, if the size of the picture fixes them
	viewport paint.Viewport
	path     camera.Path
	fixed    *paint.View // nil if the camera moves
}

func newPanel(written scene.Panel, options Options) *panel {
	style := written.Layer.Style
	return &panel{Panel: written, style: style, levels: style.Levels, survey: newSurvey(written.Layer.Source, options)}
}

func (n *panel) rule() life.Rule { return n.Layer.Source.Rule }

// source returns the run, from as early as anything needs it.
func (n *panel) source() replay.Source { return n.runIn(max(n.loopRunIn, n.musicRunIn)) }

func (n *panel) runIn(periods int) replay.Source {
	if periods == 0 {
		return n.Layer.Source
	}
	return n.Layer.Source.RunIn(n.survey.fate, periods)
}

// shownSpan returns the generations that a picture can show. A long exposure of one generation shows
// everything up to it.
func (n *panel) shownSpan(c *timeline.Clock) replay.Span {
	if n.levels.Gathers() && c.From.Cmp(c.To) == 0 {
		return replay.Span{First: new(big.Int), Last: c.To}
	}
	return replay.Span{First: c.From, Last: c.To}
}

// viewAt returns what the camera sees at an instant.
func (n *panel) viewAt(at timeline.Instant) *paint.View {
	if n.fixed != nil {
		return n.fixed
	}
	return paint.NewView(n.viewport, n.path(at))
}
