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

// LeastShare returns about the least opacity at which any colour, laid over one pixel in sRGB, gives another.
// A channel that has little room to change is taken to have more, or a few levels of it would decide everything.
func LeastShare(under, result uint32) (share float32) {
	const leastRoom = 64
	for shift := uint(0); shift < 24; shift += 8 {
		change, room := apart(under, result, shift), int32(0xff-under>>shift&0xff)
		if change < 0 {
			change, room = -change, 0xff-room
		}
		share = max(share, float32(change)/float32(max(room, leastRoom)))
	}
	return share
}
