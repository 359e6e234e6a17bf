package surface

import (
	"math"
	"strconv"
)

func thousandths(x float64) float64 { return math.Round(x*1000) / 1000 }

// appendNumber writes x to three decimal places at most. It is several times as quick as
// strconv.AppendFloat, which would take most of the time of a large vector file.
func appendNumber(b []byte, x float64) []byte {
	n := int64(math.Round(x * 1000))
	if n < 0 {
		b = append(b, '-')
		n = -n
	}
	b = strconv.AppendInt(b, n/1000, 10)
	if n%1000 == 0 {
		return b
	}
	b = append(b, '.', '0'+byte(n/100%10), '0'+byte(n/10%10), '0'+byte(n%10))
	for b[len(b)-1] == '0' {
		b = b[:len(b)-1]
	}
	return b
}

// appendPoints writes each coordinate, and a space after it.
func appendPoints(b []byte, points ...Point) []byte {
	for _, p := range points {
		b = append(appendNumber(b, p.X), ' ')
		b = append(appendNumber(b, p.Y), ' ')
	}
	return b
}
