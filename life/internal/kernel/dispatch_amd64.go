package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/lifereel/lifereel/internal/life/quadtree"
)

//go:generate go run -C ../../../internal/vectorcode ./kernel -out ../../life/internal/kernel/vector_amd64.s

func life(dst *quadtree.Tile, in *Around) (union, top, bottom uint64) {
	if !cpu.X86.HasAVX2 {
		return lifePortable(dst, in)
	}
	top, bottom = dst[0], dst[last]
	above0, above1 := addAcross(in[0][0][last], in[1][0][last], in[2][0][last])
	below0, below1 := addAcross(in[6][0][0], in[7][0][0], in[8][0][0])
	if cpu.X86.HasAVX512F {
		union = lifeAVX512(dst, &in[3][0], &in[Self][0], &in[5][0], above0, above1, below0, below1)
	} else {
		union = lifeAVX2(dst, &in[3][0], &in[Self][0], &in[5][0], above0, above1, below0, below1)
	}
	return union, top ^ dst[0], bottom ^ dst[last]
}

// evolveLife does what Stepper.Evolve does, if it has a faster way.
func evolveLife(t *quadtree.Tile, generations int) bool {
	switch {
	case !cpu.X86.HasAVX2 || generations == 0:
	case cpu.X86.HasAVX512F:
		evolveLifeAVX512(t, generations)
	default:
		evolveLifeAVX2(t, generations)
	}
	return cpu.X86.HasAVX2
}

func replace(dst, src *quadtree.Tile) (union, top, bottom uint64) {
	if !cpu.X86.HasAVX2 {
		return replacePortable(dst, src)
	}
	top, bottom = dst[0]^src[0], dst[last]^src[last]
	return replaceAVX2(dst, src), top, bottom
}

func spread(c *columns, west, middle, east *quadtree.Tile) {
	if !cpu.X86.HasAVX2 {
		spreadPortable(c, west, middle, east)
		return
	}
	spreadAVX2(&c[firstRow], &c[firstRow+columnWords], &c[firstRow+2*columnWords], west, middle, east)
}

func runGates(words []uint64, gates []gate) {
	if !cpu.X86.HasAVX2 || len(gates) == 0 {
		runGatesPortable(words, gates)
		return
	}
	runGatesAVX2(&words[0], &gates[0], len(gates))
}

func sumColours(s *colourSums, low, high *strip) {
	if !cpu.X86.HasAVX2 {
		sumColoursPortable(s, low, high)
		return
	}
	sumColoursAVX2(s, low, high)
}

func inherit(s *colourSums, p *colourPlanes) (union uint64) {
	if !cpu.X86.HasAVX2 {
		return inheritPortable(s, p)
	}
	return inheritAVX2(s, p)
}

//go:noescape
func sumColoursAVX2(sums *colourSums, low, high *strip)

//go:noescape
func inheritAVX2(sums *colourSums, planes *colourPlanes) uint64

//go:noescape
func lifeAVX2(dst, west, middle, east *quadtree.Tile, above0, above1, below0, below1 uint64) uint64

//go:noescape
func evolveLifeAVX2(t *quadtree.Tile, generations int)

//go:noescape
func lifeAVX512(dst, west, middle, east *quadtree.Tile, above0, above1, below0, below1 uint64) uint64

//go:noescape
func evolveLifeAVX512(t *quadtree.Tile, generations int)

//go:noescape
func replaceAVX2(dst, src *quadtree.Tile) uint64

//go:noescape
func spreadAVX2(left, centre, right *uint64, west, middle, east *quadtree.Tile)

//go:noescape
func runGatesAVX2(words *uint64, gates *gate, count int)
