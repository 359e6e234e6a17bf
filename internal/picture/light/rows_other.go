//go:build !amd64

package light

// hasVectors is false, so the functions below are never called.
const hasVectors = false

func addSpansAVX2([]Color, []Span, int, Color)                   {}
func addSharesAVX2([]Color, int, []float32, int, Color)          {}
func followAVX2([]Color, []Color, int, float32, float32)         {}
func flattenAVX2([]uint8, []Color, *[256]float32, *encodedSteps) {}
func mixBytesAVX2([]uint8, []uint8, []uint8, int)                {}
func widenAVX2([]uint8, []uint32, []uint32)                      {}

func stampAVX2([]uint8, int, []float32, int, Color, uint32, *[256]float32, *encodedSteps) {}
func haloAVX2([]uint32, []Color, []Color, float32, Color, uint32, *encodedSteps)          {}
