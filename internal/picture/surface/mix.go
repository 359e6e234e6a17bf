package surface

import (
	"encoding/binary"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// Dissolve moves the pixels of an image.NRGBA a share of the way to others. It mixes sRGB values, which looks
// even, and weighs each colour by its opacity.
func Dissolve(pixels, toward []uint8, share float64) {
	const opaquePair = 0xff000000ff000000
	steps := uint64(Round(256 * share))
	for ; len(pixels) >= 8 && len(toward) >= 8; pixels, toward = pixels[8:], toward[8:] {
		from, to := binary.LittleEndian.Uint64(pixels), binary.LittleEndian.Uint64(toward)
		switch {
		case from == to:
		case from&to&opaquePair == opaquePair:
			binary.LittleEndian.PutUint64(pixels, light.PairBetween(from, to, steps))
		default:
			dissolvePixel(pixels, toward, steps)
			dissolvePixel(pixels[4:], toward[4:], steps)
		}
	}
	if len(pixels) > 0 {
		dissolvePixel(pixels, toward, steps)
	}
}

func dissolvePixel(pixel, toward []uint8, steps uint64) {
	from, to := binary.LittleEndian.Uint32(pixel), binary.LittleEndian.Uint32(toward)
	mix := uint32(light.PairBetween(uint64(from), uint64(to), steps))
	if from>>24 != to>>24 {
		share := float32(steps) / 256
		mix = tintOf(from).times(1 - share).plus(tintOf(to).times(share)).pixel()
	}
	binary.LittleEndian.PutUint32(pixel, mix)
}
