// Package splitmix is the SplitMix64 generator of Steele, Lea and Flood. Saved scenes depend on its
// exact outputs, which the standard library's generators do not promise to keep.
package splitmix

// Stream is the generator's state. Any value is a good seed.
type Stream uint64

// Skip returns the stream as it will be after so many outputs.
func (s Stream) Skip(outputs uint64) Stream { return s + Stream(outputs*0x9e3779b97f4a7c15) }

// Next returns the next output.
func (s *Stream) Next() uint64 {
	*s = s.Skip(1)
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
