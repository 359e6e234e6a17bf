package lifetest

import (
	"image/color"
	"math"
)

// Linear returns a colour's channels in linear light.
func Linear(c color.Color) (channels [3]float64) {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	for i, level := range []uint8{n.R, n.G, n.B} {
		if v := float64(level) / 255; v <= 0.04045 {
			channels[i] = v / 12.92
		} else {
			channels[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return channels
}

// Transform multiplies a vector by a matrix.
func Transform(m [3][3]float64, v [3]float64) (result [3]float64) {
	for i, row := range m {
		result[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return result
}

var toCones = [3][3]float64{
	{0.4122214708, 0.5363325363, 0.0514459929},
	{0.2119034982, 0.6806995451, 0.1073969566},
	{0.0883024619, 0.2817188376, 0.6299787005},
}

// Distance returns how far apart two colours are in OkLab, from Björn Ottosson's published matrices.
func Distance(a, b color.Color) float64 {
	toLab := [3][3]float64{
		{0.2104542553, 0.7936177850, -0.0040720468},
		{1.9779984951, -2.4285922050, 0.4505937099},
		{0.0259040371, 0.7827717662, -0.8086757660},
	}
	from, to := Transform(toCones, Linear(a)), Transform(toCones, Linear(b))
	for i := range from {
		from[i] = math.Cbrt(from[i]) - math.Cbrt(to[i])
	}
	gap := Transform(toLab, from)
	return math.Hypot(gap[0], math.Hypot(gap[1], gap[2]))
}

// Mix blends two colours in OkLab, from Björn Ottosson's published matrices. OkLab is a linear map
// of the cube roots of the cone responses, so blending those is blending in it.
func Mix(a, b color.Color, t float64) color.NRGBA {
	toRGB := [3][3]float64{
		{4.0767416621, -3.3077115913, 0.2309699292},
		{-1.2684380046, 2.6097574011, -0.3413193965},
		{-0.0041960863, -0.7034186147, 1.7076147010},
	}
	from, to := Transform(toCones, Linear(a)), Transform(toCones, Linear(b))
	for i := range from {
		from[i] = math.Pow((1-t)*math.Cbrt(from[i])+t*math.Cbrt(to[i]), 3)
	}
	var levels [3]uint8
	for i, v := range Transform(toRGB, from) {
		v = min(max(v, 0), 1)
		if v <= 0.0031308 {
			levels[i] = uint8(math.Round(255 * 12.92 * v))
		} else {
			levels[i] = uint8(math.Round(255 * (1.055*math.Pow(v, 1/2.4) - 0.055)))
		}
	}
	return color.NRGBA{R: levels[0], G: levels[1], B: levels[2], A: 255}
}

// Along returns the colour at a position from 0 to 1 along evenly spaced stops.
func Along(stops []color.NRGBA, position float64) color.NRGBA {
	along := position * float64(len(stops)-1)
	return Mix(stops[int(along)], stops[min(int(along)+1, len(stops)-1)], along-math.Floor(along))
}

// Apart returns the largest difference between two colours in any 8-bit channel.
func Apart(a, b color.Color) int {
	p, q := color.NRGBAModel.Convert(a).(color.NRGBA), color.NRGBAModel.Convert(b).(color.NRGBA)
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(p.R, q.R), gap(p.G, q.G), gap(p.B, q.B), gap(p.A, q.A))
}
