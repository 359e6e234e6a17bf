// Package scene turns a scene file, or any other source, and the command line's overrides into a
// checked and resolved Scene. Later stages never see YAML.
//
// Each section of the language has a file here with its keys and what they resolve to. A mistake
// does not stop the reading, so all of them are reported together.
package scene

import (
	"crypto/sha256"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// Scene is everything that a render needs. It never changes.
type Scene struct {
	Title    string
	Seed     life.Snapshot
	Pastes   []Paste // the layers that come later, in order
	Rule     life.Rule
	Time     Time
	Canvas   Canvas
	Camera   Camera
	Style    Style
	Music    Music
	Overlays []overlay.Overlay
	Sheet    Sheet
	// Panels are shown side by side, on this scene's clock and canvas. Its pattern and rule are then the first one's.
	Panels  []*Scene
	Compare bool // of a panel: cells that differ from the first one's are marked
	Number  int  // of the variation, from 1; 0 if nothing varies
	Outputs []Output
	// Warnings are things that will work, but perhaps not as the user expects.
	Warnings []string
	root     *yamltree.Node
	source   *source
}

// Blame places an error, found only once the scene has run, at the first of some keys that the
// scene has, such as "canvas.cell".
func (s *Scene) Blame(err error, paths ...string) error {
	for _, path := range paths {
		if n := nodeAt(s.root, path); n != nil {
			return mistake.At(n.Place, err)
		}
	}
	return mistake.At(mistake.Place{File: s.root.Place.File}, err)
}

// Fingerprint returns something that is the same for two scenes only if they have the same keys and
// the same files. Comments, layout and the list of outputs make no difference.
func (s *Scene) Fingerprint() ([]byte, error) {
	keys := s.root
	for _, name := range []string{"outputs", "vary"} {
		keys = keys.With(yamltree.Text(name, keys.Place), nil)
	}
	text, err := keys.YAML()
	sum := sha256.Sum256(append([]byte(text), s.source.sum...))
	return sum[:], err
}

// sceneKeys is a scene as it was written.
type sceneKeys struct {
	version  setting[int]
	title    setting[string]
	seed     setting[[]setting[layerKeys]]
	rule     setting[life.Rule]
	world    setting[worldKeys]
	time     setting[timeKeys]
	canvas   setting[canvasKeys]
	camera   setting[cameraKeys]
	style    setting[styleKeys]
	music    setting[musicKeys]
	overlays setting[[]setting[overlayKeys]]
	sheet    setting[sheetKeys]
	panels   setting[[]setting[*yamltree.Node]]
	outputs  setting[[]setting[outputKeys]]
	vary     setting[*yamltree.Node]
}

func (k *sceneKeys) fields() []field {
	return []field{
		required(k.version.field("version", scalar(parseVersion), "The version of the scene language: 1.")),
		k.title.field("title", words, "A title for the files' metadata, and the heading of a sheet or of panels."),
		required(k.seed.field("seed", atMost(10_000, "layers", oneOrMore(layer)), "The first generation: a pattern's name, such as acorn, or a file, a layer, or a list of layers.")),
		k.rule.field("rule", rule, "A rule or its name, such as B36/S23 or HighLife, or a map of weights."),
		k.world.field("world", world, "The word infinite, or a size and its edges."),
		k.time.field("time", section[timeKeys](), "Which generations play, and how fast."),
		k.canvas.field("canvas", section[canvasKeys](), "The size of the picture."),
		k.camera.field("camera", section[cameraKeys](), "Which cells the picture shows."),
		k.style.field("style", section[styleKeys](), "How cells look."),
		k.music.field("music", section[musicKeys](), "How births and deaths sound."),
		k.overlays.field("overlays", atMost(maxOverlays, "overlays", zeroOrMore(section[overlayKeys]())), "Captions, labels, boxes, counts, plots, a legend and axes."),
		k.sheet.field("sheet", section[sheetKeys](), "Generations side by side in one picture."),
		k.panels.field("panels", atMost(maxPanels, "panels", oneOrMore(anything.shaped(panelSchema))), "Changes to the scene, each shown beside the others."),
		k.outputs.field("outputs", atMost(1000, "outputs", oneOrMore(output)), "The files to write. The extension picks the format."),
		k.vary.field("vary", anything, "Keys, each with a list of values or a range such as 1..50. Every combination is rendered."),
	}
}

func parseVersion(text string) (int, error) {
	if text != "1" && text != "1.0" {
		return 0, mistake.New("this lifereel reads scenes of version 1, not "+mistake.Quote(text), "write version: 1, or use a newer lifereel")
	}
	return 1, nil
}

// resolve checks a tree and applies every default that does not need the pattern to be run. It leaves the outputs to the caller.
func (c *checker) resolve(root *yamltree.Node) (*Scene, *sceneKeys) {
	c.cellsDrawn = 0
	c.affordSoups(root)
	return c.resolvePart(root)
}

// resolvePart resolves a scene, or a panel that shares its limits.
func (c *checker) resolvePart(root *yamltree.Node) (*Scene, *sceneKeys) {
	c.warnings, root = nil, withFirstSeed(root)
	k, _ := section[sceneKeys]().read(c, root)
	s := &Scene{Title: k.title.value, root: root, source: c.source}
	c.resolveSeed(s, &k)
	s.Music = c.resolveMusic(k.music, k.time.value.tempo)
	s.Time = c.resolveTime(k.time.value, s.Music.pulse())
	s.Canvas = c.resolveCanvas(k.canvas.value)
	s.Camera = c.resolveCamera(k.camera.value, k.canvas.value)
	s.Style = c.resolveStyle(k.style.value, s.Rule, s.Canvas)
	c.resolveOverlays(s, &k)
	c.resolvePanels(s, &k)
	c.resolveSheet(s, &k)
	for _, warning := range c.warnings {
		if !slices.Contains(s.Warnings, warning) {
			s.Warnings = append(s.Warnings, warning)
		}
	}
	return s, &k
}

// Audible reports whether an output of the scene holds the music as sound.
func (s *Scene) Audible(o Output) bool {
	return o.Format == WAV || (s.Music.Given || o.sounds) && (o.Format.Video() || o.Format == HTML)
}
