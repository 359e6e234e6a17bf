// Package plan settles everything about a render that can be settled before its first frame.
//
// [New] surveys the runs of a scene.Piece as far as its outputs need, and returns a [Plan]. A Plan is a value:
// nothing changes it, and any goroutine may read it. It is the same whatever share of it is then made.
package plan

import (
	"image/color"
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
	// Shots is never empty, and Time has their clocks. HasShots says that the scene lists them.
	Shots    []*Shot
	Time     timeline.Shots
	HasShots bool
	Loop     *Loop       // nil unless the end dissolves into the start
	Frames   int         // 0 if no output is animated
	Pages    []Page      // if there are any, they take the place of the frames
	Book     *paint.Book // nil if nothing is drawn
	Song     *Song       // nil if nothing needs a score

	onlyHeard []*Shot // those of the song that are not among Shots
}

// Shot is one stretch of a plan's time.
type Shot struct {
	Title  string
	Number int // in the scene, from 1
	Clock  *timeline.Clock
	Fade   *big.Rat // the seconds over which it dissolves from the shot before, or nil
	// Continues says that its runs carry on those of the scene's shot before.
	Continues bool
	Runs      []Run
	// Leads has, for each panel, the number of the run that its overlays and tables go by.
	Leads []int
	// PanelTitles has each panel's, which may be empty. It is nil for a shot without panels.
	PanelTitles []string
	KeyTimes    []float64 // the seconds into the shot of the keys of animate and the camera
	Pictures    *Pictures // nil if the shot is not drawn
	Music       *Music    // nil if nothing needs it

	firstSource int // among the plan's
}

// Loop is how a piece's end dissolves into its start.
type Loop struct {
	Seconds *big.Rat
	// Tail is the last shot again, with runs of its own, since it runs on while the first shot begins.
	Tail *Shot
}

// Page is an instant of a shot.
type Page struct {
	Shot int
	At   timeline.Instant
}

// Run is one evolution, which one or more layers of a panel show.
type Run struct {
	Source replay.Source
	// Fate is what the pattern does, as far as planning had to find out. Its Period is 0 if that is not known.
	Fate analysis.Result
}

// Sources returns that of each run of each shot, and then of the loop's tail and the rest of the song.
func (p *Plan) Sources() (sources []replay.Source) {
	add := func(shot *Shot, turn int) {
		for _, run := range shot.Runs {
			run.Source.Turn = turn
			sources = append(sources, run.Source)
		}
	}
	for i, shot := range p.Shots {
		add(shot, i)
	}
	if p.Loop != nil {
		add(p.Loop.Tail, -1)
	}
	for _, shot := range p.onlyHeard {
		add(shot, -1)
	}
	return sources
}

// Own picks the shot's cursors, in the order of its runs, from those of all the plan's sources.
func (s *Shot) Own(all []*replay.Cursor) []*replay.Cursor { return all[s.firstSource:][:len(s.Runs)] }

// LeadCursors picks one for each panel from those of all the plan's sources.
func (s *Shot) LeadCursors(all []*replay.Cursor) (leads []*replay.Cursor) {
	for _, run := range s.Leads {
		leads = append(leads, s.Own(all)[run])
	}
	return leads
}

// Lead returns the run of the first panel, which the music hears and pattern files hold.
func (s *Shot) Lead() Run { return s.Runs[s.Leads[0]] }

// Last returns the last shot, whose end a still shows.
func (p *Plan) Last() *Shot { return p.Shots[len(p.Shots)-1] }

// Has reports whether any output passes a test, such as output.Output.Animated.
func (p *Plan) Has(test func(output.Output) bool) bool { return slices.ContainsFunc(p.Outputs, test) }

// ShowsNotes reports whether the frames of any shot light the cells that sound.
func (p *Plan) ShowsNotes() bool {
	return slices.ContainsFunc(p.Shots, func(s *Shot) bool { return s.Pictures != nil && s.Pictures.ShowsNotes })
}

// Animated gives a value at each instant of a shot.
type Animated[T any] func(timeline.Instant) T

// Pictures is how the pages of a shot are drawn.
type Pictures struct {
	Layout     *overlay.Layout
	Background Animated[color.NRGBA]
	Panels     []Panel
	Slots      []Slot // in reading order, each panel's together
	Sheet      int    // generations side by side; 0 if the clock picks the generation
	ShowsNotes bool   // frames light the cells that sound
	// Timed says that looks or cameras may change even while the cells stand still.
	Timed         bool
	HidesOverlays bool
	// SameOverlays reports whether the overlays are alike at two instants of one generation.
	SameOverlays func(a, b timeline.Instant) bool
}

// Panel is one view of cells.
type Panel struct {
	Layers []Layer // from the lowest up
	Camera camera.Path
	Moving bool // the camera is not in the same place throughout
	// Overlays and Key are as overlay.Moment has them. Each is nil unless it is animated.
	Overlays Animated[[]overlay.Overlay]
	Key      Animated[[]overlay.Entry]
	// Counted says that its overlays need figures, which Counter counts.
	Counted bool
	Counter replay.Counter
	Compare bool // cells that differ from the first panel's are marked
	// ComparesStates says that cells differ by their states, and not only by being alive.
	ComparesStates bool
}

// Layer is the levels of a run, and their look.
type Layer struct {
	Position int // in the scene's list
	Run      int // among the shot's
	// First is the earliest generation that ages and trails count: 0, or before it in a loop.
	First *big.Int
	Dyes  field.Dyes
	// Levels has those of each color_by and size_by that the layer has in its time.
	Levels   []Levels
	Look     Animated[Look]
	Layering Animated[*paint.Layering]
	Tween    bool    // at any time
	Softness float64 // the most that its cells are blurred by
}

// Levels is one kind of field of a layer.
type Levels struct {
	Field     field.Spec
	Gathering field.Gathering   // if the field gathers or inherits
	Peak      Animated[float64] // as paint.Frame has it
}

// Look is how a layer looks, and which of its levels it then shows.
type Look struct {
	*paint.Look
	Levels int
	Sizes  int // -1 unless it sizes cells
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
	last := p.Last()
	first := &last.Pictures.Slots[0]
	return last.Pictures.ViewAt(first, last.Clock.End()).Region, first.Fixed == nil
}
