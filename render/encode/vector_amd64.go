package encode

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../internal/vectorcode ./encode -out ../../render/encode/vector_amd64.s

var hasVectors = cpu.X86.HasAVX2

// convertAVX2 converts two rows of pixels. The length of blue is a multiple of 8, and not 0.
//
//go:noescape
func convertAVX2(blue, red, upperLuma, lowerLuma, upper, lower []byte)
