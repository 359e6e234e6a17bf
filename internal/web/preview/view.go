package preview

import (
	"fmt"
	"image"
	"math/big"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

const (
	mostZoom      = 1000 // in one action
	narrowestView = 3    // in cells
)

// hasStillView reports whether the camera stays at one place, whatever the cells do.
func (rev *revision) hasStillView() bool {
	camera := rev.piece().Shots[0].Panels[0].Camera
	_, bounded := rev.rule().World().Bounds()
	isFixed := !camera.Region.Empty() || bounded && camera.Fit == "" && camera.Keys == nil
	return len(camera.Keys) == 1 || isFixed && !camera.Follow.On
}

// stillView returns the overrides that keep the camera where an action saw it.
func (rev *revision) stillView(a action) ([]string, error) {
	a.Points = make([][2]float64, 2)
	a.Zoom = 1
	return rev.movedView(a)
}

// movedView returns a still camera in which what was at one place is at another, and larger by a factor.
func (rev *revision) movedView(a action) ([]string, error) {
	if len(a.Points) != 2 || a.Zoom < 1.0/mostZoom || a.Zoom > mostZoom || !a.isNearPicture() {
		return nil, mistake.New("the view cannot move that far at once", "move it in smaller steps")
	}
	view, pose, isOnlyView := rev.Camera(a.position())
	if view.Stage != nil {
		return nil, mistake.New("a solid is always seen whole", "turn it with camera.turn and camera.tilt")
	}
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
	overrides := []string{"camera=null", "camera={keys: [{" + key + "}]}"}
	if canvas, size := rev.piece().Canvas, rev.Book.Size; canvas.Size == (image.Point{}) { // it must keep its size
		overrides = append(overrides, fmt.Sprintf("canvas.size=%dx%d", size.X-2*canvas.Bleed, size.Y-2*canvas.Bleed))
	}
	return overrides, nil
}

// shortText writes a simple fraction exactly, so that whole pixels stay whole, and rounds any other.
func shortText(r *big.Rat) string {
	if bigint.Above(r.Denom(), longestSide) {
		return r.FloatString(3)
	}
	return r.RatString()
}
