package synth

// echo repeats a sound every three quarters of a beat, from side to side.
type echo struct {
	lines           [2]delay
	damped, damping float32
}

func newEcho(rate, beat float64) echo {
	const longest = 1.5 // seconds
	seconds := 0.75 * beat
	for seconds > longest {
		seconds /= 2
	}
	return echo{lines: [2]delay{newDelay(seconds, rate), newDelay(seconds, rate)}, damping: pole(4500, rate)}
}

func (e *echo) add(out *Block, sent *sends) {
	const feedback, wet, reverberant = 0.55, 0.7, 0.2
	var left, right [blockSize]float32
	e.lines[0].oldest(&left)
	e.lines[1].oldest(&right)
	for i := range blockSize {
		out[0][i] += wet * left[i]
		out[1][i] += wet * right[i]
		sent.room[i] += reverberant * (left[i] + right[i])
		e.damped += e.damping * (sent.echo[i] + feedback*right[i] + trace - e.damped)
		left[i], right[i] = e.damped, feedback*left[i]
	}
	e.lines[0].replace(&left)
	e.lines[1].replace(&right)
}
