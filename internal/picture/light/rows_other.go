//go:build !amd64

package light

// hasVectors is false, so the functions below are never called.
const hasVectors = false

func addSpansAVX2([]Color, []Span, int, Color)                   {}
func followAVX2([]Color, []Color, int, float32, float32)         {}
func flattenAVX2([]uint8, []Color, *[256]float32, *encodedSteps) {}
func mixBytesAVX2([]uint8, []uint8, []uint8, int)                {}
