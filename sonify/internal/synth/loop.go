package synth

import "math"

// Dissolved plays a recording as a loop of so many samples. For the first samples of fade, what follows its end
// dissolves into its start at equal power.
func (r *Recording) Dissolved(samples, fade int64) Source {
	return &dissolve{start: r.From(0), sequel: r.From(samples), fade: fade}
}

type dissolve struct {
	start, sequel Source
	now, fade     int64
}

func (d *dissolve) Fill(out *Block) error {
	if err := d.start.Fill(out); err != nil || d.now >= d.fade {
		return err
	}
	var sequel Block
	err := d.sequel.Fill(&sequel)
	for i := 0; i < blockSize && d.now < d.fade; i++ {
		rising, falling := math.Sincos(math.Pi / 2 * float64(d.now) / float64(d.fade))
		for side := range out {
			out[side][i] = float32(rising)*out[side][i] + float32(falling)*sequel[side][i]
		}
		d.now++
	}
	return err
}

// Wrapped plays a recording as a loop of so many samples, with those of its tail laid over its start. So it sounds as
// it would once it had been going round for a while.
func (r *Recording) Wrapped(samples, tail int64) Source {
	var turns Sum
	for start := int64(0); start < samples+tail; start += samples {
		turns = append(turns, r.From(start))
	}
	return turns
}

// Sum is some sounds together.
type Sum []Source

// Fill implements [Source].
func (s Sum) Fill(out *Block) error {
	*out = Block{}
	var next Block
	for _, source := range s {
		if err := source.Fill(&next); err != nil {
			return err
		}
		for side := range out {
			for i, sample := range &next[side] {
				out[side][i] += sample
			}
		}
	}
	return nil
}
