//go:build !amd64

package kernel

import "github.com/lifereel/lifereel/internal/life/quadtree"

func life(dst *quadtree.Tile, in *Around) (union, top, bottom uint64) { return lifePortable(dst, in) }

func evolveLife(*quadtree.Tile, int) bool { return false }

func replace(dst, src *quadtree.Tile) (union, top, bottom uint64) { return replacePortable(dst, src) }

func spread(c *columns, west, middle, east *quadtree.Tile) { spreadPortable(c, west, middle, east) }

func runGates(words []uint64, gates []gate) { runGatesPortable(words, gates) }

func sumColours(s *colourSums, low, high *strip) { sumColoursPortable(s, low, high) }

func inherit(s *colourSums, p *colourPlanes) (union uint64) { return inheritPortable(s, p) }
