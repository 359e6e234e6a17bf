package scene

import (
	"fmt"
	"image"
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

func (k *worldKeys) keyList() []key {
	return []key{
		required(k.size.key("size", size, "The world's size in cells, such as 64x36.")),
		k.edges.key("edges", choice("kind of edges", map[string]life.Edges{
			"wrap": life.Wrap, "dead": life.Dead, "klein": life.Klein, "cross": life.Cross, "sphere": life.Sphere,
		}), "What lies beyond the edges."),
	}
}

var world = either(scalar(func(text string) (worldKeys, error) {
	if yamltree.Canonical(text) != "infinite" {
		return worldKeys{}, mistake.New("unknown world "+mistake.Quote(text), "write infinite, or a size as in {size: 64x36}")
	}
	return worldKeys{infinite: true}, nil
}), section[worldKeys]())

// weightedKeys is a rule written as a map.
type weightedKeys struct {
	weights         setting[[][]int]
	birth, survival setting[[]string]
	states          setting[int]
}

func (k *weightedKeys) keyList() []key {
	counts := listOf(scalar(parseCounts))
	return []key{
		required(k.weights.key("weights", listOf(listOf(between(-127, 127))), "Rows of weights, in a square with the cell itself at its centre.")),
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

var rule = either(scalar(life.ParseRule).offering(ruleNames), refined(section[weightedKeys](), func(k weightedKeys) (life.Rule, error) {
	rows, format, sign := k.weights.value, "%x", 0x8
	for _, row := range rows {
		if len(row) != len(rows) {
			rows = nil
		}
		for _, weight := range row {
			if max(weight, -weight) >= 0x8 {
				format, sign = "%02x", 0x80
			}
		}
	}
	if len(rows) < 3 || len(rows)%2 == 0 {
		return life.Rule{}, mistake.New("the weights are not a square with a centre", "give 3 rows of 3, or 5 of 5, and so on")
	}
	notation := fmt.Appendf(nil, "R%d,C%d,S%s,B%s,NW", len(rows)/2, k.states.or(2), strings.Join(k.survival.value, ","), strings.Join(k.birth.value, ","))
	for _, row := range rows {
		for _, weight := range row {
			if weight < 0 {
				weight = sign - weight
			}
			notation = fmt.Appendf(notation, format, weight)
		}
	}
	return life.ParseRule(string(notation))
}))
