package scene

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// checker collects the mistakes of one scene.
type checker struct {
	*source
	ctx     context.Context
	request Request
	homes   []home
	varied  []yamltree.Pair // the values of the variation that is being resolved
	// variation is its number, from 0, among so many variations.
	variation, variations int
	hasNamedChanges       bool
	mistakes              mistake.List
	warnings              []string
	cellsDrawn            float64 // for the scene that is being resolved
	pictures              heldPictures
	terrains              map[terrainID]any
	// ruleInDoubt says that a mistake has hidden the states of the rule that is being resolved.
	ruleInDoubt bool
	opaque      bool        // the scene is being resolved for a format that cannot be transparent
	pulse       units.Pulse // of the scene's top level
	hasAudio    bool        // it gives music.audio
	shot        shotContext
}

func (c *checker) fail(at *yamltree.Node, err error) { c.failAt(at.Place, err) }

func (c *checker) failAt(place mistake.Place, err error) {
	c.mistakes = append(c.mistakes, mistake.At(place, err))
}

// warn notes something that will work, but perhaps not as the user expects.
func (c *checker) warn(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

// namedNodes has the values of some keys, by what messages call them. One that was left out is nil.
type namedNodes map[string]*yamltree.Node

// given returns the names of those that were not left out, in order.
func (nodes namedNodes) given() []string {
	names := slices.Sorted(maps.Keys(nodes))
	return slices.DeleteFunc(names, func(name string) bool { return nodes[name] == nil })
}

// conflict reports two keys that cannot both be given.
func (c *checker) conflict(second *yamltree.Node, firstPath, secondPath string) {
	c.fail(second, mistake.Newf("%s and %s cannot both be given", firstPath, secondPath).Try("remove one of them"))
}

// exclude reports each of some keys that is given, since it would do nothing beside another.
func (c *checker) exclude(path string, others namedNodes) {
	for _, name := range others.given() {
		c.conflict(others[name], path, name)
	}
}

// needs reports a key that is given without what it is for.
func (c *checker) needs(value *yamltree.Node, path, what string) {
	if value != nil {
		c.fail(value, mistake.Newf("%s does nothing without %s", path, what).Try("add that, or remove this"))
	}
}

// notAMap is the mistake of a value that should have keys.
func notAMap(n *yamltree.Node, hint string) error {
	return mistake.New("expected keys and values, not "+describe(n), hint)
}

func describe(n *yamltree.Node) string {
	switch n.Kind {
	case yamltree.Scalar:
		return mistake.Quote(n.Text)
	case yamltree.List:
		return "a list"
	case yamltree.Map:
		return "keys and values"
	}
	return "nothing"
}

// onLine says where a value is, for a warning, which has no place of its own.
func onLine(n *yamltree.Node) string {
	if n.Place.Line == 0 {
		return ""
	}
	return fmt.Sprintf(" on line %d", n.Place.Line)
}
