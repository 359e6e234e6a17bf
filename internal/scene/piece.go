// Package scene turns a scene file, or any other source, and the command line's overrides into checked
// [Piece] values. Later stages never see YAML: a value that they may have to blame comes with its place.
//
// Each section of the language has a file here with its keys and what they resolve to. A mistake
// does not stop the reading, so all of them are reported together.
package scene

import (
	"cmp"
	"image/color"
	"iter"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/song"
	"github.com/lifereel/lifereel/internal/timeline"
)

// Piece is a scene with every change applied, and the outputs that can share one render of it. It never changes.
//
// What follows in time is a shot, what stands side by side is a panel, and what is drawn over one another is a
// layer. A scene that lists none of those is one of each.
type Piece struct {
	Title      string
	Alt        string // describes it to someone who cannot see it
	CellsFirst bool   // on a page, they get room before its text does
	Number     int    // of the variation, from 1; 0 if nothing varies
	Canvas     Canvas
	// Shots is never empty. HasShots says that the scene lists them.
	Shots     []Shot
	HasShots  bool
	OnlyShot  int    // the one that the outputs hold, from 1; 0 for all
	OnlyLayer string // the name of the one that they hold; "" for all
	// LoopFade is the seconds over which what would follow the end dissolves into the start, or nil.
	LoopFade      *big.Rat
	LoopFadePlace mistake.Place
	Audio         *song.Sound // the user's own, or nil
	Pages         Pages
	Outputs       []output.Output
	// Fingerprint is the same for two pieces only if they have the same keys and the same files. Comments, layout
	// and the list of outputs make no difference. It is nil unless an output is a sequence.
	Fingerprint []byte
	// Warnings are things that will work, but perhaps not as the user expects.
	Warnings []string
}

// Shot is a stretch of time, and the page that is shown during it.
type Shot struct {
	Title   string   // its own, which names a chapter
	Heading string   // of its page, if that has panels or is a sheet
	Fade    *big.Rat // the seconds over which it dissolves from the shot before, or nil
	// Continues says that it carries on the runs of the shot before. Its layers' sources then have no seed, only a
	// rule and pastes.
	Continues bool
	// OwnCamera and OwnOverlays say that the shot gives those itself.
	OwnCamera, OwnOverlays bool
	HidesOverlays          bool // they still take their room

	Time  Time
	Music Music // of the first panel
	Sheet Sheet
	// Panels is never empty. Unless HasPanels says that the scene lists them, the only one is the scene itself.
	Panels    []Panel
	HasPanels bool
	// Background is the first of Backgrounds.
	Background  color.NRGBA
	Backgrounds timeline.Changing[color.NRGBA]
	Font        *surface.Font // nil for the built-in ones
	Places      ShotPlaces
}

// ShotPlaces say what to blame for too little room for the cells, for the overlays as a whole, and for the
// shot, its fade and its continuing.
type ShotPlaces struct{ Room, Overlays, Shot, Fade, Continue mistake.Place }

// layers yields those of every panel.
func (s *Shot) layers() iter.Seq[*Layer] {
	return func(yield func(*Layer) bool) {
		for _, panel := range s.Panels {
			for i := range panel.Layers {
				if !yield(&panel.Layers[i]) {
					return
				}
			}
		}
	}
}

func (s *Shot) setBackground(c color.NRGBA) {
	s.Background = c
	s.Backgrounds = timeline.Fixed(c)
}

// FirstLayer returns that of the first panel, which the music hears and pattern files hold.
func (s *Shot) FirstLayer() Layer { return s.Panels[0].Layers[s.Panels[0].Lead] }

// Panel is one view of cells, with what is written on it.
type Panel struct {
	Title string
	// Orbits is where a solid is seen from.
	Orbits    timeline.Changing[solid.Orbit]
	Camera    Camera
	OwnCamera bool // it differs from the scene's
	Overlays  []Overlay
	Compare   bool // cells that differ from the first panel's are marked
	// Layers is never empty, and starts with the lowest. Overlays, tables and music go by the one numbered Lead.
	Layers []Layer
	Lead   int
	Places PanelPlaces
}

// PanelPlaces say what to blame for a panel's camera, for what it follows, and for what its view costs.
type PanelPlaces struct{ Camera, Follow, View mistake.Place }

// Has reports whether the panel has an overlay of some kind.
func (p *Panel) Has(kind overlay.Kind) bool {
	return slices.ContainsFunc(p.Overlays, func(o Overlay) bool { return o.Kind == kind })
}

// Layer is a run, and how its cells look.
type Layer struct {
	Name string // its title or its number; "" unless the scene lists layers
	// Source lacks the pastes that come of Stamps.
	Source replay.Source
	Stamps []Stamp
	// Style is the first of Styles.
	Style  Style
	Styles timeline.Changing[Style]
	// Layering is how it lies over the layers before it, or nil unless the scene lists layers.
	Layering    *timeline.Changing[paint.Layering]
	BlendPlace  mistake.Place
	Hidden      bool   // it counts for the camera, and is not drawn
	proof       *Layer // what it was before it became a plate
	dyeing      *dyeing
	switchboard switchboard
}

// InColor returns the layer as it is in the whole picture, even if it is a plate here.
func (l *Layer) InColor() *Layer { return cmp.Or(l.proof, l) }

// FirstLayer returns that of the first panel of the first shot.
func (p *Piece) FirstLayer() Layer { return p.Shots[0].FirstLayer() }

// Rests reports whether a shot is silent, since it asks for no music while another lists tracks.
func (p *Piece) Rests(shot *Shot) bool {
	return !shot.Music.Given && slices.ContainsFunc(p.Shots, func(s Shot) bool { return s.Music.ListsTracks })
}

// HasMusic reports whether any shot asks for music.
func (p *Piece) HasMusic() bool {
	return slices.ContainsFunc(p.Shots, func(s Shot) bool { return s.Music.Given })
}
