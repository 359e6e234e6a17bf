package encode

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../internal/vectorcode ./encode -out ../../render/encode/vector_amd64.s

var hasVectors = cpu.X86.HasAVX2

// convertAVX2 converts two rows of pixels. The length of blue is a multiple of 8, and not 0.
//
//go:noescape
func convertAVX2(blue, red, upperLuma, lowerLuma, upper, lower []byte)

// adlerAVX2 returns the sum of some bytes, and their sum when each is counted as often as there are bytes from it to
// the end. Their number is a multiple of 32, from 32 to 4096.
//
//go:noescape
func adlerAVX2(data []byte) (sum, weighted uint32)

// dropAlphaAVX2 writes three bytes of every four, and then 8 of no meaning. The length of row is a multiple of 32, and
// not 0.
//
//go:noescape
func dropAlphaAVX2(dst, row []byte)
