package synth

// The controllers that the synthesiser follows. The last two stand for MIDI's own messages.
const (
	Modulation = 1
	Volume     = 7
	Pan        = 10
	Expression = 11
	Resonance  = 71
	Filter     = 74
	Reverb     = 91
	Echo       = 94
	Bend       = 128
	Pressure   = 129
)

// knob is a controller's value, from 0 to 1.
type knob struct {
	now, usual, target float64
	blocks             int // that it will take to reach the target
}

func knobAt(value int) knob { return knob{now: float64(value) / 127, usual: float64(value) / 127} }

func (k *knob) turn(e Event) {
	k.target = float64(e.Value) / 127
	if e.Reset {
		k.target = k.usual
	}
	k.blocks = int((e.Length + blockSize - 1) / blockSize)
	if k.blocks == 0 {
		k.now = k.target
	}
}

// slide moves the knob on by one block, if it is on its way.
func (k *knob) slide() {
	if k.blocks > 0 {
		k.now += (k.target - k.now) / float64(k.blocks)
		k.blocks--
	}
}

// glide follows a value a block at a time, since a jump would click.
type glide struct {
	value   float32
	started bool
}

// toward returns the value at the start of a block, and its change at each sample.
func (g *glide) toward(target float64) (from, step float32) {
	const share = 0.25
	if !g.started {
		*g = glide{float32(target), true}
	}
	from = g.value
	g.value += share*(float32(target)-from) + trace
	return from, (g.value - from) / blockSize
}
