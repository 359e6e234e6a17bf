package scene

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/overlay"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
)

const maxTilt, maxDepth = 85, 1000

var (
	defaultTilt = big.NewRat(55, 1)
	defaultTurn = big.NewRat(35, 1)
	// solidLight is from the left and a little in front, since one from behind would leave the near faces dark.
	solidLight  = big.NewRat(250, 1)
	solidSmooth = big.NewRat(1, 1)
)

// solidKeys are those of a style that make an object of the cells.
type solidKeys struct {
	solid setting[paint.SolidForm]
	depth setting[*big.Rat]
}

func (k *solidKeys) solidTable() []key {
	forms := choice("solid", map[string]paint.SolidForm{
		"history": paint.History, "height": paint.Height, "false": paint.Flat,
	})
	return []key{
		k.solid.key("solid", forms, "history stacks the generations; height raises each cell by its level."),
		animatedOne(k.depth.key("depth", scalar(parseDepth),
			"A generation's thickness, or the greatest height, in cells.")),
	}
}

func parseDepth(text string) (*big.Rat, error) {
	depth, err := units.Number(text)
	if err == nil && (depth.Cmp(big.NewRat(1, maxDepth)) < 0 || depth.Cmp(big.NewRat(maxDepth, 1)) > 0) {
		return nil, mistake.Newf("depth must be from 0.001 to %d cells", maxDepth).Try("1 makes cubes")
	}
	return depth, err
}

func parseTilt(text string) (*big.Rat, error) {
	tilt, err := units.Number(text)
	if err == nil && (tilt.Sign() < 0 || tilt.Cmp(big.NewRat(maxTilt, 1)) > 0) {
		return nil, mistake.Newf("tilt must be from 0 to %d degrees", maxTilt).Try("0 is from above, and 55 is usual")
	}
	return tilt, err
}

// withSolidDefaults returns the keys of a style with those of its solid, if it has one.
func (k styleKeys) withSolidDefaults() styleKeys {
	if k.solid.value == paint.Flat {
		return k
	}
	k.gap = k.gap.defaulting(new(big.Rat))
	k.trail = k.trail.defaulting(0)
	k.tween = k.tween.defaulting(true)
	if k.shape.value == paint.Contour {
		k.smooth = k.smooth.defaulting(solidSmooth)
	}
	return k
}

// resolveSolid settles that of a style which knows its shape and its levels.
func (c *checker) resolveSolid(s *Style, k styleKeys) {
	if k.solid.value == paint.Flat {
		if k.solid.ok || !k.solid.given() {
			c.needs(k.depth.node, "style.depth", "style.solid")
		}
		return
	}
	s.Solid = paint.Solid{Form: k.solid.value, Depth: bigint.Float(k.depth.or(new(big.Rat)))}
	s.Surface.Form = formOf(s.Levels.Kind.Traits())
	s.Surface.Light = bigint.Float(k.light.or(solidLight))
	s.Shape = k.shape.value
	s.Honeycomb = false
	if s.Solid.Form == paint.History {
		s.Solid.Depth = cmp.Or(s.Solid.Depth, 1)
		s.Levels.Stacked = true
	}
	c.refuseFlatKeys(s, k)
}

// refuseFlatKeys reports those that a solid has no use for.
func (c *checker) refuseFlatKeys(s *Style, k styleKeys) {
	refuse := func(at *yamltree.Node, applies bool, what string) {
		if applies {
			c.fail(cmp.Or(at, k.solid.node), mistake.New(what, "remove this, or style.solid"))
		}
	}
	if _, known := paint.SolidShapes[s.Shape]; !known {
		c.fail(k.shape.node, mistake.New("a solid cannot have this shape",
			"use square for cubes, circle for balls, or contour for one smooth body"))
	}
	refuse(k.pens.node, k.pens.given(), "a solid is shaded, which pens cannot draw")
	refuse(k.glow.node, s.Glow > 0, "a solid is lit from outside, and has no glow")
	refuse(k.relief.node, k.relief.ok && !isZero(k.relief), "a solid has real hills; style.depth says how high")
	refuse(k.grid.node, k.grid.value.on, "the ground under a solid has no grid")
	refuse(k.spacetime.node, s.Levels.Spacetime != nil, "spacetime is a flat history, and cannot be a solid too")
	trails := k.trail.value > 0 || k.trailPalette.given()
	refuse(cmp.Or(k.trail.node, k.trailPalette.node), trails && s.Levels.Stacked, "a history is its own trail")
}

// resolveOrbits returns where a panel's solid is seen from at each instant, and checks that all its parts suit one.
func (c *checker) resolveOrbits(d *document, panel *Panel) timeline.Changing[solid.Orbit] {
	camera := d.keys.camera.value
	animation := d.animation("camera.")
	animation = slices.DeleteFunc(animation, func(pair yamltree.Pair) bool {
		return !slices.Contains(orbitPaths, "camera."+pair.Name) // it has been refused
	})
	form := panel.Layers[0].Style.Solid.Form
	if slices.ContainsFunc(panel.Layers, func(l Layer) bool { return l.Style.Solid.Form != form }) {
		c.fail(d.keys.layers.node, mistake.New("layers share one camera, so all or none must be a solid of one kind",
			"give style.solid to the scene, and not to a layer"))
	}
	if form != paint.Flat {
		c.checkSolidView(d, panel)
	} else if !d.keys.panels.given() && !d.keys.shots.given() && len(c.mistakes) == 0 {
		c.needs(camera.tilt.node, "camera.tilt", "style.solid")
		c.needs(camera.turn.node, "camera.turn", "style.solid")
		for _, pair := range animation {
			c.needs(pair.Key, pair.Key.Text, "style.solid")
		}
	}
	return changing(c, animation, camera, panel.Layers[0].Source.Rule,
		func(_ *checker, k cameraKeys, _ timeline.Reader) solid.Orbit {
			return solid.Orbit{Tilt: bigint.Float(k.tilt.or(defaultTilt)), Turn: bigint.Float(k.turn.or(defaultTurn))}
		})
}

func (c *checker) checkSolidView(d *document, panel *Panel) {
	k, camera := d.keys.camera.value, panel.Camera
	if camera.Keys != nil || camera.Fit.Moves() || camera.Follow.On {
		c.fail(cmp.Or(k.keys.node, k.follow.node, k.fit.node), mistake.New("a solid's camera only goes round it",
			"animate camera.turn and camera.tilt, and choose the cells with camera.region"))
	}
	if panel.Has(overlay.Counts) || panel.Has(overlay.Axes) {
		c.fail(d.keys.overlays.node, mistake.New("axes and counts of neighbours need a flat picture",
			"remove them, or style.solid"))
	}
}
