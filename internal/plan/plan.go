// Package plan settles everything about a render that can be settled before its first frame.
//
// [New] surveys the runs of a scene.Piece as far as its outputs need, and returns a [Plan]. A Plan is a value:
// nothing changes it, and any goroutine may read it. It is the same whatever share of it is then made.
package plan

import (
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/analysis"
)

// Plan is a render, ready to be carried out.
type Plan struct {
	Title       string
	Outputs     []output.Output
	Fingerprint []byte // of the scene, if an output is a sequence
	Clock       *timeline.Clock
	Frames      int   // 0 if no output is animated
	Runs        []Run // one for each panel
	// PanelTitles has each panel's, which may be empty. It is nil for a scene without panels.
	PanelTitles []string
	Pictures    *Pictures // nil if nothing is drawn
	Music       *Music    // nil if nothing needs it
}

// Run is the evolution of one panel.
type Run struct {
	Source replay.Source
	// Fate is what the pattern does, as far as planning had to find out. Its Period is 0 if that is not known.
	Fate analysis.Result
}

// Sources returns that of each run.
func (p *Plan) Sources() (sources []replay.Source) {
	for _, run := range p.Runs {
		sources = append(sources, run.Source)
	}
	return sources
}

// Has reports whether any output passes a test, such as output.Output.Animated.
func (p *Plan) Has(test func(output.Output) bool) bool { return slices.ContainsFunc(p.Outputs, test) }

// Pictures is how the pages of a render are drawn.
type Pictures struct {
	Book       *paint.Book
	Layout     *overlay.Layout
	Panels     []Panel // in the order of the runs
	Slots      []Slot  // in reading order, each panel's together
	Sheet      int     // generations side by side; 0 if the clock picks the generation
	ShowsNotes bool    // frames light the cells that sound
}

// Panel is how one run is drawn.
type Panel struct {
	Layer  Layer
	Camera camera.Path
	Moving bool // the camera is not in the same place throughout
	// Counted says that its overlays need figures, which Counter counts.
	Counted bool
	Counter replay.Counter
	Compare bool // cells that differ from the first panel's are marked
	// ComparesStates says that cells differ by their states, and not only by being alive.
	ComparesStates bool
}

// Layer is the levels of a run, and their look.
type Layer struct {
	Field     field.Spec
	Gathering field.Gathering // if the field gathers
	// First is the earliest generation that ages and trails count: 0, or before it in a loop.
	First *big.Int
	Look  func(timeline.Instant) *paint.Look
	Tween bool
	Peaks PeakCurve
}

// Slot is one view on the page: a panel at the clock's generation, or at one of a sheet's.
type Slot struct {
	Panel      int
	Generation *big.Int // nil for the clock's
	Blank      bool
	Viewport   paint.Viewport
	Fixed      *paint.View // nil if the camera moves
}

// ViewAt returns what a slot shows at an instant.
func (p *Pictures) ViewAt(slot *Slot, at timeline.Instant) *paint.View {
	if slot.Fixed != nil {
		return slot.Fixed
	}
	return paint.NewView(slot.Viewport, p.Panels[slot.Panel].Camera(at))
}

// LastView returns the cells that the first slot shows in the last picture, and whether its camera moves.
func (p *Plan) LastView() (region life.Rect, moves bool) {
	first := &p.Pictures.Slots[0]
	return p.Pictures.ViewAt(first, p.Clock.Still(p.Clock.To)).Region, first.Fixed == nil
}
