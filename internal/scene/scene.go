package scene

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
)

// document is one tree of keys, and the piece that it resolves to, which has no outputs yet.
type document struct {
	root *yamltree.Node
	keys sceneKeys
	// borrowsSeed says that the seed is that of the first shot, panel or layer.
	borrowsSeed bool
	continues   lineage
	excerpt     excerpt // that it has been cut down to
	// Shot is the one that the keys describe, unless they list shots.
	Shot Shot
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
	version    setting[int]
	title, alt setting[string]
	seed       setting[[]setting[partKeys]]
	rule       setting[writtenRule]
	world      setting[worldKeys]
	time       setting[timeKeys]
	canvas     setting[canvasKeys]
	camera     setting[cameraKeys]
	style      setting[styleKeys]
	music      setting[musicKeys]
	overlays   setting[[]setting[overlayKeys]]
	sheet      setting[sheetKeys]
	shots      setting[[]setting[*yamltree.Node]]
	panels     setting[[]setting[*yamltree.Node]]
	layers     setting[[]setting[*yamltree.Node]]
	animate    setting[*yamltree.Node]
	outputs    setting[[]setting[outputKeys]]
	vary       setting[*yamltree.Node]
	draw       setting[drawKeys]
	pick       setting[pickKeys]
}

func (k *sceneKeys) table() []key {
	parts := atMost(10_000, "parts", oneOrMore(seedPart))
	overlays := atMost(maxOverlays, "overlays", zeroOrMore(section[overlayKeys]()))
	outputs := atMost(1000, "outputs", oneOrMore(outputItem))
	return []key{
		required(k.version.key("version", scalar(parseVersion), "The version of the scene language: 1 or 2.")),
		k.title.key("title", words, "A title for the files' metadata, and the heading of a sheet or of panels."),
		k.alt.key("alt", words, "A description for people who cannot see the piece, which goes into its files."),
		k.seed.key("seed", parts,
			"The first generation: a pattern's name, such as acorn, or a file, a part, or a list of parts."),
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
		k.shots.key("shots", shotList.items(), "Changes to the scene, each shown after the one before."),
		k.panels.key("panels", panelList.items(), "Changes to the scene, each shown beside the others."),
		k.layers.key("layers", layerList.items(), "Changes to the scene, each drawn over the ones before."),
		k.animate.key("animate", animateMap,
			"Keys whose values change, as in {style.glow: {0s: 0, 4s: 0.8}}, or follow a figure."),
		k.outputs.key("outputs", outputs, "The files to write. The extension picks the format."),
		k.vary.key("vary", anything,
			"Keys, each with a list of values or a range such as 1..50. Every combination is rendered."),
		k.draw.key("draw", section[drawKeys](), "Tries some combinations of vary at random, in place of all."),
		k.pick.key("pick", section[pickKeys](), "Keeps only the best of the variations."),
	}
}

// sceneKeyNames returns those of the top level.
func sceneKeyNames() []string { return keyNames(new(sceneKeys).table()) }

// resolve checks a tree and applies every default that does not need the pattern to be run.
func (c *checker) resolve(root *yamltree.Node) (d *document) {
	c.cellsDrawn = 0
	c.warnings = nil
	c.pulse = c.pulseOf(root)
	c.hasAudio = nodeAt(root, "music.audio") != nil
	if !c.affordViews(root) {
		root = without(withFirstSeed(root), listKeys...)
	}
	c.affordSoups(root)
	if root.Get("shots") != nil {
		d = c.resolveShots(root)
	} else {
		d = c.resolveOneShot(root)
	}
	c.finishDyes(d)
	d.Alt = d.keys.alt.value
	d.CellsFirst = versionDefaults[d.keys.version.value].cellsFirst
	d.LoopFade = c.loopFade(d.keys.time.value)
	for _, warning := range c.warnings {
		if !slices.Contains(d.Warnings, warning) {
			d.Warnings = append(d.Warnings, warning)
		}
	}
	return d
}

func (c *checker) resolveOneShot(root *yamltree.Node) *document {
	d := c.resolveDocument(root, nil)
	c.finishMusic(d)
	d.Shots = []Shot{d.Shot}
	return d
}

// readDocument reads the keys of a scene, or of an item of one of its lists.
func (c *checker) readDocument(root *yamltree.Node, continues lineage) *document {
	d := &document{root: withFirstSeed(root), continues: continues}
	d.borrowsSeed = d.root != root
	d.keys, _ = section[sceneKeys]().read(c, d.root)
	c.applyVersion(&d.keys)
	return d
}

// resolveDocument resolves a scene without shots, a shot or a panel.
func (c *checker) resolveDocument(root *yamltree.Node, continues lineage) *document {
	d := c.readDocument(root, continues)
	k := &d.keys
	c.checkAnimatedPaths(d, nil)
	d.Title = k.title.value
	d.Shot.Heading = d.Title
	source := c.pageSource(d)
	d.Shot.Music = c.resolveMusic(k.music, k.time.value.tempo)
	d.Audio = k.music.value.audio.value
	d.Shot.Time = c.resolveTime(k.time.value, d.Shot.Music.pulse())
	d.Canvas = c.resolveCanvas(k.canvas.value)
	d.Shot.Panels = []Panel{c.resolvePanel(d, source)}
	c.resolvePanels(d)
	c.resolveTrackStates(&d.Shot.Music, k.music.value.tracks.value, d.Shot.FirstLayer().Source.Rule)
	c.resolveSheet(d)
	c.checkStamps(&d.Shot)
	d.Shot.frameStamps()
	d.findPlaces()
	return d
}

// resolvePanel returns the document's own view of its runs. Its style is also the page's.
func (c *checker) resolvePanel(d *document, source seededRun) Panel {
	k := &d.keys
	panel := Panel{Camera: c.resolveCamera(k.camera.value, k.canvas.value)}
	own := c.resolveLayer(d, source, nil)
	panel.Layers = c.resolveLayers(d, &own)
	panel.Overlays = c.resolveOverlays(d, panel.Layers[0])
	if panel.Has(overlay.Counts) {
		for i := range panel.Layers {
			panel.Layers[i].restyle(func(s *Style) { s.Numbered = true })
		}
	}
	c.checkCloseUps(d, &panel)
	panel.Orbits = c.resolveOrbits(d, &panel)
	panel.Places = PanelPlaces{
		Camera: d.placeOf(k.camera.node),
		Follow: d.placeOf(k.camera.value.follow.node),
		View:   d.placeOf(k.camera.node, k.style.node),
	}
	d.Shot.Font = own.Style.Font
	d.Shot.Background = own.Style.background()
	d.Shot.Backgrounds = own.backgrounds()
	return panel
}

// resolveLayer returns a run in the document's style. ground, if it is set, replaces the style's background.
func (c *checker) resolveLayer(d *document, source seededRun, ground *timeline.Changing[color.NRGBA]) Layer {
	canvas := d.Canvas
	dyeing := d.dyeing(source.parts)
	styles := changing(c, d.animation("style."), d.keys.style.value, source.Rule,
		func(c *checker, k styleKeys, read timeline.Reader) Style {
			if ground != nil {
				k.background = setting[color.NRGBA]{value: ground.At(read), node: k.background.node, ok: true}
			} else if c.opaque && k.background.ok && isTransparent(k.background.value) {
				k.background = setting[color.NRGBA]{}
			}
			return c.resolveStyle(dyeing.withDefault(k), source.Rule, canvas)
		})
	if ground != nil {
		styles.Curves = append(styles.Curves, ground.Curves...)
	}
	layer := Layer{Source: source.Source, Stamps: source.stamps, Style: styles.First(), Styles: styles, dyeing: dyeing}
	c.checkSteadyTransparency(d, layer)
	layer.switchboard = source.switchboard
	honeycomb := layer.Style.Honeycomb
	layer.restyle(func(s *Style) { s.Honeycomb = honeycomb }) // the view does not change with the shape
	return layer
}

func (c *checker) checkSteadyTransparency(d *document, layer Layer) {
	written := d.keys.animate.value.Get("style.background")
	differs := func(c color.NRGBA) bool { return isTransparent(c) != isTransparent(layer.Style.background()) }
	if written != nil && slices.ContainsFunc(layer.backgrounds().Extremes(), differs) {
		c.fail(written, mistake.New("a background cannot be transparent for only part of the time",
			"give it colours only, or animate the opacity of a layer"))
	}
}

// findPlaces says which keys to blame for the mistakes that show only once the pattern has run.
func (d *document) findPlaces() {
	k := &d.keys
	time := k.time.value
	music := k.music.value
	canvas := k.canvas.value
	d.Canvas.Place = d.placeOf(canvas.cell.node, k.canvas.node)
	d.LoopFadePlace = d.placeOf(time.loopFade.node)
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
	text, err := without(d.root, "outputs", "vary", "draw", "pick").YAML()
	if d.excerpt != (excerpt{}) {
		text += fmt.Sprint(d.excerpt)
	}
	sum := sha256.Sum256(append([]byte(text), files...))
	return sum[:], err
}
