package scene

import (
	"image"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

// scalar is a single value that parse reads from its text.
func scalar[T any](parse func(string) (T, error)) kind[T] {
	return kind[T]{read: func(c *checker, n *yamltree.Node) (value T, ok bool) {
		if n.Kind != yamltree.Scalar {
			c.fail(n, mistake.New("expected a single value, not "+describe(n),
				"write one value, in quotes if it has [, { or a colon in it"))
			return value, false
		}
		value, err := parse(n.Text)
		plain := strings.ReplaceAll(n.Text, "\u00a0", " ")
		if err != nil && plain != n.Text {
			value, err = parse(plain) // a web page puts no-break spaces in a rule, for one
		}
		if err != nil {
			c.fail(n, nameCurlyQuotes(n.Text, err))
		}
		return value, err == nil
	}}
}

// loadedBy is a single value that load needs the checker for, such as the name of a file.
func loadedBy[T any](load func(*checker, *yamltree.Node) (T, error)) kind[T] {
	return kind[T]{read: func(c *checker, n *yamltree.Node) (T, bool) {
		return scalar(func(string) (T, error) { return load(c, n) }).read(c, n)
	}}
}

// nameCurlyQuotes points to the likely cause when text that has them could not be read.
func nameCurlyQuotes(text string, err error) error {
	if strings.IndexAny(text, "“”‘’„«") == 0 {
		return mistake.From(err).Try(`these are curly quotes; use straight ones (")`)
	}
	return err
}

var (
	text       = scalar(func(text string) (string, error) { return text, nil })
	integer    = scalar(units.Integer)
	generation = scalar(units.Generation)
	positive   = scalar(units.Positive)
	share      = scalar(units.Share).shaped(shareSchema)
	size       = scalar(func(text string) (image.Point, error) {
		width, height, err := units.Size(text)
		return image.Pt(width, height), err
	})
)

var (
	number  = scalar(units.Number)
	length  = scalar(units.ParseLength)
	period  = scalar(units.ParseDuration)
	boolean = scalar(parseBoolean).shaped(booleanSchema)
	// anything is a map that is read later, as part of something else.
	anything = kind[*yamltree.Node]{shape: mapSchema, read: func(_ *checker, n *yamltree.Node) (*yamltree.Node, bool) {
		return n, true
	}}
)

// keyword returns some text in the spelling by which keywords and names are compared.
func keyword(text string) string { return yamltree.Canonical(strings.TrimSpace(text)) }

func parseBoolean(text string) (bool, error) {
	switch keyword(text) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, mistake.New("expected true or false, not "+mistake.Quote(text), "write true to turn it on")
}

// atMost is a list of no more than so many things.
func atMost[T any](most int, things string, list kind[[]T]) kind[[]T] {
	return kind[[]T]{shape: list.shape, read: func(c *checker, n *yamltree.Node) ([]T, bool) {
		if len(n.Items) > most {
			c.fail(n, mistake.Newf("there are more than %d %s", most, things).Try("remove some"))
			return nil, false
		}
		return list.read(c, n)
	}}
}

func between(low, high int) kind[int] {
	parse := func(text string) (int, error) { return units.Between(text, low, high) }
	return scalar(parse).shaped(func() *jsonschema.Schema {
		return &jsonschema.Schema{
			Types:   []string{"integer", "string"},
			Minimum: new(float64(low)),
			Maximum: new(float64(high)),
		}
	})
}

// choice is one of some keywords. what names it in messages.
func choice[T any](what string, options map[string]T) kind[T] {
	words := slices.Sorted(maps.Keys(options))
	return scalar(func(text string) (T, error) {
		value, ok := options[keyword(text)]
		if !ok {
			hint := suggest.Hint(text, words, "use "+suggest.Or(words))
			return value, mistake.New("unknown "+what+" "+mistake.Quote(text), hint)
		}
		return value, nil
	}).shaped(func() *jsonschema.Schema { return choiceSchema(words) })
}

// zeroOrMore is a list that may be empty, or a single item without the brackets.
func zeroOrMore[T any](item kind[T]) kind[[]setting[T]] {
	return kind[[]setting[T]]{shape: item.listSchema, read: func(c *checker, n *yamltree.Node) ([]setting[T], bool) {
		if n.Kind == yamltree.List && len(n.Items) == 0 {
			return nil, true
		}
		return oneOrMore(item).read(c, n)
	}}
}

// listOf is [zeroOrMore], for items whose places are not needed.
func listOf[T any](item kind[T]) kind[[]T] {
	return kind[[]T]{shape: item.listSchema, read: func(c *checker, n *yamltree.Node) ([]T, bool) {
		items, ok := zeroOrMore(item).read(c, n)
		return valuesOf(items), ok
	}}
}

// oneOrMore is a list that is not empty, or a single item without the brackets.
func oneOrMore[T any](item kind[T]) kind[[]setting[T]] {
	return kind[[]setting[T]]{shape: item.listSchema, read: func(c *checker, n *yamltree.Node) ([]setting[T], bool) {
		nodes := itemsOf(n)
		if len(nodes) == 0 {
			c.fail(n, mistake.New("this list is empty", "put something in it, or remove the key"))
		}
		items := make([]setting[T], len(nodes))
		ok := len(nodes) > 0
		for i, node := range nodes {
			items[i].read(c, item, node)
			ok = ok && items[i].ok
		}
		return items, ok
	}}
}

// tuple is a list of a fixed length, such as example.
func tuple[T any](item kind[T], length int, example string) kind[[]T] {
	shape := func() *jsonschema.Schema {
		return &jsonschema.Schema{Type: "array", Items: item.schema(), MinItems: &length, MaxItems: &length}
	}
	return kind[[]T]{shape: shape, read: func(c *checker, n *yamltree.Node) ([]T, bool) {
		if len(n.Items) != length {
			c.fail(n, mistake.Newf("expected a list of %d values", length).Try("write it as %s", example))
			return nil, false
		}
		items, ok := oneOrMore(item).read(c, n)
		return valuesOf(items), ok
	}}
}

func valuesOf[T any](items []setting[T]) []T {
	values := make([]T, len(items))
	for i, item := range items {
		values[i] = item.value
	}
	return values
}

// refined is another kind, checked or converted further.
func refined[A, B any](base kind[A], convert func(A) (B, error)) kind[B] {
	return kind[B]{shape: base.shape, read: func(c *checker, n *yamltree.Node) (result B, ok bool) {
		value, ok := base.read(c, n)
		if !ok {
			return result, false
		}
		result, err := convert(value)
		if err != nil {
			c.fail(n, err)
		}
		return result, err == nil
	}}
}

// either is one kind when written as a single value, and another otherwise.
func either[T any](single, compound kind[T]) kind[T] {
	return eitherBy(func(n *yamltree.Node) bool { return n.Kind == yamltree.Scalar }, single, compound)
}

// eitherBy is one kind for the values that pass a test, and another for the rest.
func eitherBy[T any](passes func(*yamltree.Node) bool, passed, rest kind[T]) kind[T] {
	shape := func() *jsonschema.Schema { return anyOf(passed.schema(), rest.schema()) }
	return kind[T]{shape: shape, read: func(c *checker, n *yamltree.Node) (T, bool) {
		if passes(n) {
			return passed.read(c, n)
		}
		return rest.read(c, n)
	}}
}

var (
	point     = tuple(integer, 2, "[x, y]")
	rectangle = refined(tuple(integer, 4, "[x, y, width, height]"), func(v []*big.Int) (life.Rect, error) {
		r := life.Rect{X: v[0], Y: v[1], Width: v[2], Height: v[3]}
		if r.Empty() {
			return life.Rect{}, mistake.New("this rectangle has no area",
				"it is [x, y, width, height], and both sizes must be at least 1")
		}
		return r, nil
	})
)
