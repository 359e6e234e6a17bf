package synth

// delay is a ring of past samples.
type delay struct {
	samples []float32
	at      int
}

func newDelay(seconds, rate float64) delay {
	return delay{samples: make([]float32, max(int(seconds*rate), blockSize))}
}

// oldest returns the block that has waited longest.
func (d *delay) oldest(into *[blockSize]float32) {
	read := copy(into[:], d.samples[d.at:])
	copy(into[read:], d.samples)
}

// replace puts a block in place of the oldest, and moves on.
func (d *delay) replace(block *[blockSize]float32) {
	written := copy(d.samples[d.at:], block[:])
	copy(d.samples, block[written:])
	d.at = (d.at + blockSize) % len(d.samples)
}
