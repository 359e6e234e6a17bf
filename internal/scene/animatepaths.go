package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

const maxAnimated = 1000

// animatedSections are those that hold keys which can be animated.
var animatedSections = []string{"style.", "overlays.", "music.tracks."}

var orbitPaths = []string{"camera.tilt", "camera.turn"}

// animation returns the pairs of animate whose paths start with a prefix, named by the rest of their paths. With no
// prefix, it returns those of one step.
func (d *document) animation(prefix string) (pairs []yamltree.Pair) {
	if !d.keys.animate.ok {
		return nil
	}
	for _, pair := range d.keys.animate.value.Pairs {
		rest, found := strings.CutPrefix(pair.Name, prefix)
		if found && (prefix != "" || slices.Contains(keyNames(layerList.ownKeys()), rest)) {
			pair.Name = rest
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// animationOfItem returns the pairs of animate that lead to one item of a list, such as "overlays", by its position or
// its name. They are named by the rest of their paths.
func (d *document) animationOfItem(list string, position int, written *yamltree.Node) (pairs []yamltree.Pair) {
	for _, pair := range d.animation(list + ".") {
		if step, rest, _ := strings.Cut(pair.Name, "."); isCalled(written, position, step) {
			pair.Name = rest
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// checkPathsToItems reports each path of animate that leads into a list, and to none of its items' keys.
func (c *checker) checkPathsToItems(d *document, list string, items []*yamltree.Node) {
	for _, pair := range d.animation(list + ".") {
		step, rest, _ := strings.Cut(pair.Name, ".")
		_, err := itemIndex(listNode(pair.Key.Place, items...), list, step)
		switch {
		case len(items) == 0:
			err = mistake.New("there are no "+list+" to animate",
				"list some; for those of a shot or a panel, animate them inside it")
		case err == nil && rest == "":
			err = mistake.New("this path leads to a whole item", "add one of its keys, as in "+pair.Key.Text+".opacity")
		}
		if err != nil {
			c.fail(pair.Key, err)
		}
	}
}

// withAnimationOf returns the scene that an item changes. Paths of animate that lead into the item now start there,
// and those that lead into other items are gone.
func withAnimationOf(root *yamltree.Node, l *list, i item) *yamltree.Node {
	animate := root.Get("animate")
	if animate == nil || animate.Kind != yamltree.Map {
		return root
	}
	own := animate
	for _, pair := range animate.Pairs {
		inList, found := strings.CutPrefix(pair.Name, l.key+".")
		if !found {
			continue
		}
		own = own.With(pair.Key, nil)
		if step, rest, _ := strings.Cut(inList, "."); isCalled(i.written, i.number, step) && rest != "" {
			own = own.With(yamltree.Text(rest, pair.Key.Place), pair.Value)
		}
	}
	return withNodeAt(root, "animate", own)
}

// checkAnimatedPaths reports those that lead nowhere that can be animated. in is the list that the document is an item
// of, if that is layers.
func (c *checker) checkAnimatedPaths(d *document, in *list) {
	if !d.keys.animate.ok {
		return
	}
	sections := sceneKeyNames()
	for _, pair := range d.keys.animate.value.Pairs {
		section, rest, _ := strings.Cut(pair.Name, ".")
		startsPath := func(prefix string) bool { return strings.HasPrefix(pair.Name, prefix) }
		ofLayer := slices.Contains(keyNames(layerList.ownKeys()), pair.Name)
		switch {
		case slices.Contains(orbitPaths, pair.Name) && in != layerList:
		case slices.ContainsFunc(animatedSections, startsPath), ofLayer && in == layerList:
		case slices.Contains(listKeys, section) && rest != "":
			if section == "shots" {
				c.checkPathsToItems(d, section, nil)
			}
		case ofLayer:
			c.fail(pair.Key, mistake.New(pair.Name+" belongs to a layer or an overlay",
				"animate it inside the layer, or give its path, as in layers.0.opacity or overlays.0.opacity"))
		case rest == "" && slices.Contains([]string{"style", "overlays", "music", "layers"}, section):
			c.fail(pair.Key, mistake.New("only one key at a time can be animated",
				"join the parts of a key with dots, as in style.glow"))
		case section == "camera":
			c.fail(pair.Key, mistake.New(pair.Key.Text+" cannot be animated",
				"move the camera with camera.keys, or give it another value in each of some shots"))
		case slices.Contains(sections, section):
			c.refuseAnimation(pair.Key)
		default:
			hint := "start the path at the top of the scene, as in style.glow"
			c.fail(pair.Key, mistake.New("unknown key "+mistake.Quote(section), suggest.Hint(section, sections, hint)))
		}
	}
}

var animateMap = refined(anything, func(n *yamltree.Node) (*yamltree.Node, error) {
	switch {
	case n.Kind != yamltree.Map:
		return nil, notAMap(n, "write it as in {style.glow: {0s: 0, 4s: 0.8}}")
	case len(n.Pairs) > maxAnimated:
		return nil, mistake.Newf("more than %d keys are animated", maxAnimated).Try("remove some")
	}
	return n, nil
})

// withoutOverriddenAnimation removes from a changed tree the curves that it had before, of the values that a change
// has fixed or has taken away.
func withoutOverriddenAnimation(before, after *yamltree.Node) *yamltree.Node {
	animate := before.Get("animate")
	if animate == nil {
		return after
	}
	for _, pair := range animate.Pairs {
		if after.Get("animate").Get(pair.Name) == pair.Value && isOverridden(before, after, pair.Name) {
			after = withNodeAt(after, "animate", after.Get("animate").With(pair.Key, nil))
		}
	}
	return after
}

// isOverridden reports whether the value at a path has changed, or an item on the way to it has been replaced.
func isOverridden(before, after *yamltree.Node, path string) bool {
	for step := range strings.SplitSeq(path, ".") {
		inList := before != nil && before.Kind == yamltree.List
		before, after = childAt(before, step), childAt(after, step)
		if inList && before != nil && (after == nil || after.Place != before.Place) {
			return true
		}
	}
	return before != after
}

// childAt returns the value of a key or the item of a list, or nil.
func childAt(n *yamltree.Node, step string) *yamltree.Node {
	if n == nil || n.Kind != yamltree.List {
		return n.Get(step)
	}
	if index, err := itemIndex(n, "", step); err == nil {
		return n.Items[index]
	}
	return nil
}
