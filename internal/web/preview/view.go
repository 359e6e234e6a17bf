package preview

import (
	"fmt"
	"image"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

const (
	mostZoom      = 1000 // in one action
	narrowestView = 3    // in cells
)

// The overrides of the view come in this order. Those of the canvas may be absent.
const (
	clearCameraOverride = iota
	setCameraOverride
	canvasOverrides
)

// hasStillView reports whether the page has put the camera at one place.
func (e edits) hasStillView() bool {
	return e[viewSetting] != nil && strings.Contains(e[viewSetting][setCameraOverride], "keys")
}

// stillView returns the overrides that keep the camera where it is in a frame.
func (rev *revision) stillView(frame int) ([]string, error) {
	return rev.movedView(action{Frame: frame, Points: make([][2]float64, 2), Zoom: 1})
}

// movedView returns a still camera in which what was at one place is at another, and larger by a factor.
func (rev *revision) movedView(a action) ([]string, error) {
	if len(a.Points) != 2 || a.Zoom < 1.0/mostZoom || a.Zoom > mostZoom || !a.isNearPicture() {
		return nil, mistake.New("the view cannot move that far at once", "move it in smaller steps")
	}
	view, pose, isOnlyView := rev.Camera(a.Frame)
	centre := surface.BoxOf(view.Box).Centre()
	from := a.point(0).Minus(centre)
	to := a.point(1).Minus(centre)
	if !isOnlyView { // each view zooms about its own middle
		to = to.Minus(from)
		from = surface.Point{}
	}
	dx, dy := view.Offset(from.Minus(to.Times(1 / a.Zoom)))
	x, y := bigint.Sum(pose.X, dx), bigint.Sum(pose.Y, dy)
	scale := bigint.Product(pose.Scale, new(big.Rat).SetFloat64(a.Zoom))
	width := bigint.Quotient(bigint.Fraction(view.Box.Dx(), 1), scale)
	width = bigint.Most(width, big.NewRat(narrowestView, 1))

	key := fmt.Sprintf("generation: 0, center: [%s, %s], width: %s", shortText(x), shortText(y), shortText(width))
	if pose.Angle != 0 {
		key += fmt.Sprintf(", rotate: %.3f", pose.Angle)
	}
	overrides := []string{clearCameraOverride: "camera=null", setCameraOverride: "camera={keys: [{" + key + "}]}"}
	return append(overrides, rev.fixedCanvas()...), nil
}

// fixedCanvas returns the overrides, if any are needed, that keep the picture's size when the camera changes.
func (rev *revision) fixedCanvas() []string {
	canvas := rev.piece().Canvas
	if canvas.Size == (image.Point{}) {
		size := rev.Book.Size
		return []string{fmt.Sprintf("canvas.size=%dx%d", size.X-2*canvas.Bleed, size.Y-2*canvas.Bleed)}
	}
	if earlier := rev.edits[viewSetting]; earlier != nil {
		return earlier[canvasOverrides:]
	}
	return nil
}

// shortText writes a simple fraction exactly, so that whole pixels stay whole, and rounds any other.
func shortText(r *big.Rat) string {
	if bigint.Above(r.Denom(), longestSide) {
		return r.FloatString(3)
	}
	return r.RatString()
}
