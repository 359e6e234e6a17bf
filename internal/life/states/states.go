// Package states names the states of a rule as legends, figures and tracks do, where those that share a name
// count as one.
package states

import (
	"math/big"
	"strconv"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
)

// Group is the states that go by one name, in order.
type Group struct {
	Name   string
	States []uint8
}

// Numbered returns one state on its own, under a name such as "state 3".
func Numbered(state uint8) Group {
	return Group{"state " + strconv.Itoa(int(state)), []uint8{state}}
}

// Of returns every state of a rule, in order of each group's first. A state that has no name is [Numbered].
func Of(rule life.Rule) (groups []Group) {
	places := map[string]int{}
	for number := range rule.States() {
		state := uint8(number)
		name, _ := rule.State(state)
		if name == "" {
			name = Numbered(state).Name
		}
		if _, seen := places[name]; !seen {
			places[name] = len(groups)
			groups = append(groups, Group{Name: name})
		}
		group := &groups[places[name]]
		group.States = append(group.States, state)
	}
	return groups
}

// Finder returns a function that finds a rule's group by its exact name. Any state can also be found [Numbered].
func Finder(rule life.Rule) func(name string) (Group, bool) {
	byName := map[string]Group{}
	for state := range rule.States() {
		group := Numbered(uint8(state))
		byName[group.Name] = group
	}
	for _, group := range Of(rule) {
		byName[group.Name] = group
	}
	return func(name string) (Group, bool) {
		group, found := byName[name]
		return group, found
	}
}

// Named reports whether the group has a name other than its number.
func (g Group) Named() bool {
	return g.Name != Numbered(g.States[0]).Name
}

// HasBackground reports whether state 0 is one of the group's. An endless world has no end of such cells.
func (g Group) HasBackground() bool { return g.States[0] == 0 }

// Cells returns those of a snapshot that are in the group and in a region of a world, all put in state 1.
func (g Group) Cells(s life.Snapshot, region life.Rect, world life.World) life.Snapshot {
	s = s.Crop(region)
	cells := life.Snapshot(quadtree.Tree(s).InStates(g.States))
	if !g.HasBackground() {
		return cells
	}
	if bounds, bounded := world.Bounds(); bounded {
		region = region.Intersect(bounds)
	}
	if region.Empty() {
		return cells
	}
	reach := max(region.X.BitLen(), region.Y.BitLen(), region.Width.BitLen(), region.Height.BitLen())
	all := life.Snapshot(quadtree.Full(max(reach+2, quadtree.TileLevel+1))).Crop(region)
	return cells.Add(all.Erase(s))
}

// Populations is how many cells are in each state. That of state 0 is nil in an endless world.
type Populations []*big.Int

// Count returns the populations of a generation of a rule.
func Count(rule life.Rule, s life.Snapshot) Populations {
	counts := quadtree.Tree(s).Populations(rule.States())
	counts[0] = nil
	if world, bounded := rule.World().Bounds(); bounded {
		counts[0] = bigint.Sub(bigint.Mul(world.Width, world.Height), s.Population())
	}
	return counts
}

// Of returns the population of a group, or nil if it has no end. A state that the rule lacks has no cells.
func (p Populations) Of(g Group) *big.Int {
	sum := new(big.Int)
	for _, state := range g.States {
		if int(state) >= len(p) {
			continue
		}
		if p[state] == nil {
			return nil
		}
		sum.Add(sum, p[state])
	}
	return sum
}

// Differing returns the cells whose state is not the same in two snapshots, all put in state 1.
func Differing(a, b life.Snapshot) life.Snapshot {
	return life.Snapshot(quadtree.Tree(a).Differing(quadtree.Tree(b)))
}
