package scene

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/mistake/suggest"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/internal/timeline"
	"github.com/lifereel/lifereel/life"
)

// To animate a section, its keys are copied for each instant, the animated ones are given their values of that
// instant, and the section is resolved as if it had been written so. A key takes part by being marked in its table.

// animated marks keys that change only how things look or sound.
func animated(keys ...key) []key {
	for i := range keys {
		keys[i].animated = true
	}
	return keys
}

func animatedOne(k key) key { return animated(k)[0] }

// animatedKey is one key of a section, and the values that it goes through.
type animatedKey struct {
	position int // in the section's table
	curve    *timeline.Curve
	values   []setting[any]
}

// changing returns what a section resolves to at each instant, and reports the mistakes that it has at any key of its
// curves. pairs are those of animate whose paths lead to the section, named by their last steps. Figures are those of
// a rule. resolve may read further curves, which the caller must then add to the result's.
func changing[K any, P keyed[K], R any](
	c *checker, pairs []yamltree.Pair, written K, rule life.Rule, resolve func(*checker, K, timeline.Reader) R,
) timeline.Changing[R] {
	keys := c.readAnimatedKeys(P(&written).table(), pairs, rule)
	result := timeline.Changing[R]{}
	for _, k := range keys {
		result.Curves = append(result.Curves, k.curve)
	}
	at := func(c *checker, read timeline.Reader) R {
		now := written
		if len(keys) > 0 {
			table := P(&now).table()
			for _, k := range keys {
				table[k.position].put(k.valueAt(read(k.curve)))
			}
		}
		return resolve(c, now, read)
	}
	result.At = func(read timeline.Reader) R { return at(c, read) }
	result.Extremes() // for the mistakes that it reports
	silent := c.silent()
	result.At = func(read timeline.Reader) R { return at(new(silent), read) }
	return result
}

// silent returns a checker for values that have been checked already, whose findings go nowhere.
func (c *checker) silent() checker {
	silent := *c
	silent.mistakes = nil
	silent.warnings = nil
	silent.shot.nodes = nil
	return silent
}

func (k animatedKey) valueAt(r timeline.Reading) setting[any] {
	value := k.values[r.Value]
	if r.Along > 0 {
		value.value = blend(value.value, k.values[r.Value+1].value, r.Along)
	}
	return value
}

func (c *checker) readAnimatedKeys(table []key, pairs []yamltree.Pair, rule life.Rule) (keys []animatedKey) {
	for _, pair := range pairs {
		name, _, _ := strings.Cut(pair.Name, ".")
		position := slices.Index(keyNames(table), name)
		switch {
		case position < 0:
			names := keyNames(slices.DeleteFunc(slices.Clone(table), func(k key) bool { return !k.animated }))
			hint := "the keys that can be animated here are " + strings.Join(names, ", ")
			c.fail(pair.Key, mistake.New("unknown key "+mistake.Quote(name), suggest.Hint(name, keyNames(table), hint)))
		case !table[position].animated:
			c.refuseAnimation(pair.Key)
		case name != pair.Name:
			c.fail(pair.Key, mistake.New("only the whole of "+name+" can be animated", "end the path at "+name))
		default:
			if curve, values, ok := c.readCurve(pair.Value, table[position].kind, rule); ok {
				keys = append(keys, animatedKey{position, curve, values})
			}
		}
	}
	return keys
}

func (c *checker) refuseAnimation(path *yamltree.Node) {
	c.fail(path, mistake.New(path.Text+" cannot be animated, since it changes more than how things look or sound",
		"give it another value in each of some shots; with continue: true, the cells carry on"))
}
