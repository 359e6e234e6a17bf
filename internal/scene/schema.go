package scene

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// Schema returns the JSON Schema of a scene, made from the same keys that read one. It checks keys,
// keywords and the shapes of values; only reading a scene checks units, names and how keys combine.
func Schema() ([]byte, error) { return json.MarshalIndent(Keys(), "", "  ") }

// Keys returns what [Schema] writes out.
func Keys() *jsonschema.Schema {
	s := section[sceneKeys]().schema()
	// Draft 7 is the latest that the common YAML editors all understand.
	s.Schema = "http://json-schema.org/draft-07/schema#"
	s.Title = "lifereel scene"
	s.Types = nil
	s.Type = "object"
	s.Required = []string{"version"}
	// A list's first item may hold the seed, and some rules need none.
	for _, name := range append([]string{"seed", "rule"}, listKeys...) {
		s.AnyOf = append(s.AnyOf, &jsonschema.Schema{Required: []string{name}})
	}
	return s
}

func (k kind[T]) schema() *jsonschema.Schema {
	if k.shape == nil {
		return &jsonschema.Schema{Types: []string{"string", "number", "boolean"}}
	}
	return k.shape()
}

func (k kind[T]) shaped(shape func() *jsonschema.Schema) kind[T] {
	k.shape = shape
	return k
}

// offering lets an editor complete some names, though others are allowed too.
func (k kind[T]) offering(names func() []string) kind[T] {
	return k.shaped(func() *jsonschema.Schema {
		s := k.schema()
		for _, name := range names() {
			s.Examples = append(s.Examples, name)
		}
		return s
	})
}

// listSchema is a list of the kind, or one without the brackets.
func (k kind[T]) listSchema() *jsonschema.Schema {
	return anyOf(k.schema(), &jsonschema.Schema{Type: "array", Items: k.schema()})
}

// valuesSchema is a map with any keys, and values of the kind.
func (k kind[T]) valuesSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", AdditionalProperties: k.schema()}
}

func anyOf(schemas ...*jsonschema.Schema) *jsonschema.Schema {
	either := new(jsonschema.Schema)
	for _, s := range schemas {
		if s.AnyOf != nil {
			either.AnyOf = append(either.AnyOf, s.AnyOf...)
		} else {
			either.AnyOf = append(either.AnyOf, s)
		}
	}
	return either
}

func shareSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"number", "string"}, Minimum: new(0.0), Maximum: new(1.0)}
}

func colorSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Types: []string{"string", "number"}, Format: "color"}
}

func mapSchema() *jsonschema.Schema { return &jsonschema.Schema{Type: "object"} }

func booleanSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Enum: []any{true, false, "yes", "no", "on", "off"}}
}

func choiceSchema(words []string) *jsonschema.Schema {
	s := new(jsonschema.Schema)
	for _, word := range words {
		if number, err := strconv.Atoi(word); err == nil {
			s.Enum = append(s.Enum, number)
		}
		isSymmetry := len(word) == 2 && word[0] >= 'a' && word[1] >= '1' && word[1] <= '9'
		if isSymmetry { // which is known by its capital
			s.Enum = append(s.Enum, strings.ToUpper(word))
		}
		for _, spelling := range yamltree.Spellings(word) {
			s.Enum = append(s.Enum, spelling)
		}
	}
	return s
}

func sectionSchema(keys []key) *jsonschema.Schema {
	s := &jsonschema.Schema{
		Types:                []string{"object", "null"},
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: new(jsonschema.Schema)},
	}
	for _, k := range keys {
		for _, spelling := range yamltree.Spellings(k.name) {
			s.Properties[spelling] = k.schema()
			s.Properties[spelling].Description = k.doc
			s.PropertyOrder = append(s.PropertyOrder, spelling)
		}
		if k.required {
			s.Required = append(s.Required, k.name)
		}
	}
	return s
}

// itemSchema describes an item of a list. Its changes may be parts of values, so their shapes are left open.
func (l *list) itemSchema() *jsonschema.Schema {
	s := mapSchema()
	s.Properties = sectionSchema(l.ownKeys()).Properties
	for _, k := range new(sceneKeys).table() {
		if slices.Contains(l.keys(), k.name) {
			s.Properties[k.name] = &jsonschema.Schema{Description: k.doc}
		}
	}
	return s
}
