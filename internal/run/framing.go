package run

import (
	"context"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/bigint"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/render"
)

var (
	// A scene with no canvas gets the largest picture within defaultCanvas whose cells are a whole
	// number of pixels, and at most largestDefaultCell.
	defaultCanvas      = image.Pt(1280, 720)
	largestDefaultCell = bigint.Of(48)
	// An automatic view rounds down to whole pixels a cell if that keeps this much of its size.
	worthRounding = big.NewRat(85, 100)
)

func (p *Plan) planView(ctx context.Context) error {
	region, automatic := p.Scene.Camera.Region, p.Scene.Camera.Region.Empty()
	_, bounded := p.Scene.Rule.World().Bounds()
	if automatic {
		var err error
		if region, err = p.stage(ctx); err != nil {
			return err
		}
		if !bounded {
			padding := bigint.Max(bigint.Div(bigint.Max(region.Width, region.Height), bigint.Of(16)), bigint.Of(2))
			region = grown(region, padding, padding)
		}
	}
	size, scale, err := fit(p.Scene.Canvas, region, automatic)
	if err != nil {
		return p.Scene.Blame(err, "canvas.cell", "canvas")
	}
	if automatic && !bounded {
		region = covering(size, region, scale)
	}
	p.View = render.NewView(size, region, scale)
	return p.planPeaks(ctx)
}

// fit returns the size of the picture and the pixels to a cell.
func fit(canvas scene.Canvas, region life.Rect, automatic bool) (image.Point, *big.Rat, error) {
	if canvas.Size != (image.Point{}) {
		scale := render.FitScale(canvas.Size, region)
		if whole := bigint.Rat(bigint.Floor(scale)); automatic && whole.Cmp(bigint.Product(scale, worthRounding)) >= 0 {
			scale = whole
		}
		return canvas.Size, scale, nil
	}
	scale := big.NewRat(int64(canvas.Cell), 1)
	if canvas.Cell == 0 {
		scale = render.FitScale(defaultCanvas, region)
		if whole := bigint.Floor(scale); whole.Sign() > 0 {
			scale = bigint.Rat(bigint.Min(whole, largestDefaultCell))
		}
	}
	pixels := func(cells *big.Int) *big.Int { return bigint.Ceil(bigint.Product(bigint.Rat(cells), scale)) }
	width, height := pixels(region.Width), pixels(region.Height)
	return image.Pt(int(width.Int64()), int(height.Int64())), scale, scene.CheckCanvas(width, height)
}

// grown returns r with more cells on every side.
func grown(r life.Rect, across, down *big.Int) life.Rect {
	return life.Rect{
		X: bigint.Sub(r.X, across), Width: bigint.Add(r.Width, bigint.Shl(across, 1)),
		Y: bigint.Sub(r.Y, down), Height: bigint.Add(r.Height, bigint.Shl(down, 1)),
	}
}

// covering grows a centred region until it fills the canvas.
func covering(canvas image.Point, r life.Rect, scale *big.Rat) life.Rect {
	more := func(pixels int, cells *big.Int) *big.Int {
		needed := bigint.Ceil(bigint.Quotient(big.NewRat(int64(pixels), 1), scale))
		return bigint.Max(bigint.Shr(bigint.Plus(bigint.Sub(needed, cells), 1), 1), new(big.Int))
	}
	return grown(r, more(canvas.X, r.Width), more(canvas.Y, r.Height))
}
