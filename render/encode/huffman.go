package encode

import (
	"cmp"
	"math/bits"
	"slices"
)

const maxCodeLength = 15

// code is a Huffman code, with its bits in the order that they are written.
type code struct{ bits, length uint32 }

// huffman fills codes with the canonical deflate codes for symbols of the given counts, at least
// two of which are above 0.
func huffman(codes []code, counts []int) {
	clear(codes)
	// Flattening the counts shortens the longest code. It is rarely needed, and costs little.
	flatten := 0
	for !assignLengths(codes, counts, flatten) {
		flatten++
	}
	var next [maxCodeLength + 2]uint32
	for _, c := range codes {
		next[c.length+1]++
	}
	next[1] = 0
	for length := 2; length <= maxCodeLength; length++ {
		next[length] = (next[length] + next[length-1]) << 1
	}
	for i, c := range codes {
		if c.length > 0 {
			codes[i].bits = bits.Reverse32(next[c.length]) >> (32 - c.length)
			next[c.length]++
		}
	}
}

// assignLengths reports whether every code came out short enough for deflate.
func assignLengths(codes []code, counts []int, flatten int) bool {
	type node struct{ weight, symbol, parent, depth int }
	nodes := make([]node, 0, 128)
	for symbol, count := range counts {
		if count > 0 {
			nodes = append(nodes, node{weight: max(count>>flatten, 1), symbol: symbol})
		}
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Or(a.weight-b.weight, a.symbol-b.symbol) })
	// Joined nodes are made in order of weight, so the lightest is at the head of one of two queues.
	leaves := len(nodes)
	nextLeaf, nextJoined := 0, leaves
	for range leaves - 1 {
		weight := 0
		for range 2 {
			lightest := &nextJoined
			if nextLeaf < leaves && (nextJoined == len(nodes) || nodes[nextLeaf].weight <= nodes[nextJoined].weight) {
				lightest = &nextLeaf
			}
			nodes[*lightest].parent = len(nodes)
			weight += nodes[*lightest].weight
			*lightest++
		}
		nodes = append(nodes, node{weight: weight})
	}
	for i := len(nodes) - 2; i >= 0; i-- {
		nodes[i].depth = nodes[nodes[i].parent].depth + 1
		if nodes[i].depth > maxCodeLength {
			return false
		}
	}
	for _, leaf := range nodes[:leaves] {
		codes[leaf.symbol].length = uint32(leaf.depth)
	}
	return true
}
