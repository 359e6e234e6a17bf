package scene

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
)

type worldKeys struct {
	size     setting[image.Point]
	edges    setting[life.Edges]
	infinite bool
}

func (k *worldKeys) table() []key {
	edges := choice("kind of edges", map[string]life.Edges{
		"wrap": life.Wrap, "dead": life.Dead, "klein": life.Klein, "cross": life.Cross, "sphere": life.Sphere,
	})
	return []key{
		required(k.size.key("size", size, "The world's size in cells, such as 64x36.")),
		k.edges.key("edges", edges, "What lies beyond the edges."),
	}
}

var world = either(scalar(parseInfinite), section[worldKeys]())

func parseInfinite(text string) (worldKeys, error) {
	if yamltree.Canonical(text) != "infinite" {
		return worldKeys{}, mistake.New("unknown world "+mistake.Quote(text),
			"write infinite, or a size as in {size: 64x36}")
	}
	return worldKeys{infinite: true}, nil
}

// place returns a rule in the world that the keys describe.
func (k *worldKeys) place(rule life.Rule) (life.Rule, error) {
	if k.infinite {
		return rule.In(life.World{})
	}
	bounded, err := life.NewWorld(int64(k.size.value.X), int64(k.size.value.Y), k.edges.or(life.Wrap))
	if err != nil {
		return rule, err
	}
	return rule.In(bounded)
}

// weightedKeys is a rule written as a map.
type weightedKeys struct {
	weights         setting[[][]int]
	birth, survival setting[[]string]
	states          setting[int]
}

func (k *weightedKeys) table() []key {
	counts := listOf(scalar(parseCounts))
	return []key{
		required(k.weights.key("weights", listOf(listOf(between(-127, 127))),
			"Rows of weights, in a square with the cell itself at its centre.")),
		required(k.birth.key("birth", counts, "The sums at which a cell is born, such as [3, 5..7].")),
		required(k.survival.key("survival", counts, "The sums at which a cell survives. [] is none.")),
		k.states.key("states", between(2, 256), "More than 2 makes cells fade through dying states."),
	}
}

// parseCounts returns a count or a range of them as a rule string has it.
func parseCounts(text string) (string, error) {
	low, high, err := units.Range(text, 0, 1<<30)
	return strconv.Itoa(low) + "-" + strconv.Itoa(high), err
}

func ruleNames() (names []string) {
	for _, r := range life.NamedRules() {
		names = append(names, r.Name)
	}
	return names
}

var rule = either(scalar(life.ParseRule).offering(ruleNames), refined(section[weightedKeys](), weightedRule))

func weightedRule(k weightedKeys) (life.Rule, error) {
	rows := k.weights.value
	square := !slices.ContainsFunc(rows, func(row []int) bool { return len(row) != len(rows) })
	if !square || len(rows) < 3 || len(rows)%2 == 0 {
		return life.Rule{}, mistake.New("the weights are not a square with a centre",
			"give 3 rows of 3, or 5 of 5, and so on")
	}
	survival := strings.Join(k.survival.value, ",")
	birth := strings.Join(k.birth.value, ",")
	weights := hexWeights(slices.Concat(rows...))
	return life.ParseRule(fmt.Sprintf("R%d,C%d,S%s,B%s,NW%s", len(rows)/2, k.states.or(2), survival, birth, weights))
}

// hexWeights writes weights as a rule string has them: with one digit each, or two if any needs it, and with
// the top bit as the sign.
func hexWeights(weights []int) (digits []byte) {
	format := "%x"
	signBit := 0x8
	if max(slices.Max(weights), -slices.Min(weights)) >= signBit {
		format = "%02x"
		signBit = 0x80
	}
	for _, weight := range weights {
		if weight < 0 {
			weight = signBit - weight
		}
		digits = fmt.Appendf(digits, format, weight)
	}
	return digits
}

// resolveRule returns false if a mistake has left the rule or the world in doubt.
func (c *checker) resolveRule(k *sceneKeys, parts []validPart) (life.Rule, bool) {
	rule, known := k.rule.value, k.rule.ok
	if !k.rule.given() {
		rule, known = c.ruleOfParts(parts)
		if !known {
			return rule, false
		}
		known = len(parts) == len(k.seed.value) // a part with a mistake may have a rule
	}
	if !k.world.ok {
		return rule, known && !k.world.given()
	}
	rule, err := k.world.value.place(rule)
	if err != nil {
		c.fail(k.world.node, err)
		return rule, false
	}
	return rule, known
}

// ruleOfParts returns that of the first part that has one, or else Life. It returns false after a mistake.
func (c *checker) ruleOfParts(parts []validPart) (life.Rule, bool) {
	for _, part := range parts {
		p := part.value.written()
		if caveat := p.RuleCaveat(); caveat != "" {
			c.warn("%s. To choose, spell the rule out in the file or the scene", caveat)
		}
		if !p.HasRule() {
			continue
		}
		rule, err := p.Rule()
		if err != nil {
			c.fail(part.source, c.inPattern(part.source, err))
		}
		return rule, err == nil
	}
	return life.Rule{}, true
}
