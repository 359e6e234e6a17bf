package scene

import (
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/life"
)

// Canvas is the size of the picture. At most one of its fields is set.
type Canvas struct {
	Size image.Point
	Cell int // pixels to a cell
}

// Camera says which cells the picture shows.
type Camera struct {
	Region life.Rect // empty for an automatic view
}

const (
	maxCanvasSide   = 65535
	maxCanvasPixels = 1 << 27
)

type canvasKeys struct {
	size setting[image.Point]
	cell setting[int]
}

func (k *canvasKeys) fields() []field {
	return []field{
		k.size.field("size", size, "The picture's size in pixels, such as 1920x1080."),
		k.cell.field("cell", between(1, maxCanvasSide), "Pixels to a cell; the picture's size then follows from the view."),
	}
}

type cameraKeys struct {
	region setting[life.Rect]
}

func (k *cameraKeys) fields() []field {
	return []field{
		k.region.field("region", rectangle, "The cells to show, as [x, y, width, height]."),
	}
}

func (c *checker) resolveCanvas(k canvasKeys) Canvas {
	if k.size.given() && k.cell.given() {
		c.conflict(k.cell.node, "canvas.size", "canvas.cell")
	}
	if err := CheckCanvas(bigint.Of(k.size.value.X), bigint.Of(k.size.value.Y)); err != nil {
		c.fail(k.size.node, err)
	}
	return Canvas{Size: k.size.value, Cell: k.cell.value}
}

// CheckCanvas reports whether a picture of the given size in pixels can be drawn.
func CheckCanvas(width, height *big.Int) error {
	if bigint.Above(bigint.Max(width, height), maxCanvasSide) || bigint.Above(bigint.Mul(width, height), maxCanvasPixels) {
		return mistake.Newf("a picture of %vx%v pixels is too large", width, height).
			Try("the limits are %d on a side and %d million in all; choose a smaller canvas", maxCanvasSide, maxCanvasPixels/1_000_000)
	}
	return nil
}
