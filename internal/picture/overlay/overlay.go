// Package overlay lays out a page, and draws what explains its cells: captions, labels, counts, axes,
// legends and plots.
//
// A page's [Contents] have one [Slot] for each view of cells. Its [Layout] is worked out once, for the
// widest figures of the run, so nothing moves from frame to frame. [Layout.Drawings] then gives the
// drawings of any [Moment], which every picture format can take.
package overlay

import (
	"image"
	"image/color"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// Kind is what an overlay draws.
type Kind int

// The kinds.
const (
	Caption Kind = iota
	Mark         // a label, an arrow and a box, or any of them
	Counts
	Axes
	Legend
	Plot
	Notes
	Focus
	Inset
	Image
)

// Place is where a caption, a legend, a plot, an inset or an image goes. The first nine float over the cells, in
// reading order.
type Place int

// The places.
const (
	TopLeft Place = iota
	Top
	TopRight
	Left
	Centre
	Right
	BottomLeft
	Bottom
	BottomRight
	Above
	Below
	Heading // once, at the top of the page
	Suited  // over the cells if nothing else is around them and the canvas is fixed, or else above
)

// floats reports whether the place is over the cells.
func (p Place) floats() bool { return p < Above }

// shares returns how far across and down its box a floating place is.
func (p Place) shares() (across, down float64) { return float64(p%3) / 2, float64(p/3) / 2 }

// Anchor is a point of the world. Cell x, y runs from x to x + 1 and from y to y + 1.
type Anchor struct{ X, Y *big.Rat }

// Sway is how many cells a box reaches further on each side, to hold every phase of a ship.
type Sway struct{ Left, Top, Right, Bottom float64 }

// Overlay is one item of a scene's list. Its kind says which fields count.
type Overlay struct {
	Kind      Kind
	Text      Template // of a caption or a label
	Place     Place
	Places    []Place   // all that it takes in its time, which keep room for it; may be nil if there is one
	Roams     bool      // it may leave its place for a corner where it hides less
	At, Arrow *Anchor   // At is also the cell in focus
	Box       life.Rect // of a mark or an inset
	// Follows says that a mark goes with a ship. Shift, if it is set, is how far that has taken it.
	Follows bool
	Shift   *Anchor
	Sway    Sway
	Around  []image.Point // the ways from a cell in focus to its neighbours
	Picture *image.NRGBA
	All     bool            // counts are shown for lifeless cells that have no neighbours too
	Series  []replay.Figure // of a plot
	Words   []string        // replace a legend's own, or a plot's, in order
	// Tracks names those whose notes are shown, or is nil for all. NamesNotes writes what each is called.
	Tracks     []string
	NamesNotes bool
	// TrackColors has those that the scene gives to tracks, and TrackCount counts them all.
	TrackColors []color.NRGBA
	TrackCount  int
	// StateColors has the colour of the cells that a plot's figures count, for those that are states.
	StateColors map[replay.Figure]color.NRGBA
	// Size is the height of text, an inset or an image in pixels, and Color its colour. The zero values suit the page.
	Size   float64
	Color  color.NRGBA
	Font   *surface.Font // nil for the page's
	During timeline.During
	Faded  float64 // from 0, for one that shows fully, to 1
}

// Cells returns those that the overlay points out, before any shift.
func (o *Overlay) Cells() life.Rect {
	cells, one := o.Box, bigint.Of(1)
	for _, anchor := range []*Anchor{o.At, o.Arrow} {
		if anchor != nil {
			x, y := bigint.Floor(anchor.X), bigint.Floor(anchor.Y)
			cells = cells.Union(life.Rect{X: x, Y: y, Width: one, Height: one})
		}
	}
	return cells
}

// Contents is what a layout is made from.
type Contents struct {
	Slots   []Slot // in reading order
	Columns int
	// Heading is the page's title, and Number tells it from others with that title. Either may be empty.
	Heading, Number string
	Font            *surface.Font // nil for the built-in ones
	Background      color.NRGBA
	Margin          bool // the canvas has a margin, so the layout adds none
	Grows           bool // the canvas has no size of its own, so it can make room
	CellsFirst      bool // labels are smaller than captions
	Changing        bool // the background or the looks are animated
	// Clock is the shot's. Clocks has those of all the shots that must be laid out alike.
	Clock  *timeline.Clock
	Clocks []*timeline.Clock
}

// Slot is one view of cells, with all that is written on it and around it.
type Slot struct {
	Title    string
	Font     *surface.Font // of the title; nil for the built-in one
	Later    bool          // it is a later generation of the slot before it, and stands under the same title
	Overlays []Overlay
	Look     *paint.Look
	Ramps    []palette.Ramp // of all its layers, at any time; nil for only the look's
	Key      []Entry        // what a legend lists
	Keys     [][]Entry      // if that is animated, the keys that it goes between
	Compared []string       // what its moments' Extra and Missing cells are called; nil if it has none to mark
	History  []replay.Tally // what a plot draws, in order of generation
	Widest   replay.Tally   // figures as long as any that will be shown; with a history, its greatest
	Reach    life.Rect      // holds every cell that axes will number
}

// Entry is one line of a legend.
type Entry struct {
	Words    string
	Swatches []paint.Swatch
	OfStates bool // its colours were not chosen to suit the page, so they may need an outline
	// Layer is the title that it stands under, if a legend explains several. A Hidden layer only takes its room.
	Layer  string
	Hidden bool
}

// Moment is what one slot shows in one picture.
type Moment struct {
	// At says which overlays show. If the shot RunsOn past its end, it is the instant of the last frame.
	At     timeline.Instant
	RunsOn bool
	Frame  *paint.Frame  // the lowest layer's
	Layers []paint.Frame // all that are drawn, if the scene lists them
	// Overlays and Key are the slot's at this moment. Each is nil unless it is animated.
	Overlays []Overlay
	Key      []Entry
	Tally    replay.Tally
	// Counts has the live neighbours of each cell of Counted, row by row, or is nil. Alive goes with it.
	Counts  []int32
	Counted life.Rect
	Alive   life.Snapshot
	// Extra is the cells that are alive here and not in the first slot, and Missing the other way round.
	Extra, Missing life.Snapshot
	// Neighbors counts those of a cell, and Enlarge draws some cells to fill a box. Each is nil in a blank slot.
	Neighbors func(cell life.Rect) int32
	Enlarge   func(cells life.Rect, box image.Rectangle) []surface.Drawing
	Lit       []Light
	Playheads []Playhead
}

// Light is the cells that sound one note.
type Light struct {
	Voice
	Name   string // of the note
	Region life.Rect
	Cells  []image.Point // from the region's corner
	Faded  float64       // from 0, as the note starts, to 1
}

// Voice is a track of the music.
type Voice struct {
	Track  string
	Number int         // among the score's, from 0
	Color  color.NRGBA // transparent unless the scene gives it one
}

// Playhead is the column that a track is hearing.
type Playhead struct {
	Track  string
	Column life.Rect
}
