package camera

import (
	"image"
	"math"
	"math/big"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
)

// Lens fits bounds into a picture.
type Lens struct {
	Size      image.Point
	Honeycomb bool
	Fill      bool    // cover the picture, and crop the bounds
	Angle     float64 // degrees by which the picture will be turned
}

// Extent returns the width and height that some bounds take in the picture, in cells' widths.
func (l Lens) Extent(b Bounds) (width, height *big.Rat) {
	width, height = b.size()
	if !l.Honeycomb {
		return width, height
	}
	rowHeight := big.NewRat(13, 15) // √3/2, rounded up
	points := big.NewRat(3, 10)     // the rest of a hexagon's height, rounded up
	lean := bigint.Product(height, big.NewRat(1, 2))
	return bigint.Sum(width, lean), bigint.Sum(bigint.Product(height, rowHeight), points)
}

// Fit returns the pose that centres some bounds, as large as they can be.
func (l Lens) Fit(b Bounds) paint.Pose {
	width, height := l.Extent(b)
	if l.Angle != 0 {
		width, height = turnedSize(width, height, l.Angle)
	}
	across := bigint.Quotient(bigint.Fraction(l.Size.X, 1), width)
	down := bigint.Quotient(bigint.Fraction(l.Size.Y, 1), height)
	scale := bigint.Least(across, down)
	if l.Fill {
		scale = bigint.Most(across, down)
	}
	half := big.NewRat(1, 2)
	return paint.Pose{X: bigint.Along(b[left], b[right], half), Y: bigint.Along(b[top], b[bottom], half), Scale: scale}
}

// turnedSize returns the size of the upright rectangle around one that is turned.
func turnedSize(width, height *big.Rat, degrees float64) (turnedWidth, turnedHeight *big.Rat) {
	// Rounded, the sine is the same on every processor.
	rounded := func(x float64) *big.Rat { return big.NewRat(int64(math.Round(1000*math.Abs(x))), 1000) }
	radians := degrees * math.Pi / 180
	sin, cos := rounded(math.Sin(radians)), rounded(math.Cos(radians))
	turnedWidth = bigint.Sum(bigint.Product(width, cos), bigint.Product(height, sin))
	turnedHeight = bigint.Sum(bigint.Product(width, sin), bigint.Product(height, cos))
	return turnedWidth, turnedHeight
}
