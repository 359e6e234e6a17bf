package light

import "golang.org/x/sys/cpu"

//go:generate go run -C ../../vectorcode ./light -out ../picture/light/vector_amd64.s

var hasVectors = cpu.X86.HasAVX2

//go:noescape
func addSpansAVX2(row []Color, spans []Span, left int, c Color)

//go:noescape
func addSharesAVX2(rows []Color, stride int, shares []float32, width int, c Color)

//go:noescape
func followAVX2(points, leaders []Color, stride int, take, keep float32)

//go:noescape
func flattenAVX2(pixels []uint8, row []Color, linear *[256]float32, encoded *encodedSteps)

//go:noescape
func mixBytesAVX2(out, from, to []uint8, share int)

//go:noescape
func stampAVX2(
	pixels []uint8, stride int, shares []float32, width int, c Color, solid uint32,
	linear *[256]float32, encoded *encodedSteps,
)

//go:noescape
func widenAVX2(pixels []uint8, points, places []uint32)

//go:noescape
func haloAVX2(
	pixels []uint32, near, wide []Color, strength float32, background Color, unlit uint32, encoded *encodedSteps,
)
