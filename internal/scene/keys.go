package scene

import (
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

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

// defaulting returns the setting, with a value of its own if it is not given.
func (s setting[T]) defaulting(value T) setting[T] {
	if s.given() || s.ok {
		return s
	}
	return setting[T]{value: value, ok: true}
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

	// animated says that animate may change the key. It reads values of kind, and hands one of them to put.
	animated bool
	kind     kind[any]
	put      func(setting[any])
}

// key returns the key that fills the setting.
func (s *setting[T]) key(name string, k kind[T], doc string) key {
	result := key{name: name, doc: doc, schema: k.schema}
	result.kind.read = func(c *checker, n *yamltree.Node) (any, bool) { return k.read(c, n) }
	result.put = func(now setting[any]) { *s = setting[T]{now.value.(T), now.node, now.ok} }
	result.read = func(c *checker, pair yamltree.Pair) {
		if pair.Value.Kind == yamltree.Null && !k.optional {
			s.node = pair.Key
			c.fail(pair.Key, mistake.New(name+" has no value", "give it one, or remove it. "+doc))
			return
		}
		s.read(c, k, pair.Value)
	}
	return result
}

func required(k key) key {
	k.required = true
	return k
}

// keyed is a pointer to a section's struct, whose table has a key for each of its settings.
type keyed[T any] interface {
	*T
	table() []key
}

// section is a map with fixed keys. Its settings are filled even if some have mistakes.
func section[T any, P keyed[T]]() kind[T] {
	shape := func() *jsonschema.Schema { return sectionSchema(P(new(T)).table()) }
	return kind[T]{optional: true, shape: shape, read: func(c *checker, n *yamltree.Node) (T, bool) {
		var settings T
		before := len(c.mistakes)
		c.readSection(n, P(&settings).table())
		return settings, len(c.mistakes) == before
	}}
}

func keyNames(keys []key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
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
		c.fail(n, notAMap(n, hint))
		return
	}
	for _, pair := range n.Pairs {
		if i := slices.Index(names, pair.Name); i >= 0 {
			keys[i].read(c, pair)
		} else {
			c.fail(pair.Key, c.unknownKey(pair, names))
		}
	}
	for _, k := range keys {
		if k.required {
			c.require(n, keys, k.name)
		}
	}
}

// require reports each of some keys that a section lacks, unless it seems to be there misspelt.
func (c *checker) require(n *yamltree.Node, keys []key, wanted ...string) {
	for _, name := range wanted {
		if n.Get(name) != nil {
			continue
		}
		names := keyNames(keys)
		misspelt := slices.ContainsFunc(n.Pairs, func(pair yamltree.Pair) bool {
			return !slices.Contains(names, pair.Name) && suggest.Nearest(pair.Name, names) == name
		})
		if !misspelt {
			c.fail(n, mistake.New(name+" is missing", "add it. "+keys[slices.Index(names, name)].doc))
		}
	}
}
