package synth

// room is a reverberation after Schroeder: echoes side by side, and then smeared.
type room struct {
	combs     [2][4]delay
	allpasses [2][2]delay
}

type delay struct {
	samples []float32
	at      int
	damped  float32
}

func newRoom() (r room) {
	for side := range r.combs {
		for i, length := range [4]int{1201, 1381, 1531, 1693} {
			r.combs[side][i].samples = make([]float32, length+31*side)
		}
		for i, length := range [2]int{523, 211} {
			r.allpasses[side][i].samples = make([]float32, length+13*side)
		}
	}
	return r
}

// swap puts a sample where the oldest is, and moves on.
func (d *delay) swap(sample float32) {
	next := d.at + 1
	d.samples[d.at] = sample
	d.at = next
	if next == len(d.samples) {
		d.at = 0
	}
}

func (r *room) add(out *Block, send *[blockSize]float32) {
	const (
		wet      = 0.09
		feedback = 0.83
		damping  = 0.55
	)
	for side := range out {
		for i, dry := range send {
			var sum float32
			for j := range r.combs[side] {
				d := &r.combs[side][j]
				sum += d.samples[d.at]
				d.damped += damping * (d.samples[d.at] - d.damped)
				d.swap(dry + feedback*d.damped + trace)
			}
			for j := range r.allpasses[side] {
				d := &r.allpasses[side][j]
				old := d.samples[d.at]
				d.swap(sum + old/2)
				sum = old - (sum+old/2)/2
			}
			out[side][i] += wet * sum
		}
	}
}
