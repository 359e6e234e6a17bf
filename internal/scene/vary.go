package scene

import (
	"fmt"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

const (
	maxVariations = 10_000
	// MaxFiles is the most that the variations of a project may make.
	MaxFiles = 100_000
)

// variedKey is one key of vary, with its values.
type variedKey struct {
	path    *yamltree.Node
	values  []*yamltree.Node
	applies bool // false if it has a mistake, and only fills in names and captions
}

var rangeSyntax = lazyregexp.New(`^\s*(-?\d+)\s*\.\.\s*(-?\d+)\s*$`)

func (c *checker) readVary(vary *yamltree.Node) (keys []variedKey) {
	if vary == nil || vary.Kind == yamltree.Null {
		return nil
	}
	if vary.Kind != yamltree.Map {
		c.fail(vary, mistake.New("expected keys and values, not "+describe(vary),
			"write it as in {seed.soup.seed: 1..50}"))
	}
	count := 1
	for _, pair := range vary.Pairs {
		key := variedKey{path: pair.Key, applies: c.allows(inRender, pair.Key, pair.Value)}
		var err error
		key.values, err = variedValues(pair.Value)
		if count <= maxVariations {
			count *= max(len(key.values), 1)
			if count > maxVariations {
				err = tooManyVariations
			}
		}
		if err != nil {
			c.fail(pair.Value, err)
		}
		// A key with a mistake keeps one value, so that the rest of the scene is checked as if it had none.
		if len(key.values) == 0 {
			key.values = []*yamltree.Node{pair.Value}
			key.applies = false
		}
		if count > maxVariations {
			key.values = key.values[:1]
		}
		keys = append(keys, key)
	}
	return keys
}

var tooManyVariations = mistake.Newf("there are more than %d variations", maxVariations).
	Try("vary fewer values, and render the rest in another run")

// variedValues returns the values to try. With an error, it returns the first if there is one.
func variedValues(n *yamltree.Node) (values []*yamltree.Node, err error) {
	m := rangeSyntax.FindStringSubmatch(n.Text)
	switch {
	case n.Kind == yamltree.List && len(n.Items) > 0:
		return n.Items, nil
	case n.Kind != yamltree.Scalar:
		return nil, mistake.New("expected some values to try",
			"give a list, or a range such as 1..50; join the parts of a key with dots, as in seed.soup.seed")
	case m == nil:
		return []*yamltree.Node{n}, nil
	}
	first, firstErr := units.Integer(m[1])
	last, lastErr := units.Integer(m[2])
	start := []*yamltree.Node{yamltree.Text(m[1], n.Place)}
	switch {
	case firstErr != nil:
		return nil, firstErr
	case lastErr != nil || bigint.Above(bigint.Sub(last, first), maxVariations):
		return start, tooManyVariations
	case first.Cmp(last) > 0:
		return start, mistake.New("this range runs downward", "put the smaller number first")
	}
	for value := first; value.Cmp(last) <= 0; value = bigint.Plus(value, 1) {
		values = append(values, yamltree.Text(value.String(), n.Place))
	}
	return values, nil
}

// Variations returns how many combinations of values the project has.
func (p *Project) Variations() int {
	count := 1
	for _, key := range p.varied {
		count *= len(key.values)
	}
	return count
}

// VariationName returns what messages call a variation, such as "variation 2 (seed.soup.seed: 7)".
func (p *Project) VariationName(variation int) string {
	_, values := p.variation(variation)
	var pairs []string
	for _, pair := range values {
		pairs = append(pairs, pair.Key.Text+": "+inWords(pair.Value))
	}
	return fmt.Sprintf("variation %d (%s)", variation+1, strings.Join(pairs, ", "))
}

// variation returns the tree of one combination, in which the last key changes fastest, and its values by path.
func (p *Project) variation(number int) (*yamltree.Node, []yamltree.Pair) {
	var values, changes []yamltree.Pair
	each := p.Variations()
	for _, key := range p.varied {
		each /= len(key.values)
		value := key.values[number/each%len(key.values)]
		pair := yamltree.Pair{Name: yamltree.Canonical(key.path.Text), Key: key.path, Value: value}
		values = append(values, pair)
		if key.applies {
			changes = append(changes, pair)
		}
	}
	return p.checker.apply(p.root, changes), values
}

// VaryPlace returns what to blame for the variations as a whole. There must be more than one.
func (p *Project) VaryPlace() mistake.Place { return p.root.Get("vary").Place }

var (
	placeholder = lazyregexp.New(`\{[^{}]*\}`)
	// unsafeInName is whatever could leave a folder, or that some system refuses in a name.
	unsafeInName = lazyregexp.New(`[/\\:*?"<>|%#\x00-\x1f]+|\.\.+`)
)

// filledName returns the name of an output, with the value of each {key.path} in its place.
func filledName(name string, root *yamltree.Node, varied []yamltree.Pair) (filled string, err error) {
	filled = placeholder.ReplaceAllStringFunc(name, func(mark string) string {
		value := valueAt(strings.Trim(mark, "{} "), root, varied)
		if value == nil {
			var paths []string
			for _, pair := range varied {
				paths = append(paths, "{"+pair.Key.Text+"}")
			}
			hint := suggest.Hint(mark, paths, "write a key that the scene varies, as in {seed.soup.seed}")
			err = mistake.New(mark+" is not a key of the scene", hint)
			return mark
		}
		return unsafeInName.ReplaceAllString(strings.ReplaceAll(inWords(value), "#", ""), "-")
	})
	return filled, err
}

// variedSuffix returns the placeholders that tell some variations' files apart.
func variedSuffix[T any](varied []T, path func(T) string) (suffix string) {
	for _, key := range varied {
		suffix += fmt.Sprintf("-{%s}", path(key))
	}
	return suffix
}
