package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/sonify"
)

const tracksPath = "music.tracks"

// finishMusic settles what animate does to the tracks of a shot, or of a scene without shots.
func (c *checker) finishMusic(d *document) {
	m := &d.Shot.Music
	var items []*yamltree.Node
	for _, written := range m.written {
		items = append(items, written.node)
	}
	c.checkPathsToItems(d, tracksPath, items)
	for i, written := range m.written {
		pairs := d.animationOfItem(tracksPath, i, written.node)
		pairs = slices.DeleteFunc(pairs, func(pair yamltree.Pair) bool { return pair.Name == "" }) // reported
		if len(pairs) > 0 {
			m.Given = true
			m.Extras[i].Changes = c.animateTrack(m.Tracks[i], written.value, pairs, d.Shot.FirstLayer().Source.Rule)
			m.Tracks[i] = m.Extras[i].Changes.First()
		}
	}
	m.written = nil
	c.warnOfSharedChannels(m)
}

// animateTrack returns a track at each instant, given what it is without animate.
func (c *checker) animateTrack(
	fixed sonify.Track, written trackKeys, pairs []yamltree.Pair, rule life.Rule,
) timeline.Changing[sonify.Track] {
	pairs, controllers := c.readAnimatedControllers(pairs, rule)
	// A volume that passes through 0 does not mute its track, whose notes must be there when it comes back.
	fades := slices.ContainsFunc(pairs, func(pair yamltree.Pair) bool { return pair.Name == "volume" })
	changes := changing(c, pairs, written, rule, func(c *checker, k trackKeys, read timeline.Reader) sonify.Track {
		volume := k.volume
		if fades {
			k.volume = setting[int]{}
		}
		t := c.resolveTrack(k)
		t.Name = fixed.Name
		t.State = fixed.State
		t.RestartsRhythm = fixed.RestartsRhythm
		t.Curves = k.withEffects(fixed.Curves)
		if fades && volume.ok {
			t.Curves = withConstant(t.Curves, controllerNames["volume"], volume.value)
		}
		for _, controller := range controllers {
			value := controller.valueAt(read(controller.curve)).value.(int)
			t.Curves = withConstant(t.Curves, controller.number, value)
		}
		return t
	})
	for _, controller := range controllers {
		changes.Curves = append(changes.Curves, controller.curve)
	}
	return changes
}

// withConstant returns some curves with a controller at one value, in place of whatever it followed.
func withConstant(curves []sonify.Curve, controller, value int) []sonify.Curve {
	others := slices.DeleteFunc(slices.Clone(curves), func(c sonify.Curve) bool { return c.Controller == controller })
	return append(others, constantCurve(controller, value))
}

type animatedController struct {
	animatedKey
	number int
	path   *yamltree.Node
}

// readAnimatedControllers takes out of a track's animated keys those that lead into cc, whose keys are not in a table.
func (c *checker) readAnimatedControllers(
	pairs []yamltree.Pair, rule life.Rule,
) (others []yamltree.Pair, controllers []animatedController) {
	values := kind[any]{read: func(c *checker, n *yamltree.Node) (any, bool) { return controllerValue.read(c, n) }}
	for _, pair := range pairs {
		key, name, _ := strings.Cut(pair.Name, ".")
		if key != "cc" {
			others = append(others, pair)
			continue
		}
		number, err := parseController(name)
		if name == "" || strings.Contains(name, ".") {
			err = mistake.New("only the value of one controller can be animated", "end the path as in cc.filter")
		}
		same := slices.IndexFunc(controllers, func(other animatedController) bool { return other.number == number })
		if err != nil {
			c.fail(pair.Key, err)
		} else if same >= 0 {
			c.conflict(pair.Key, controllers[same].path.Text, pair.Key.Text)
		} else if curve, keys, ok := c.readCurve(pair.Value, values, rule); ok {
			controller := animatedController{animatedKey{curve: curve, values: keys}, number, pair.Key}
			controllers = append(controllers, controller)
		}
	}
	return others, controllers
}

// refuseOwnMusic reports the tracks that a panel or a layer animates, given the scene before and after its changes.
func (c *checker) refuseOwnMusic(l *list, before, after *yamltree.Node) {
	animate := after.Get("animate")
	if animate == nil || !slices.Contains(l.scope.shared, "music") {
		return
	}
	for _, pair := range animate.Pairs {
		if strings.HasPrefix(pair.Name, tracksPath+".") && before.Get("animate").Get(pair.Name) != pair.Value {
			c.fail(pair.Key, mistake.Newf(l.scope.refusal, "music").Try("animate it outside the %s", l.item))
		}
	}
}

// velocityRange is a track's at its quietest step and at its busiest.
type velocityRange struct{ softest, loudest int }

func (v velocityRange) toward(other any, t float64) any {
	to := other.(velocityRange)
	return velocityRange{blend(v.softest, to.softest, t).(int), blend(v.loudest, to.loudest, t).(int)}
}

// toward blends fixed places. A pan that follows the cells does not blend.
func (p pan) toward(other any, t float64) any {
	to := other.(pan)
	if p.kind != sonify.PanFixed || to.kind != sonify.PanFixed {
		return nil
	}
	return pan{sonify.PanFixed, blend(p.position, to.position, t).(int)}
}
