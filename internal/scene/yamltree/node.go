// Package yamltree reads YAML into a plain tree of text in which every node knows where it was
// written. Aliases and merge keys are resolved, and no value is interpreted.
package yamltree

import (
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
)

// Kind is the shape of a Node.
type Kind int

// The kinds of node.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is one value. It never changes, and an alias shares it with its anchor.
type Node struct {
	Kind  Kind
	Place mistake.Place
	Text  string  // of a Scalar
	Block bool    // the Scalar was written on the lines below, after "|"
	Items []*Node // of a List
	Pairs []Pair  // of a Map, in file order
}

// Pair is one entry of a map.
type Pair struct {
	Name  string // the key's Canonical spelling
	Key   *Node
	Value *Node
}

var britishSpellings = strings.NewReplacer("colour", "color", "centre", "center", "neighbour", "neighbor")

// Canonical returns a key or keyword in lower case and American spelling.
func Canonical(key string) string { return britishSpellings.Replace(strings.ToLower(key)) }

var americanSpellings = strings.NewReplacer("color", "colour", "center", "centre", "neighbor", "neighbour")

// Spellings returns a canonical key or keyword, and its British spelling if it has one.
func Spellings(key string) []string {
	return slices.Compact([]string{key, americanSpellings.Replace(key)})
}

// Text returns a scalar that was not read from YAML.
func Text(text string, place mistake.Place) *Node {
	return &Node{Kind: Scalar, Text: text, Place: place}
}

// Get returns the value of a key, or nil if there is none or n is not a map.
func (n *Node) Get(name string) *Node {
	if i := n.find(name); i >= 0 {
		return n.Pairs[i].Value
	}
	return nil
}

func (n *Node) find(name string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.Pairs, func(p Pair) bool { return p.Name == name })
}

// With returns a copy of a map in which a key has the given value, or is left out if value is nil.
// Anything that is not a map counts as an empty one.
func (n *Node) With(key, value *Node) *Node {
	result := &Node{Kind: Map, Place: key.Place}
	if n != nil && n.Kind == Map {
		result.Place = n.Place
		result.Pairs = slices.Clone(n.Pairs)
	}
	name := Canonical(key.Text)
	switch i := result.find(name); {
	case i >= 0 && value == nil:
		result.Pairs = slices.Delete(result.Pairs, i, i+1)
	case i >= 0:
		result.Pairs[i].Value = value
	case value != nil:
		result.Pairs = append(result.Pairs, Pair{name, key, value})
	}
	return result
}
