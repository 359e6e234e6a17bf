package light

// Share returns how far a pixel lies on the way from one to another, from 0 to 1, by their sRGB values. Where
// the two are too alike to tell, it returns a guess. Opacity is ignored.
func Share(from, to, mix uint32, guess float32) float32 {
	const doubt = 64 // the squared distance between two colours that tells as much as the guess
	r, g, b := apart(from, to, 0), apart(from, to, 8), apart(from, to, 16)
	along := r*apart(from, mix, 0) + g*apart(from, mix, 8) + b*apart(from, mix, 16)
	whole := r*r + g*g + b*b
	along = min(max(along, 0), whole)
	return (float32(along) + doubt*guess) / float32(whole+doubt)
}

func apart(from, to uint32, shift uint) int32 { return int32(to>>shift&0xff) - int32(from>>shift&0xff) }

// OfOpaque returns the light of a pixel, whatever its opacity.
func OfOpaque(pixel uint32) Color {
	return Color{linear[uint8(pixel)], linear[uint8(pixel>>8)], linear[uint8(pixel>>16)], 1}
}
