// Package scene turns a scene file, or any other source, and the command line's overrides into checked
// [Piece] values. Later stages never see YAML: a value that they may have to blame comes with its place.
//
// Each section of the language has a file here with its keys and what they resolve to. A mistake
// does not stop the reading, so all of them are reported together.
package scene

import (
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
)

// Piece is a scene with every change applied, and the outputs that can share one render of it. It never changes.
//
// What follows in time is a shot, what stands side by side is a panel, and what is drawn over one another is a
// layer. The language gives a piece one shot, and a panel one layer.
type Piece struct {
	Title   string
	Number  int // of the variation, from 1; 0 if nothing varies
	Canvas  Canvas
	Shot    Shot
	Outputs []output.Output
	// Fingerprint is the same for two pieces only if they have the same keys and the same files. Comments, layout
	// and the list of outputs make no difference. It is nil unless an output is a sequence.
	Fingerprint []byte
	// Warnings are things that will work, but perhaps not as the user expects.
	Warnings []string
}

// Shot is a stretch of time, and the page that is shown during it.
type Shot struct {
	Time  Time
	Music Music // of the first panel
	Sheet Sheet
	// Panels is never empty. Unless HasPanels says that the scene lists them, the only one is the scene itself.
	Panels     []Panel
	HasPanels  bool
	Background color.NRGBA
	Font       *surface.Font // nil for the built-in ones
	Places     ShotPlaces
}

// ShotPlaces say what to blame for too little room for the cells, and for the overlays as a whole.
type ShotPlaces struct{ Room, Overlays mistake.Place }

// Panel is one view of cells, with what is written on it.
type Panel struct {
	Title     string
	Camera    Camera
	OwnCamera bool // it differs from the scene's
	Overlays  []overlay.Overlay
	Compare   bool // cells that differ from the first panel's are marked
	Layer     Layer
	Places    PanelPlaces
}

// PanelPlaces say what to blame for a panel's camera, for what it follows, and for what its view costs.
type PanelPlaces struct{ Camera, Follow, View mistake.Place }

// Has reports whether the panel has an overlay of some kind.
func (p *Panel) Has(kind overlay.Kind) bool {
	return slices.ContainsFunc(p.Overlays, func(o overlay.Overlay) bool { return o.Kind == kind })
}

// Layer is a run, and how its cells look.
type Layer struct {
	Source replay.Source
	Style  Style
}

// FirstLayer returns that of the first panel, which the music hears and pattern files hold.
func (p *Piece) FirstLayer() Layer { return p.Shot.Panels[0].Layer }
