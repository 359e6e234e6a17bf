package scene

import (
	"cmp"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/units"
)

// Canvas is the size of the picture. At most one of Size and Cell is set.
type Canvas struct {
	Size image.Point // pixels, bleed included
	Cell int         // pixels to a cell
	// Millimetres is the size of a canvas that was given as paper, bleed included.
	Millimetres surface.Point
	DPI         float64 // 0 if the scene states no real size
	// Bleed lies outside the size that was given, and Margin inside it. Both are in pixels.
	Bleed, Margin    int
	BleedMillimetres float64
	Place            mistake.Place // to blame for a size that follows from the view
	dpi              *big.Rat
}

// OnPaper reports whether the size was given in real units.
func (c Canvas) OnPaper() bool { return c.Millimetres != surface.Point{} }

// Pixels returns a length on the canvas in pixels.
func (c Canvas) Pixels(l units.Length) float64 { return bigint.Float(l.Pixels(c.dpi)) }

const (
	maxCanvasSide = 65535
	paperDPI      = 300
	screenDPI     = 96
)

type canvasKeys struct {
	size          setting[[2]units.Length]
	cell, dpi     setting[int]
	bleed, margin setting[units.Length]
}

func (k *canvasKeys) table() []key {
	return []key{
		k.size.key("size", scalar(units.ParseCanvas),
			"Pixels, such as 1920x1080 or 1080p; or paper, such as A4, A3 landscape or 50x70cm."),
		k.cell.key("cell", between(1, maxCanvasSide),
			"Pixels to a cell; the picture's size then follows from the view."),
		k.dpi.key("dpi", between(1, 10_000), "Pixels to an inch."),
		k.bleed.key("bleed", length, "Extra picture on every side, for the print shop to trim off, such as 3mm."),
		k.margin.key("margin", length, "Empty space on every side, inside the size."),
	}
}

func (c *checker) resolveCanvas(k canvasKeys) Canvas {
	if k.size.given() && k.cell.given() {
		c.conflict(k.cell.node, "canvas.size", "canvas.cell")
	}
	dpi := screenDPI
	if k.onPaper() {
		dpi = paperDPI
		c.checkUnit(k.bleed)
		c.checkUnit(k.margin)
	}
	canvas := Canvas{Cell: k.cell.value, dpi: bigint.Fraction(k.dpi.or(dpi), 1)}
	if k.onPaper() || k.dpi.ok {
		canvas.DPI = bigint.Float(canvas.dpi)
	}
	canvas.Bleed = canvas.wholePixels(k.bleed.value)
	canvas.Margin = canvas.wholePixels(k.margin.value)
	canvas.BleedMillimetres = bigint.Float(k.bleed.value.Millimetres(canvas.dpi))
	if k.size.ok {
		c.resolveSize(&canvas, k)
	}
	return canvas
}

func (k *canvasKeys) onPaper() bool { return k.size.value[0].Real() }

// wholePixels rounds a length, to no more than the longest side of a canvas.
func (c Canvas) wholePixels(l units.Length) int {
	return int(bigint.Min(bigint.Round(l.Pixels(c.dpi)), bigint.Of(maxCanvasSide)).Int64())
}

// resolveSize gives a canvas the size that was written, with the bleed on every side.
func (c *checker) resolveSize(canvas *Canvas, k canvasKeys) {
	var pixels [2]*big.Int
	var millimetres [2]float64
	bothBleeds := bigint.Scaled(k.bleed.value.Pixels(canvas.dpi), 2)
	for i, side := range k.size.value {
		pixels[i] = bigint.Round(bigint.Sum(side.Pixels(canvas.dpi), bothBleeds))
		millimetres[i] = bigint.Float(side.Millimetres(canvas.dpi)) + 2*canvas.BleedMillimetres
	}
	if err := CheckCanvas(pixels[0], pixels[1]); err != nil {
		c.fail(k.size.node, err)
		return
	}
	canvas.Size = image.Pt(int(pixels[0].Int64()), int(pixels[1].Int64()))
	if k.onPaper() {
		canvas.Millimetres = surface.Pt(millimetres[0], millimetres[1])
	}
	if min(canvas.Size.X, canvas.Size.Y) <= 2*(canvas.Bleed+canvas.Margin) {
		c.fail(cmp.Or(k.margin.node, k.size.node), mistake.New("no room is left for the picture",
			"use a smaller margin, or a larger size or dpi"))
	}
}

// checkUnit refuses a length on paper that could mean pixels or millimetres.
func (c *checker) checkUnit(l setting[units.Length]) {
	if l.value.Bare() {
		c.fail(l.node, mistake.New("on paper, a length needs its unit",
			"write "+l.node.Text+"mm, or use cm, in, pt or px"))
	}
}

// CheckCanvas reports whether a picture of the given size in pixels can be drawn.
func CheckCanvas(width, height *big.Int) error {
	if bigint.Above(bigint.Max(width, height), maxCanvasSide) {
		return mistake.Newf("a picture of %vx%v pixels is too large", width, height).
			Try("the limit is %d on a side; choose a smaller canvas or dpi", maxCanvasSide)
	}
	return nil
}
