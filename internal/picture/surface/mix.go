package surface

import (
	"encoding/binary"

	"github.com/lifereel/lifereel/internal/picture/light"
)

// lanes gives each channel of a pixel 16 bits, so that one multiplication blends all four.
const lanes = 0x00ff00ff00ff00ff

// Spread returns a pixel's channels in a form for [Between].
func Spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// Gathered undoes [Spread].
func Gathered(channels uint64) uint32 { return uint32(channels | channels>>24) }

// Between returns spread channels that are so many 256ths of the way from some to others.
func Between(from, to, share uint64) uint64 { return light.Between(from, to, share) }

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
	mix := Gathered(Between(Spread(from), Spread(to), steps))
	if from>>24 != to>>24 {
		share := float32(steps) / 256
		mix = tintOf(from).times(1 - share).plus(tintOf(to).times(share)).pixel()
	}
	binary.LittleEndian.PutUint32(pixel, mix)
}
