package synth

import "math"

// channel is the controllers of one MIDI channel. Its gain and cutoff glide to each new value, since a jump would
// click.
type channel struct {
	volume, expression, pan, brightness, reverb knob
	sliding                                     int // blocks until every knob is at rest
	filtered                                    bool
	started                                     bool
	gain, cutoff                                float32
	poles                                       [2][2]float32
	sound                                       Block
}

// knob is a controller's value, from 0 to 1.
type knob struct {
	now, usual, target float64
	blocks             int     // that it will take to reach the target
	moved              float64 // in the latest block
}

func knobAt(value float64) knob { return knob{now: value, usual: value} }

func newChannel(number int) channel {
	c := channel{
		volume:     knobAt(100.0 / 127),
		expression: knobAt(1),
		pan:        knobAt(0.5),
		brightness: knobAt(1),
		reverb:     knobAt(0.3),
	}
	if number == drumChannel {
		c.reverb = knobAt(0.1)
	}
	return c
}

func (c *channel) control(e Event) {
	const (
		volume     = 7
		pan        = 10
		expression = 11
		brightness = 74
		reverb     = 91
	)
	switch e.Number {
	case volume:
		c.volume.turn(e)
	case pan:
		c.pan.turn(e)
	case expression:
		c.expression.turn(e)
	case brightness:
		c.brightness.turn(e)
		c.filtered = !e.Reset
	case reverb:
		c.reverb.turn(e)
	}
	if e.Length > 0 {
		c.sliding = max(c.sliding, blocksIn(e.Length)+1)
	}
}

func blocksIn(samples int64) int { return int((samples + blockSize - 1) / blockSize) }

func (k *knob) turn(e Event) {
	k.target = float64(e.Value) / 127
	if e.Reset {
		k.target = k.usual
	}
	k.blocks = blocksIn(e.Length)
	if k.blocks == 0 {
		k.now = k.target
	}
}

func (c *channel) slide() {
	c.sliding--
	for _, k := range [...]*knob{&c.volume, &c.expression, &c.pan, &c.brightness, &c.reverb} {
		k.moved = 0
		if k.blocks > 0 {
			k.moved = (k.target - k.now) / float64(k.blocks)
			k.now += k.moved
			k.blocks--
		}
	}
}

// sides returns the gains of the left and the right.
func (c *channel) sides() [2]float32 {
	angle := c.pan.now * math.Pi / 2
	return [2]float32{float32(math.Cos(angle)), float32(math.Sin(angle))}
}

// mix filters the channel's sound, adds it to the output and to the room, and empties it.
func (c *channel) mix(out *Block, send *[blockSize]float32) {
	const (
		glide   = 0.002 // the share of the way to a new gain that one sample goes
		darkest = 320   // hertz
		octaves = 5.2   // from the darkest to the brightest
	)
	gain := float32(c.volume.now * c.volume.now * c.expression.now * c.expression.now)
	cutoff := float32(1)
	if c.filtered {
		cutoff = float32(1 - math.Exp(-2*math.Pi*darkest*math.Exp2(octaves*c.brightness.now)/Rate))
	}
	if !c.started {
		c.gain = gain
		c.cutoff = cutoff
		c.started = true
	}
	wet := float32(c.reverb.now - c.reverb.moved)
	wetStep := float32(c.reverb.moved / blockSize)
	nowGain, nowCutoff := c.gain, c.cutoff
	left1, left2 := c.poles[0][0], c.poles[0][1]
	right1, right2 := c.poles[1][0], c.poles[1][1]
	for i := range blockSize {
		nowGain += glide * (gain - nowGain)
		nowCutoff += glide / 4 * (cutoff - nowCutoff)
		keep := 1 - nowCutoff
		left1 = left1*keep + nowCutoff*(c.sound[0][i]+trace)
		right1 = right1*keep + nowCutoff*(c.sound[1][i]+trace)
		left2 = left2*keep + nowCutoff*left1
		right2 = right2*keep + nowCutoff*right1
		out[0][i] += nowGain * left2
		out[1][i] += nowGain * right2
		send[i] += wet * nowGain * (left2 + right2)
		wet += wetStep
	}
	c.gain, c.cutoff = nowGain, nowCutoff
	c.poles = [2][2]float32{{left1, left2}, {right1, right2}}
	c.sound = Block{}
}

// trace keeps filters clear of the tiny numbers that processors are slow with.
const trace = 1e-12
