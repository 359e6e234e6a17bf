package sums

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../../internal/vectorcode ./sums -out ../../life/internal/sums/vector_amd64.s

func narrowLoops() loops[uint16] {
	if !cpu.X86.HasAVX2 {
		return portableLoops[uint16]()
	}
	return loops[uint16]{addUp16, add16, test16}
}

func wideLoops() loops[uint32] {
	if !cpu.X86.HasAVX2 {
		return portableLoops[uint32]()
	}
	return loops[uint32]{addUp32, add32, test32}
}

func addUp16(sums []uint16, stride int, words []uint64, wordsPerRow int, bytes *byteSums[uint16])
func addUp32(sums []uint32, stride int, words []uint64, wordsPerRow int, bytes *byteSums[uint32])

func add16(dst, a, b []uint16)
func add32(dst, a, b []uint32)

func test16(
	born, surviving []uint64, sums []uint16, first, stride int, lookups []lookup, birth, survival []interval[uint16],
)

func test32(
	born, surviving []uint64, sums []uint32, first, stride int, lookups []lookup, birth, survival []interval[uint32],
)
