package scene

import (
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

type soupKeys struct {
	size     setting[image.Point]
	density  setting[*big.Rat]
	states   setting[[]stateShare]
	seed     setting[uint64]
	symmetry setting[pattern.Symmetry]
	lasts    setting[int]
	mask     setting[maskKeys]
}

func (k *soupKeys) table() []key {
	symmetry := choice("symmetry", map[string]pattern.Symmetry{
		"c1": pattern.C1, "c2": pattern.C2, "c4": pattern.C4, "d2": pattern.D2, "d4": pattern.D4, "d8": pattern.D8,
	})
	return []key{
		required(k.size.key("size", size, "The soup's size in cells, such as 64x64.")),
		k.density.key("density", share, "The chance that a cell is alive, from 0 to 1."),
		k.states.key("states", stateShares, "The share of the cells that each state has, such as {tree: 0.6}."),
		k.seed.key("seed", randomSeed, "Picks the soup: the same number always gives the same cells."),
		k.symmetry.key("symmetry", symmetry, "C2 and C4 turn the soup on itself; D2, D4 and D8 mirror it."),
		k.lasts.key("lasts", between(1, 100_000),
			"Draws again until the soup is neither empty nor repeating by this generation."),
		k.mask.key("mask", maskKind, "An image or text, stretched over the soup. The density follows its darkness."),
	}
}

var randomSeed = refined(integer, func(n *big.Int) (uint64, error) {
	if !n.IsUint64() {
		return 0, mistake.New("a random seed must be a whole number from 0 to 2^64 − 1", "try 1")
	}
	return n.Uint64(), nil
})

// stateShare is one entry of a soup's states. The state is looked up once the rule is known.
type stateShare struct {
	state *yamltree.Node
	share *big.Rat
}

var stateShares = kind[[]stateShare]{shape: share.valuesSchema, read: readStateShares}

func readStateShares(c *checker, n *yamltree.Node) (shares []stateShare, ok bool) {
	const example = "write it as in {tree: 0.6, fire: 0.001}"
	before := len(c.mistakes)
	if len(n.Pairs) == 0 {
		c.fail(n, mistake.New("a soup's states need their shares", example))
	}
	total := new(big.Rat)
	for _, pair := range n.Pairs {
		if pair.Value.Kind == yamltree.Null {
			c.fail(pair.Key, mistake.New(mistake.Quote(pair.Key.Text)+" has no share", example))
		} else if value, ok := share.read(c, pair.Value); ok {
			shares = append(shares, stateShare{pair.Key, value})
			total.Add(total, value)
		}
	}
	if total.Cmp(big.NewRat(1, 1)) > 0 {
		c.fail(n, mistake.New("these shares add up to more than 1", "make them smaller; 0.6 means six cells in ten"))
	}
	return shares, len(c.mistakes) == before
}

// soupMix is the share of a soup that each state has.
type soupMix = map[uint8]*big.Rat

// mixOf returns nil for a soup in one state, and false after a mistake.
func (c *checker) mixOf(k *partKeys, rule life.Rule) (mix soupMix, ok bool) {
	soup := k.soup.value
	if !soup.states.ok {
		if k.soup.ok && rule.Abilities().Automaton && !k.state.given() {
			return evenMix(rule.States(), soup.density), true
		}
		return nil, true
	}
	mix = soupMix{}
	ok = true
	for _, entry := range soup.states.value {
		states := c.statesOf(rule, entry.state)
		switch {
		case states == nil:
			ok = false
		case mix[states[0]] != nil:
			c.fail(entry.state, givenTwice(entry.state.Text))
		default:
			mix[states[0]] = entry.share
		}
	}
	return mix, ok
}

// evenMix shares a density among all the states but 0. Without one, state 0 is as likely as any other.
func evenMix(states int, density setting[*big.Rat]) soupMix {
	live := big.NewRat(int64(states-1), 1)
	each := bigint.Quotient(density.or(big.NewRat(int64(states-1), int64(states))), live)
	mix := soupMix{}
	for state := 1; state < states; state++ {
		mix[uint8(state)] = each
	}
	return mix
}

const mostDraws = 1000

func (c *checker) drawSoup(k soupKeys, mix soupMix, rule life.Rule) (pattern.Pattern, error) {
	soup := pattern.Soup{
		Width:    k.size.value.X,
		Height:   k.size.value.Y,
		Density:  k.density.value,
		Seed:     k.seed.or(1),
		Symmetry: k.symmetry.value,
	}
	darkness, err := c.soupDarkness(k)
	if err != nil {
		return pattern.Pattern{}, err
	}
	defer c.reportDraws(0, 1)
	for draw := range mostDraws {
		p, err := drawMixed(soup, mix, rule)
		if err == nil && darkness != nil {
			p, err = thinned(p, soup, darkness)
		}
		if err != nil || !k.lasts.ok {
			return p, err
		}
		trial := soupTrial{checker: c, seed: p.Seed(), rule: rule, last: k.lasts.value, draw: draw}
		if ok, err := trial.lasts(); ok || err != nil {
			return p, err
		}
		if k.density.ok && k.density.value.IsInt() && len(mix) <= 1 && darkness == nil {
			break // every draw is the same
		}
		soup = soup.Next()
	}
	err = mistake.Newf("none of %d soups lasts until generation %d", mostDraws, k.lasts.value).
		Try("ask for fewer generations, or change the size or density")
	return pattern.Pattern{}, mistake.At(k.lasts.node.Place, err)
}

func drawMixed(soup pattern.Soup, mix soupMix, rule life.Rule) (pattern.Pattern, error) {
	if rule.Abilities().Continuous {
		return drawValueSoup(soup, leniaOf(rule))
	}
	if mix == nil {
		return soup.Pattern()
	}
	return soup.Mixed(mix)
}
