package scene

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// checker collects the mistakes of one scene.
type checker struct {
	*source
	ctx        context.Context
	request    Request
	homes      []home
	varied     []yamltree.Pair // the values of the variation that is being resolved
	mistakes   mistake.List
	warnings   []string
	cellsDrawn float64 // for the scene that is being resolved
	pictures   heldPictures
}

func (c *checker) fail(at *yamltree.Node, err error) {
	c.mistakes = append(c.mistakes, mistake.At(at.Place, err))
}

// conflict reports two keys that cannot both be given.
func (c *checker) conflict(second *yamltree.Node, firstPath, secondPath string) {
	c.fail(second, mistake.Newf("%s and %s cannot both be given", firstPath, secondPath).Try("remove one of them"))
}

// exclude reports each of some keys that is given, since it would do nothing beside another.
func (c *checker) exclude(path string, others map[string]*yamltree.Node) {
	for _, name := range slices.Sorted(maps.Keys(others)) {
		if others[name] != nil {
			c.conflict(others[name], path, name)
		}
	}
}

// needs reports a key that is given without what it is for.
func (c *checker) needs(key *yamltree.Node, path, what string) {
	if key != nil {
		c.fail(key, mistake.Newf("%s does nothing without %s", path, what).Try("add that, or remove this"))
	}
}

// kind is a type of value in the language.
type kind[T any] struct {
	// read returns false after it has reported a mistake.
	read func(c *checker, n *yamltree.Node) (T, bool)
	// optional says that a key with no value is a section with all its defaults.
	optional bool
	// shape describes the value for editors. It is nil for any single value.
	shape func() *jsonschema.Schema
}

// setting is the value of one key, and where it was written.
type setting[T any] struct {
	value T
	node  *yamltree.Node // nil if the key was left out
	ok    bool           // the key was given, and has no mistake
}

func (s setting[T]) given() bool { return s.node != nil }

// or returns the setting's value, or a default if it has none.
func (s setting[T]) or(fallback T) T {
	if s.ok {
		return s.value
	}
	return fallback
}

func (s *setting[T]) read(c *checker, k kind[T], n *yamltree.Node) {
	s.node = n
	s.value, s.ok = k.read(c, n)
}

// key is one key of a section.
type key struct {
	name, doc string
	required  bool
	schema    func() *jsonschema.Schema
	read      func(c *checker, pair yamltree.Pair)
}

// key returns the key that fills the setting.
func (s *setting[T]) key(name string, k kind[T], doc string) key {
	return key{name: name, doc: doc, schema: k.schema, read: func(c *checker, pair yamltree.Pair) {
		if pair.Value.Kind == yamltree.Null && !k.optional {
			s.node = pair.Key
			c.fail(pair.Key, mistake.New(name+" has no value", "give it one, or remove it. "+doc))
			return
		}
		s.read(c, k, pair.Value)
	}}
}

func required(f key) key {
	f.required = true
	return f
}

// keyed is a pointer to a section's struct.
type keyed[T any] interface {
	*T
	keyList() []key
}

// section is a map with fixed keys. Its settings are filled even if some have mistakes.
func section[T any, P keyed[T]]() kind[T] {
	return kind[T]{optional: true, shape: func() *jsonschema.Schema { return sectionSchema(P(new(T)).keyList()) }, read: func(c *checker, n *yamltree.Node) (T, bool) {
		var keys T
		before := len(c.mistakes)
		c.readSection(n, P(&keys).keyList())
		return keys, len(c.mistakes) == before
	}}
}

func keyNames(keys []key) []string {
	names := make([]string, len(keys))
	for i, f := range keys {
		names[i] = f.name
	}
	return names
}

func (c *checker) readSection(n *yamltree.Node, keys []key) {
	names := keyNames(keys)
	if n.Kind == yamltree.Scalar || n.Kind == yamltree.List {
		hint := "write key: value for any of " + suggest.Or(names)
		if strings.Contains(n.Text, ":") {
			hint = "put a space after each colon"
		}
		c.fail(n, mistake.New("expected keys and values, not "+describe(n), hint))
		return
	}
	var misspelt []string
	for _, pair := range n.Pairs {
		if i := slices.Index(names, pair.Name); i >= 0 {
			keys[i].read(c, pair)
		} else {
			c.fail(pair.Key, c.unknownKey(pair, names))
			misspelt = append(misspelt, suggest.Nearest(pair.Name, names))
		}
	}
	for _, f := range keys {
		if f.required && n.Get(f.name) == nil && !slices.Contains(misspelt, f.name) {
			c.fail(n, mistake.New(f.name+" is missing", "add it. "+f.doc))
		}
	}
}

func (c *checker) unknownKey(pair yamltree.Pair, names []string) error {
	m := mistake.New("unknown key "+mistake.Quote(pair.Key.Text), "")
	switch home := c.homeOf(pair.Name); {
	case pair.Value.Kind == yamltree.Null && strings.Contains(pair.Name, ":"):
		return m.Try("put a space after the colon")
	case pair.Value.Kind == yamltree.Null && pair.Name != "" && pair.Name[0] >= '0' && pair.Name[0] <= '9':
		return m.Try("inside { } a comma ends a value: write 0.5 for a decimal comma, 1000 for 1,000, and put quotes around text")
	case pair.Value.Kind == yamltree.Null && (slices.Contains(names, "label") || strings.Contains(pair.Name, " ")) && pair.Key.Place.Column > 1 && strings.Contains(pair.Key.Place.Text, ", "+pair.Key.Text):
		return m.Try("inside { } a comma ends a value: put quotes around text that has one")
	case home != "":
		return m.Try("%s belongs %s", pair.Name, home)
	}
	return m.Try("%s", suggest.Hint(pair.Name, names, "the keys here are "+strings.Join(names, ", ")))
}

// home is a section, and how to tell a user where it is.
type home struct {
	where string
	keys  []key
}

func allHomes() []home {
	return []home{
		{"at the top level, not indented", new(sceneKeys).keyList()},
		{"under seed", new(layerKeys).keyList()},
		{"under soup", new(soupKeys).keyList()},
		{"under rule", new(weightedKeys).keyList()},
		{"under world", new(worldKeys).keyList()},
		{"under time", new(timeKeys).keyList()},
		{"under canvas", new(canvasKeys).keyList()},
		{"under camera", new(cameraKeys).keyList()},
		{"under style", new(styleKeys).keyList()},
		{"under music", new(musicKeys).keyList()},
		{"in an overlay", new(overlayKeys).keyList()},
		{"under sheet", new(sheetKeys).keyList()},
		{"in an output", new(outputKeys).keyList()},
		{"in a track", new(trackKeys).keyList()},
	}
}

// homeOf says where a key that has strayed from its section belongs, or returns "".
func (c *checker) homeOf(name string) string {
	var places []string
	for _, h := range c.homes {
		if slices.Contains(keyNames(h.keys), name) {
			places = append(places, h.where)
		}
	}
	return suggest.Or(places)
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
