package scene

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

const maxShots = 200

var shotList = &list{
	key: "shots", item: "shot", most: maxShots, example: "{title: A gun, seed: gosper-gun, time.length: 8s}",
	scope: scope{
		shared:  []string{"canvas", "shots", "time.fps", "time.loop_fade", "music.audio"},
		refusal: "all the shots share one %s",
	},
	apart:   []string{"shots"},
	ownKeys: func() []key { return new(shotKeys).table() },
}

type shotKeys struct {
	fade      setting[units.Duration]
	continues setting[bool]
}

func (k *shotKeys) table() []key {
	return []key{
		k.fade.key("fade", period, "How long the shot takes to dissolve from the one before, such as 1s."),
		k.continues.key("continue", boolean, "The shot carries on with the cells of the one before."),
	}
}

// resolveShots returns the document of a scene that lists shots.
func (c *checker) resolveShots(root *yamltree.Node) *document {
	d := c.readDocument(root, nil)
	d.Title = d.keys.title.value
	d.Canvas = c.resolveCanvas(d.keys.canvas.value)
	d.Audio = d.keys.music.value.audio.value
	d.findPlaces()
	d.HasShots = true
	var before *document
	base := func(i item) *yamltree.Node {
		c.shot = shotContext{nodes: nodesOf(i.written)}
		if before != nil && ownKeysOf[shotKeys](c, i).continues.value {
			return carriedOn(d.root, before.root)
		}
		return d.root
	}
	c.expand(d, shotList, d.keys.shots.value, base, func(i item) {
		before = c.resolveListedShot(i, before)
		d.Shots = append(d.Shots, before.Shot)
	})
	c.shot = shotContext{}
	if before == nil { // the list has mistakes
		return c.resolveOneShot(without(root, "shots"))
	}
	return d
}

// carriedOn returns the scene that a shot changes if it continues another. It has that one's rule and world, and
// none of the scene's generations, which lie behind it.
func carriedOn(root, before *yamltree.Node) *yamltree.Node {
	for _, name := range []string{"rule", "world"} {
		root = root.With(yamltree.Text(name, root.Place), before.Get(name))
	}
	if time := root.Get("time"); time != nil && time.Kind == yamltree.Map {
		root = withNodeAt(root, "time", without(time, "from", "to", "generation"))
	}
	return root
}

func (c *checker) resolveListedShot(i item, before *document) *document {
	k := ownKeysOf[shotKeys](c, i)
	var continues lineage
	if k.continues.value && before != nil {
		continues = before.Shot.Panels
	}
	c.shot.pulse = c.pulseOf(i.root)
	own := c.resolveDocument(i.root, continues)
	c.finishMusic(own)
	shot := &own.Shot
	shot.Title = i.title()
	shot.Continues = continues != nil
	shot.OwnCamera = c.shotGives(i.root.Get("camera")) || slices.ContainsFunc(i.written.Pairs, changesTo("camera")) ||
		c.shotGives(i.root.Get("panels"))
	shot.OwnOverlays = c.shotGives(i.root.Get("overlays"))
	shot.Places.Shot = i.written.Place
	shot.Places.Fade = own.placeOf(k.fade.node)
	shot.Places.Continue = own.placeOf(k.continues.node)
	shot.Time.StatesFrom = own.keys.time.value.from.given() || own.keys.time.value.generation.given()
	if k.fade.ok {
		shot.Fade = k.fade.value.Seconds(c.shot.pulse)
	}
	if i.number == 0 {
		c.checkFirstShot(k)
	} else if before != nil && isTransparent(shot.Background) != isTransparent(before.Shot.Background) {
		c.fail(cmp.Or(own.keys.style.value.background.node, i.written), mistake.New(
			"either every shot is transparent, or none is", "give style.background at the top level only"))
	}
	if generations := own.keys.sheet.value.generations; generations.given() {
		c.fail(generations.node, mistake.New("a sheet shows one run, and so cannot go with shots",
			"for a picture of each shot, write an output such as {file: slides.pdf, pages: shots}"))
	}
	return own
}

func (c *checker) checkFirstShot(k shotKeys) {
	if k.fade.given() {
		c.fail(k.fade.node, mistake.New("fade dissolves from the shot before, and this is the first",
			"move it to a later shot; time.loop_fade dissolves from the piece's end"))
	}
	if k.continues.value {
		c.fail(k.continues.node, mistake.New("the first shot has nothing to continue", "move this to a later shot"))
	}
}

// shotContext is the shot that is being resolved. It is zero outside a list of shots.
type shotContext struct {
	nodes map[*yamltree.Node]bool // all that is written in it
	pulse units.Pulse
}

func nodesOf(root *yamltree.Node) map[*yamltree.Node]bool {
	nodes := map[*yamltree.Node]bool{}
	var add func(*yamltree.Node)
	add = func(n *yamltree.Node) {
		if nodes[n] {
			return
		}
		nodes[n] = true
		for _, item := range n.Items {
			add(item)
		}
		for _, pair := range n.Pairs {
			add(pair.Key)
			add(pair.Value)
		}
	}
	add(root)
	return nodes
}

// shotGives reports whether any part of a value, which may be nil, is written in the shot that is being resolved.
func (c *checker) shotGives(n *yamltree.Node) bool {
	if n == nil || c.shot.nodes[n] {
		return n != nil
	}
	inPair := func(pair yamltree.Pair) bool { return c.shotGives(pair.Value) }
	return slices.ContainsFunc(n.Items, c.shotGives) || slices.ContainsFunc(n.Pairs, inPair)
}

// lineage is the panels whose runs a shot carries on, or the one that a panel or a layer does. It is nil for a run
// that starts afresh.
type lineage []Panel

// Forerunner returns which of so many panels, or layers, one at some position continues: that in the same position,
// or else the first.
func Forerunner(position, count int) int {
	if position < count {
		return position
	}
	return 0
}

func (l lineage) ofPanel(position int) lineage {
	if l == nil {
		return nil
	}
	return lineage{l[Forerunner(position, len(l))]}
}

func (l lineage) ofLayer(position int) lineage {
	if l == nil {
		return nil
	}
	layers := l[0].Layers
	return lineage{{Layers: []Layer{layers[Forerunner(position, len(layers))]}}}
}

// loopFade returns the seconds of a scene's, or nil.
func (c *checker) loopFade(k timeKeys) *big.Rat {
	if !k.loopFade.ok {
		return nil
	}
	return k.loopFade.value.Seconds(c.pulse)
}
