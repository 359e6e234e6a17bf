package kernel

import "github.com/lifereel/lifereel/internal/quadtree"

func life(dst *quadtree.Tile, in *Around) (union, top, bottom uint64) { return lifePortable(dst, in) }

func replace(dst, src *quadtree.Tile) (union, top, bottom uint64) { return replacePortable(dst, src) }

func runGates(words []uint64, gates []gate) { runGatesPortable(words, gates) }
