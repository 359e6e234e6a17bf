package scene

import (
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/replay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// document is one tree of keys, and the piece that it resolves to, which has no outputs yet.
type document struct {
	root *yamltree.Node
	keys sceneKeys
	// valid says that the page has colours, however many other mistakes there are.
	valid bool
	// borrowsSeed says that the seed is the first panel's.
	borrowsSeed bool
	Piece
}

// placeOf returns the place of the first of some values that is given, or else the document's file.
func (d *document) placeOf(values ...*yamltree.Node) mistake.Place {
	if given := cmp.Or(values...); given != nil {
		return given.Place
	}
	return mistake.Place{File: d.root.Place.File}
}

// sceneKeys is a scene as it was written.
type sceneKeys struct {
	version  setting[int]
	title    setting[string]
	seed     setting[[]setting[partKeys]]
	rule     setting[writtenRule]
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

func (k *sceneKeys) table() []key {
	parts := atMost(10_000, "layers", oneOrMore(seedPart))
	overlays := atMost(maxOverlays, "overlays", zeroOrMore(section[overlayKeys]()))
	panels := atMost(maxPanels, "panels", oneOrMore(anything.shaped(panelSchema)))
	outputs := atMost(1000, "outputs", oneOrMore(outputItem))
	return []key{
		required(k.version.key("version", scalar(parseVersion), "The version of the scene language: 1 or 2.")),
		k.title.key("title", words, "A title for the files' metadata, and the heading of a sheet or of panels."),
		k.seed.key("seed", parts,
			"The first generation: a pattern's name, such as acorn, or a file, a layer, or a list of layers."),
		k.rule.key("rule", rule,
			"A rule or its name, such as B36/S23 or HighLife, or your own states and changes, a file or an ant."),
		k.world.key("world", world, "The word infinite, or a size and its edges."),
		k.time.key("time", section[timeKeys](), "Which generations play, and how fast."),
		k.canvas.key("canvas", section[canvasKeys](), "The size of the picture."),
		k.camera.key("camera", section[cameraKeys](), "Which cells the picture shows."),
		k.style.key("style", section[styleKeys](), "How cells look."),
		k.music.key("music", section[musicKeys](), "How births and deaths sound."),
		k.overlays.key("overlays", overlays, "Captions, labels, boxes, counts, plots, a legend and axes."),
		k.sheet.key("sheet", section[sheetKeys](), "Generations side by side in one picture."),
		k.panels.key("panels", panels, "Changes to the scene, each shown beside the others."),
		k.outputs.key("outputs", outputs, "The files to write. The extension picks the format."),
		k.vary.key("vary", anything,
			"Keys, each with a list of values or a range such as 1..50. Every combination is rendered."),
	}
}

// resolve checks a tree and applies every default that does not need the pattern to be run.
func (c *checker) resolve(root *yamltree.Node) *document {
	c.cellsDrawn = 0
	c.affordSoups(root)
	return c.resolveDocument(root)
}

// resolveDocument resolves a scene, or a panel that shares its limits.
func (c *checker) resolveDocument(root *yamltree.Node) *document {
	c.warnings = nil
	d := &document{root: withFirstSeed(root)}
	d.borrowsSeed = d.root != root
	d.keys, _ = section[sceneKeys]().read(c, d.root)
	k := &d.keys
	c.applyVersion(k)
	d.Title = k.title.value
	source := c.pageSource(d)
	d.Shot.Music = c.resolveMusic(k.music, k.time.value.tempo)
	d.Shot.Time = c.resolveTime(k.time.value, d.Shot.Music.pulse())
	d.Canvas = c.resolveCanvas(k.canvas.value)
	d.Shot.Panels = []Panel{c.resolvePanel(d, source)}
	c.resolvePanels(d)
	c.resolveTrackStates(&d.Shot.Music, k.music.value.tracks.value, d.FirstLayer().Source.Rule)
	c.resolveSheet(d)
	d.findPlaces()
	for _, warning := range c.warnings {
		if !slices.Contains(d.Warnings, warning) {
			d.Warnings = append(d.Warnings, warning)
		}
	}
	return d
}

// resolvePanel returns the document's own view of its run. Its style is also the page's.
func (c *checker) resolvePanel(d *document, source replay.Source) Panel {
	k := &d.keys
	panel := Panel{Camera: c.resolveCamera(k.camera.value, k.canvas.value)}
	panel.Layer = Layer{source, c.resolveStyle(k.style.value, source.Rule, d.Canvas)}
	panel.Overlays = c.resolveOverlays(d, panel.Layer)
	panel.Layer.Style.Numbered = panel.Has(overlay.Counts)
	panel.Places = PanelPlaces{
		Camera: d.placeOf(k.camera.node),
		Follow: d.placeOf(k.camera.value.follow.node),
		View:   d.placeOf(k.camera.node, k.style.node),
	}
	d.Shot.Font = panel.Layer.Style.Font
	if colors := panel.Layer.Style.Colors; colors != nil {
		d.valid = true
		d.Shot.Background = colors.Ramp().Background
	}
	return panel
}

// findPlaces says which keys to blame for the mistakes that show only once the pattern has run.
func (d *document) findPlaces() {
	k := &d.keys
	time := k.time.value
	music := k.music.value
	canvas := k.canvas.value
	d.Canvas.Place = d.placeOf(canvas.cell.node, k.canvas.node)
	d.Shot.Places = ShotPlaces{
		Room:     d.placeOf(canvas.size.node, k.overlays.node),
		Overlays: d.placeOf(k.overlays.node),
	}
	d.Shot.Time.Places = TimePlaces{
		End:    d.placeOf(time.to.node),
		Length: d.placeOf(time.length.node, time.to.node, time.fps.node, time.speed.node, k.time.node),
		Rate:   d.placeOf(time.fps.node, time.speed.node, k.time.node),
	}
	d.Shot.Music.Places = MusicPlaces{
		Tempo:     d.placeOf(time.tempo.node, k.time.node, k.music.node),
		Tracks:    d.placeOf(music.tracks.node),
		Length:    d.placeOf(music.tracks.node, k.time.node),
		SoundFont: d.placeOf(music.soundFont.node),
	}
}

// fingerprint returns what [Piece.Fingerprint] is, given the digest of the files that were read.
func (d *document) fingerprint(files []byte) ([]byte, error) {
	text, err := without(d.root, "outputs", "vary").YAML()
	sum := sha256.Sum256(append([]byte(text), files...))
	return sum[:], err
}
