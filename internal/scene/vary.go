package scene

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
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
	path  *yamltree.Node
	count uint64
	value func(index uint64) *yamltree.Node
	// named says that the key is not the scene's, and each value is a title and a list of changes.
	named   bool
	applies bool // false if it has a mistake, and only fills in names and captions
}

func (k *variedKey) list(values ...*yamltree.Node) {
	k.count = uint64(len(values))
	k.value = func(index uint64) *yamltree.Node { return values[index] }
}

// readVary returns the keys of a scene's. Unless some are drawn, all their combinations must be few enough.
func (c *checker) readVary(vary *yamltree.Node, drawn bool) (keys []variedKey) {
	if vary == nil || vary.Kind == yamltree.Null {
		return nil
	}
	if vary.Kind != yamltree.Map {
		c.fail(vary, notAMap(vary, "write it as in {seed.soup.seed: 1..50}"))
	}
	count := uint64(1)
	for _, pair := range vary.Pairs {
		key := variedKey{path: pair.Key, named: isNamedChanges(pair), applies: c.allows(inRender, pair.Key, pair.Value)}
		err := key.read(pair.Value, drawn)
		if count <= maxVariations && !drawn {
			count *= min(max(key.count, 1), maxVariations+1)
			if count > maxVariations {
				err = tooManyVariations
			}
		}
		if err != nil {
			c.fail(pair.Value, err)
		}
		// A key with a mistake keeps one value, so that the rest of the scene is checked as if it had none.
		if key.count == 0 {
			key.list(pair.Value)
			key.applies = false
		}
		if count > maxVariations || err != nil {
			key.count = 1
		}
		keys = append(keys, key)
	}
	return keys
}

// isNamedChanges reports whether a key of vary is none of the scene's, and has a list of maps.
func isNamedChanges(pair yamltree.Pair) bool {
	section, _, dotted := strings.Cut(pair.Name, ".")
	isMap := func(n *yamltree.Node) bool { return n.Kind == yamltree.Map }
	return !dotted && !slices.Contains(sceneKeyNames(), section) &&
		slices.ContainsFunc(pair.Value.Items, isMap)
}

var tooManyVariations = mistake.Newf("there are more than %d variations", maxVariations).
	Try("vary fewer values, or try some at random with draw: {count: 200}")

var rangeSyntax = lazyregexp.New(`(?i)^\s*(-?\d+|-?\d*\.\d+)\s*\.\.\s*(-?\d+|-?\d*\.\d+)\s*(?:by\s+(\S+)\s*)?$`)

// read gives the key the values to try. With an error, it has the first if there is one.
func (k *variedKey) read(n *yamltree.Node, drawn bool) error {
	m := rangeSyntax.FindStringSubmatch(n.Text)
	untitled := func(item *yamltree.Node) bool { return item.Get("title") == nil || item.Get("title").Text == "" }
	switch {
	case k.named && slices.ContainsFunc(n.Items, untitled):
		return mistake.New(k.path.Text+" is not a key of the scene, so each of its values needs a title",
			"write them as in [{title: night, style.palette: ocean}, {title: day, style.palette: clay}]")
	case n.Kind == yamltree.List && len(n.Items) > 0:
		k.list(n.Items...)
	case n.Kind != yamltree.Scalar:
		return mistake.New("expected some values to try",
			"give a list, or a range such as 1..50; join the parts of a key with dots, as in seed.soup.seed")
	case m == nil:
		k.list(n)
	default:
		k.list(yamltree.Text(m[1], n.Place))
		return k.readRange(m[1], m[2], m[3], n.Place, drawn)
	}
	return nil
}

// readRange takes a range's ends, and its step or "". Its values all have as many decimals.
func (k *variedKey) readRange(from, to, by string, place mistake.Place, drawn bool) error {
	const drawnDecimals = 2 // more than the ends have
	decimalsOf := func(text string) int {
		_, decimals, _ := strings.Cut(text, ".")
		return len(decimals)
	}
	decimals := max(decimalsOf(from), decimalsOf(to), decimalsOf(by))
	switch {
	case strings.Trim(by, "0123456789.") != "":
		return mistake.New("cannot read the step "+mistake.Quote(by), "write a decimal number, as in 0.1..0.9 by 0.05")
	case by == "" && decimals > 0 && !drawn:
		return mistake.New("a range of decimals needs a step", "write it as in 0.1..0.9 by 0.05, or add draw")
	case by == "" && decimals > 0:
		decimals += drawnDecimals
		by = "0." + strings.Repeat("0", decimals-1) + "1"
	}
	first, firstErr := units.Number(from)
	last, lastErr := units.Number(to)
	step, stepErr := units.Positive(cmp.Or(by, "1"))
	if err := cmp.Or(firstErr, lastErr, stepErr); err != nil {
		return err
	}
	if first.Cmp(last) > 0 {
		return mistake.New("this range runs downward", "put the smaller number first")
	}
	steps := bigint.Floor(bigint.Quotient(bigint.Difference(last, first), step))
	k.count = bigint.Min(bigint.Plus(steps, 1), bigint.Pow2(63)).Uint64()
	k.value = func(index uint64) *yamltree.Node {
		value := bigint.Sum(first, bigint.Product(step, new(big.Rat).SetUint64(index)))
		return yamltree.Text(value.FloatString(decimals), place)
	}
	return nil
}

// Variations returns how many combinations of values the project tries.
func (p *Project) Variations() int {
	if p.drawn != nil {
		return len(p.drawn)
	}
	count := 1
	for _, key := range p.varied {
		count *= int(key.count)
	}
	return count
}

// valuesOf returns those of a variation, in the order of vary. Of all the combinations, the last key changes fastest.
func (p *Project) valuesOf(variation int) (values []*yamltree.Node) {
	each := uint64(p.Variations())
	for i, key := range p.varied {
		if p.drawn != nil {
			values = append(values, key.value(p.drawn[variation][i]))
			continue
		}
		each /= key.count
		values = append(values, key.value(uint64(variation)/each%key.count))
	}
	return values
}

func (p *Project) changesOf(variation int) (changes []yamltree.Pair) {
	for i, value := range p.valuesOf(variation) {
		switch key := p.varied[i]; {
		case !key.applies:
		case key.named:
			changes = append(changes, p.checker.changesIn(without(value, "title"), inRender)...)
		default:
			changes = append(changes, key.pair(value))
		}
	}
	return changes
}

func (k variedKey) pair(value *yamltree.Node) yamltree.Pair {
	return yamltree.Pair{Name: yamltree.Canonical(k.path.Text), Key: k.path, Value: value}
}

// namedValues returns a variation's by path. That of named changes is their title.
func (p *Project) namedValues(variation int) (pairs []yamltree.Pair) {
	for i, value := range p.valuesOf(variation) {
		if p.varied[i].named {
			value = cmp.Or(value.Get("title"), value)
		}
		pairs = append(pairs, p.varied[i].pair(value))
	}
	return pairs
}

// Values returns those of a variation, each as --set would take it.
func (p *Project) Values(variation int) (values []string) {
	for _, pair := range p.namedValues(variation) {
		text := pair.Value.Text
		if pair.Value.Kind != yamltree.Scalar {
			text, _ = pair.Value.YAML() // it was read as YAML
		}
		values = append(values, strings.TrimSpace(text))
	}
	return values
}

// VariationName returns what messages call a variation, such as "variation 2 (seed.soup.seed: 7)".
func (p *Project) VariationName(variation int) string {
	var pairs []string
	for _, pair := range p.namedValues(variation) {
		pairs = append(pairs, pair.Key.Text+": "+inWords(pair.Value))
	}
	return fmt.Sprintf("variation %d (%s)", variation+1, strings.Join(pairs, ", "))
}

// VaryPlace returns what to blame for the variations as a whole. There must be more than one.
func (p *Project) VaryPlace() mistake.Place { return p.root.Get("vary").Place }

// onlyVaried returns what a key of vary becomes once it is set: that value, or the named changes with that title.
func (c *checker) onlyVaried(pair yamltree.Pair, value *yamltree.Node) *yamltree.Node {
	if !isNamedChanges(pair) || value.Kind != yamltree.Scalar {
		return listNode(value.Place, value)
	}
	var titles []string
	for _, item := range pair.Value.Items {
		if sameName(nameOf(item), value.Text) {
			return listNode(value.Place, item)
		}
		titles = append(titles, nameOf(item))
	}
	c.fail(value, mistake.New(pair.Key.Text+" has no "+mistake.Quote(value.Text), "use "+suggest.Or(titles)))
	return pair.Value
}

// placeholders returns what those of the variation that is being resolved stand for, with {n}.
func (c *checker) placeholders() []yamltree.Pair {
	if c.varied == nil {
		return nil
	}
	place := c.varied[0].Key.Place
	number := yamltree.Text(strconv.Itoa(c.variation+1), place)
	return append(slices.Clip(c.varied), yamltree.Pair{Name: "n", Key: yamltree.Text("n", place), Value: number})
}
