package scene

import (
	"maps"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/picture/overlay"
)

// overlayRole is what an overlay draws, which follows from the keys that it has.
type overlayRole struct {
	name  string // for messages
	kind  overlay.Kind
	place overlay.Place // unless it gives its own
	off   bool
}

// needsOneMoment reports whether the overlay is about the cells of one generation.
func (r overlayRole) needsOneMoment() bool {
	return r.kind == overlay.Counts || r.kind == overlay.Notes || r.kind == overlay.Focus || r.kind == overlay.Inset
}

// roleOf returns false if an overlay has no role, which is a mistake.
func (c *checker) roleOf(item setting[overlayKeys]) (none overlayRole, ok bool) {
	k := item.value
	switch {
	case k.text.given() && k.at.given():
		c.fail(k.at.node, mistake.New("text is a caption, which has a place, such as top-right",
			"for words at a cell, write label instead of text"))
	case k.text.given():
		return overlayRole{name: "text", kind: overlay.Caption, place: overlay.Suited}, true
	case k.plot.given():
		return overlayRole{name: "plot", kind: overlay.Plot, place: overlay.Below}, true
	case k.legend.given():
		return overlayRole{name: "legend", kind: overlay.Legend, place: overlay.Below, off: !k.legend.value.on}, true
	case k.neighbors.given():
		return overlayRole{name: "neighbors", kind: overlay.Counts, off: !k.neighbors.value.on}, true
	case k.axes.given():
		return overlayRole{name: "axes", kind: overlay.Axes, off: !k.axes.value}, true
	case k.notes.given():
		return overlayRole{name: "notes", kind: overlay.Notes, off: !k.notes.value}, true
	case k.focus.given():
		return overlayRole{name: "focus", kind: overlay.Focus}, true
	case k.inset.given():
		return overlayRole{name: "inset", kind: overlay.Inset, place: overlay.TopRight}, true
	case k.image.given():
		return overlayRole{name: "image", kind: overlay.Image, place: overlay.BottomRight}, true
	case k.label.given() && !k.at.given() && !k.arrow.given() && !k.box.given():
		c.fail(k.label.node, mistake.New("this label has no cell to stand at",
			"add at: [x, y]; or write text instead of label for a caption"))
	case k.label.given() || k.arrow.given() || k.box.given():
		return overlayRole{name: "a label, an arrow or a box", kind: overlay.Mark}, true
	case item.ok:
		c.fail(item.node, mistake.New("this overlay draws nothing",
			"give it text, label, arrow, box, focus, inset, image, neighbors, plot, legend, axes or notes"))
	}
	return none, false
}

// checkRole reports the keys of an overlay that do not suit its role.
func (c *checker) checkRole(role overlayRole, k overlayKeys) {
	if role.kind == overlay.Mark && !k.label.given() {
		c.needs(k.font.node, "font", "label")
		if !k.arrow.given() {
			c.needs(k.at.node, "at", "label or arrow")
		}
	}
	if role.kind != overlay.Mark {
		c.needs(k.follow.node, "follow", "label, arrow or box")
	}
	others := role.keysOfOthers(k)
	for _, name := range others.given() {
		c.fail(others[name], mistake.Newf("one overlay cannot be both %s and %s", role.name, name).
			Try("make each its own item of the list"))
	}
	unused := role.unusedKeys(k)
	for _, name := range unused.given() {
		c.fail(unused[name], mistake.Newf("%s does nothing for %s", name, role.name).Try("remove it"))
	}
}

// keysOfOthers returns the keys that ask for another role.
func (r overlayRole) keysOfOthers(k overlayKeys) namedNodes {
	others := namedNodes{
		"text":      k.text.node,
		"neighbors": k.neighbors.node,
		"plot":      k.plot.node,
		"legend":    k.legend.node,
		"axes":      k.axes.node,
		"notes":     k.notes.node,
		"focus":     k.focus.node,
		"inset":     k.inset.node,
		"image":     k.image.node,
	}
	delete(others, r.name)
	if r.kind != overlay.Mark {
		maps.Copy(others, namedNodes{"label": k.label.node, "arrow": k.arrow.node, "box": k.box.node, "at": k.at.node})
	}
	return others
}

// unusedKeys returns the keys that would do nothing in a role.
func (r overlayRole) unusedKeys(k overlayKeys) namedNodes {
	switch r.kind {
	case overlay.Caption, overlay.Plot, overlay.Legend:
		return nil
	case overlay.Inset:
		return namedNodes{"font": k.font.node}
	case overlay.Image:
		return namedNodes{"font": k.font.node, "color": k.color.node}
	case overlay.Notes:
		if !k.names.given() {
			return namedNodes{"place": k.place.node, "size": k.size.node, "font": k.font.node}
		}
	}
	return namedNodes{"place": k.place.node}
}
