package encode

const adlerBase = 65521

// adler is an Adler-32 checksum. That of no bytes has an a of 1.
type adler struct{ a, b uint64 }

// addRun adds one value so many times. The checksum must be reduced after each row.
func (s *adler) addRun(value uint8, length int) {
	v, n := uint64(value), uint64(length)
	s.b += n*s.a + v*(n*(n+1)/2)
	s.a += n * v
}

// addBytes leaves the checksum reduced.
func (s *adler) addBytes(data []byte) {
	const vectorBytes, mostAtOnce = 32, 4096 // which keeps the vectors' sums within 32 bits
	for hasVectors && len(data) >= vectorBytes {
		length := min(len(data), mostAtOnce) &^ (vectorBytes - 1)
		sum, weighted := adlerAVX2(data[:length])
		s.b += uint64(length)*s.a + uint64(weighted)
		s.a += uint64(sum)
		data = data[length:]
	}
	a, b := s.a, s.b
	for _, value := range data {
		a += uint64(value)
		b += a
	}
	s.a, s.b = a, b
	s.reduce()
}

func (s *adler) reduce() { s.a, s.b = s.a%adlerBase, s.b%adlerBase }

func (s *adler) value() uint32 { return uint32(s.b<<16 | s.a) }
