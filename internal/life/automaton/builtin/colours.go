package builtin

import (
	"image/color"

	"github.com/lifereel/lifereel/internal/life/automaton"
)

// state returns a state whose colour is written as 0xRRGGBB.
func state(name string, rgb uint32) automaton.State {
	return automaton.State{Name: name, Color: color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}}
}

// gradient is colours, each 0xRRGGBB, at equal distances.
type gradient []uint32

// at returns the colour that lies step/steps of the way along.
func (g gradient) at(step, steps int) uint32 {
	position := step * (len(g) - 1)
	stop, past := position/steps, uint32(position%steps)
	if past == 0 {
		return g[stop]
	}
	var rgb uint32
	for shift := 0; shift < 24; shift += 8 {
		from, to := g[stop]>>shift&0xff, g[stop+1]>>shift&0xff
		rgb |= (from*(uint32(steps)-past) + to*past) / uint32(steps) << shift
	}
	return rgb
}
