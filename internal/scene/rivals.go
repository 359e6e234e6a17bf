package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/sonify"
)

// keySet is some keys, whenever their values pass a test.
type keySet struct {
	paths  []string
	passes func(text string) bool
}

// keysOf returns the keys of one section, or of none, that a list of words names.
func keysOf(section, names string) keySet {
	keys := keySet{passes: func(string) bool { return true }}
	for name := range strings.FieldsSeq(names) {
		keys.paths = append(keys.paths, strings.TrimPrefix(section+"."+name, "."))
	}
	return keys
}

func (k keySet) when(passes func(text string) bool) keySet { return keySet{k.paths, passes} }

func (k keySet) being(words ...string) keySet {
	return k.when(func(text string) bool {
		return slices.Contains(words, keyword(text))
	})
}

// rivalry says that an override of one of some keys removes others, since they could not both stand.
type rivalry struct {
	set, displaced keySet
	with           string // a key that must also be there for them to clash
}

func oneWay(set, displaced keySet) []rivalry { return []rivalry{{set: set, displaced: displaced}} }

func mutual(a, b keySet) []rivalry { return append(oneWay(a, b), oneWay(b, a)...) }

var sceneRivals = slices.Concat(
	mutual(keysOf("rule", "weights birth survival"), keysOf("rule", "changes neighborhood seed")),
	mutual(keysOf("rule", "file ant"), keysOf("rule", "weights birth survival states changes neighborhood seed")),
	mutual(keysOf("rule", "file"), keysOf("rule", "ant")),
	oneWay(keysOf("rule", "weights"), keysOf("rule", "states").being("")), // names, not a number
	maskRivals("world.mask"),
	maskRivals("world.thaw.from"),
	mutual(keysOf("time", "generation"), keysOf("time", "from to")),
	[]rivalry{
		{keysOf("time", "to generation"), keysOf("time", "length"), "time.speed"},
		{keysOf("time", "length"), keysOf("time", "to generation"), "time.speed"},
		{keysOf("time", "speed"), keysOf("time", "length"), "time.to"},
		{keysOf("time", "speed"), keysOf("time", "length"), "time.generation"},
	},
	mutual(keysOf("canvas", "size"), keysOf("canvas", "cell")),
	oneWay(keysOf("canvas", "cell"), keysOf("camera", "scale").being("fill")),
	mutual(keysOf("camera", "keys"), keysOf("camera", "region fit scale padding follow")),
	mutual(keysOf("camera", "keys"), keysOf("canvas", "cell")),
	mutual(keysOf("camera", "fit"), keysOf("camera", "region")),
	mutual(keysOf("camera", "fit").being("moving", "moving-ash"), keysOf("canvas", "cell")),
	oneWay(keysOf("camera", "fit"), keysOf("camera", "follow")),
	oneWay(keysOf("camera", "follow").when(isOn), keysOf("camera", "fit")),
	mutual(keysOf("style", "pens"), keysOf("style", "palette glow trail_palette")),
	oneWay(keysOf("style", "palette glow trail_palette"), keysOf("style", "pen_width hatch")),
	mutual(keysOf("style", "shape").being("blob"), keysOf("style", "gap").when(separatesBlobs)),
	mutual(coloredBy(isNotHistoric), keysOf("style", "spacetime").when(isOn)),
	mutual(coloredBy(isNotHistoric), keysOf("style", "trail").when(isNotZero)),
	mutual(coloredBy(isNotHistoric), keysOf("style", "trail_palette")),
	mutual(coloredBy(func(t field.Traits) bool { return !t.Adjustable }), keysOf("style", "span")),
	mutual(coloredBy(func(t field.Traits) bool { return t.Fates }), keysOf("style", "curve")),
)

// itemRivals has the rivalries within each item of some lists.
var itemRivals = []struct {
	list   string
	rivals []rivalry
}{
	{"seed", slices.Concat(
		oneWay(keysOf("", "pattern file cells soup text image"), keysOf("", "pattern file cells soup text image")),
		oneWay(keysOf("", "pattern file cells soup text"), keysOf("", "width threshold dither invert")),
		oneWay(keysOf("", "pattern file cells soup image"), keysOf("", "font")),
		oneWay(keysOf("", "pattern file cells soup"), keysOf("", "height")),
		maskRivals("soup.mask"),
		mutual(keysOf("", "soup.states"), keysOf("", "soup.density state")),
	)},
	{"music.tracks", slices.Concat(
		mutual(keysOf("", "play").being("nothing"),
			keysOf("", "pitch range voices rhythm chance hold duration velocity instrument playhead")),
		mutual(keysOf("", "play").being("births"), keysOf("", "pitch").being("age")),
		mutual(keysOf("", "hold").when(isOn), keysOf("", "duration")),
		mutual(keysOf("", "range"), pitchThat(func(p pitch) bool { return p.kind == sonify.Fixed })),
		mutual(keysOf("", "range"), instrumentThat(func(i instrument) bool { return i.drums })),
		mutual(keysOf("", "pitch"), instrumentThat(func(i instrument) bool { return i.drum != 0 })),
		mutual(pitchThat(func(p pitch) bool { return p.drum }),
			instrumentThat(func(i instrument) bool { return !i.drums })),
	)},
	{"overlays", slices.Concat(
		oneWay(keysOf("", "text plot legend neighbors axes notes"),
			keysOf("", "text plot legend neighbors axes notes at")),
		mutual(keysOf("", "text plot legend neighbors axes notes"), keysOf("", "label arrow box")),
		oneWay(keysOf("", "text legend neighbors axes notes label arrow box"), keysOf("", "names")),
		oneWay(keysOf("", "neighbors axes notes label arrow box"), keysOf("", "place")),
		oneWay(keysOf("", "notes"), keysOf("", "size font")),
	)},
}

func maskRivals(path string) []rivalry {
	return slices.Concat(
		oneWay(keysOf(path, "text"), keysOf(path, "image width threshold dither invert")),
		oneWay(keysOf(path, "image"), keysOf(path, "text font")),
	)
}

// coloredBy returns style.color_by, when it names a kind whose traits pass a test.
func coloredBy(passes func(field.Traits) bool) keySet {
	var names []string
	for _, kind := range field.Kinds {
		if passes(kind.Traits()) {
			names = append(names, kind.Name())
		}
	}
	return keysOf("style", "color_by").being(names...)
}

func isNotHistoric(t field.Traits) bool { return !t.Historic }

func pitchThat(passes func(pitch) bool) keySet {
	return keysOf("", "pitch").when(func(text string) bool {
		p, err := parsePitch(text)
		return err == nil && passes(p)
	})
}

func instrumentThat(passes func(instrument) bool) keySet {
	return keysOf("", "instrument").when(func(text string) bool {
		i, err := parseInstrument(text)
		return err == nil && passes(i)
	})
}

// isOn is true of anything but a plain no: a velocity turns follow on, and a row spacetime.
func isOn(text string) bool {
	on, err := parseBoolean(text)
	return on || err != nil
}

func isNotZero(text string) bool {
	n, err := units.Number(text)
	return err != nil || n.Sign() != 0
}

func separatesBlobs(text string) bool {
	gap, err := units.Share(text)
	return err == nil && bigint.Float(gap) > paint.WidestBlobGap
}

// displace removes from an overridden tree the keys of the written one that an override rivals.
func displace(written, root *yamltree.Node) *yamltree.Node {
	root = withoutOverriddenAnimation(written, withoutRivals(sceneRivals, written, root))
	for _, within := range itemRivals {
		before, after := nodeAt(written, within.list), nodeAt(root, within.list)
		if after != nil && after != before {
			root = withNodeAt(root, within.list, itemsWithoutRivals(within.rivals, before, after))
		}
	}
	return root
}

// itemsWithoutRivals is [withoutRivals] for each item of a list, or for one that has no brackets.
func itemsWithoutRivals(rivals []rivalry, before, after *yamltree.Node) *yamltree.Node {
	originals := itemsOf(before)
	items := slices.Clone(itemsOf(after))
	for i, item := range items {
		if i >= len(originals) || item != originals[i] {
			items[i] = withoutRivals(rivals, originalOf(item, i, originals), item)
		}
	}
	if after.Kind != yamltree.List {
		return items[0]
	}
	return listNode(after.Place, items...)
}

// originalOf returns what the item at some index was before it was overridden, or nil if it is new. An item
// keeps its place in the file, and moves up its list only when an earlier one is removed.
func originalOf(item *yamltree.Node, index int, originals []*yamltree.Node) *yamltree.Node {
	for _, original := range originals[min(index, len(originals)):] {
		if original.Place != item.Place {
			continue
		}
		if original.Kind == yamltree.Scalar {
			return asPart(original)
		}
		return original
	}
	return nil
}

func withoutRivals(rivals []rivalry, before, after *yamltree.Node) *yamltree.Node {
	for _, r := range rivals {
		overridden := slices.ContainsFunc(r.set.paths, func(path string) bool {
			n := nodeAt(after, path)
			return n != nil && n != nodeAt(before, path) && r.set.passes(n.Text)
		})
		if !overridden || r.with != "" && nodeAt(after, r.with) == nil {
			continue
		}
		for _, path := range r.displaced.paths {
			if n := nodeAt(after, path); n != nil && n == nodeAt(before, path) && r.displaced.passes(n.Text) {
				after = withNodeAt(after, path, nil)
			}
		}
	}
	return after
}
