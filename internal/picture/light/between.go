package light

// lanes gives each of four bytes 16 bits of a word, so that one multiplication blends them all.
const lanes = 0x00ff00ff00ff00ff

// Between returns bytes that are so many 256ths of the way from some to others. It takes the even bytes of a word,
// and the odd ones must be 0. They mix as they are, and not as light.
func Between(from, to, share uint64) uint64 {
	const half = 0x0080008000800080
	return (from<<8 + half + (to-from)*share) >> 8 & lanes
}

// PairBetween is [Between] for all eight bytes, which are two pixels.
func PairBetween(from, to, share uint64) uint64 {
	return Between(from&lanes, to&lanes, share) | Between(from>>8&lanes, to>>8&lanes, share)<<8
}
