package synth

import "math"

// room is a reverberation: eight delays, each of which feeds all the others, and loses its treble first.
type room struct {
	lines   [roomLines]delay
	losses  [roomLines]float32
	damped  [roomLines]float32
	damping float32
	// The sound comes in late, and without its bass, which keeps notes clear.
	early        delay
	bass, rumble float32
}

const roomLines = 8

func newRoom(rate float64) (r room) {
	const lasts = 2.1 // seconds, to fall by 60 dB
	for i, seconds := range [roomLines]float64{0.0233, 0.0293, 0.0371, 0.0437, 0.0531, 0.0613, 0.0719, 0.0839} {
		r.lines[i] = newDelay(seconds, rate)
		r.losses[i] = float32(math.Pow(1e-3, seconds/lasts) / math.Sqrt(roomLines))
	}
	r.damping = pole(8000, rate)
	r.early = newDelay(0.012, rate)
	r.rumble = pole(160, rate)
	return r
}

func (r *room) add(out *Block, sent *[blockSize]float32) {
	const wet = 0.2
	var dry [blockSize]float32
	r.early.oldest(&dry)
	r.early.replace(sent)
	for i, sample := range &dry {
		r.bass += r.rumble * (sample + trace - r.bass)
		dry[i] -= r.bass
	}
	var lines [roomLines][blockSize]float32
	for n := range lines {
		r.lines[n].oldest(&lines[n])
		damped, heard := r.damped[n], &out[n%2]
		for i, sample := range &lines[n] {
			heard[i] += wet * sample
			damped += r.damping * (sample + trace - damped)
			lines[n][i] = r.losses[n] * damped
		}
		r.damped[n] = damped
	}
	scatter(&lines)
	for n := range lines {
		sign := float32(1 - n&2)
		for i, sample := range &dry {
			lines[n][i] += sign * sample
		}
		r.lines[n].replace(&lines[n])
	}
}

// scatter mixes each line into every other, by Hadamard's matrix.
func scatter(lines *[roomLines][blockSize]float32) {
	for gap := 1; gap < roomLines; gap *= 2 {
		for n := range lines {
			if n&gap != 0 {
				continue
			}
			a, b := &lines[n], &lines[n+gap]
			for i := range blockSize {
				a[i], b[i] = a[i]+b[i], a[i]-b[i]
			}
		}
	}
}
