package paint

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/solid"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// SolidForm is how a style makes an object of cells.
type SolidForm int

// The forms.
const (
	Flat    SolidForm = iota
	History           // a layer for each generation
	Height            // each cell is as high as its level
)

// Solid says how a style stands in space. Its light is that of the style's Surface.
type Solid struct {
	Form SolidForm
	// Depth is a generation's thickness, or the greatest height, in cells. A height of 0 suits the stage.
	Depth float64
}

// Stage is the cells that a solid is made of, and where they are seen from.
type Stage struct {
	solid.Orbit
	Cells       life.Rect
	Generations int // that a history has in the end
}

// Size returns that of the box which holds a solid on the stage.
func (s *Stage) Size(style Solid) (width, length, height float64) {
	width, length = float64(s.Cells.Width.Int64()), float64(s.Cells.Height.Int64())
	switch {
	case style.Form == History:
		return width, length, style.Depth * float64(s.Generations)
	case style.Depth > 0:
		return width, length, style.Depth
	}
	return width, length, max(math.Sqrt(width*length)/10, 3)
}

// stagedView returns the view of a pose that has a stage. Its places are those of the ground.
func stagedView(viewport Viewport, pose Pose) *View {
	stage := pose.Stage
	v := &View{Viewport: viewport, Stage: stage, Region: stage.Cells, window: stage.Cells.Window(0), angle: stage.Turn}
	v.pitch = bigint.Float(pose.Scale)
	v.across, v.down = stage.Project(v.pitch, 0, 0), stage.Project(0, v.pitch, 0)
	middle := v.across.Times(float64(v.window.Width) / 2).Plus(v.down.Times(float64(v.window.Height) / 2))
	centre := pt(bigint.Float(pose.X), bigint.Float(pose.Y)).Times(v.pitch)
	v.origin = surface.BoxOf(viewport.Box).Centre().Minus(centre).Minus(middle)
	return v
}

// OnTop returns the frame as overlays should see it: with a view whose places are those of its newest generation.
func (f *Frame) OnTop() *Frame {
	if f.Look.Solid.Form != History || f.Field == nil {
		return f
	}
	lifted, view := *f, *f.View
	height := f.Look.Solid.Depth * (float64(len(f.Field.Stack)) + f.Blend)
	view.origin = view.origin.Plus(view.Stage.Project(0, 0, height*view.pitch))
	lifted.View = &view
	return &lifted
}

// sculpture is the solid of a frame, ready for all its bands. It keeps its memory from one frame to the next.
type sculpture struct{ solid.Painter }

// prepare lights a frame's solid, for a picture whose pixels are some times as wide as the canvas's and count from a
// corner of it.
func (s *sculpture) prepare(f *Frame, corner image.Point, shrink float64) {
	v := f.View
	origin := v.origin.Minus(pt(float64(corner.X), float64(corner.Y))).Times(shrink)
	ground := f.Look.background
	lighting := solid.Lighting{From: f.Look.Surface.Light, Pool: ground.A > 0 && !light.Pale(ground) && f.Layer == nil}
	lighting.Groundless = f.Look.Unfading
	s.Prepare(f.Model(), solid.Camera{Orbit: v.Stage.Orbit, Origin: origin, Scale: v.pitch * shrink}, lighting)
}

// solidDrawings returns a frame's solid and its shadow as a picture on nothing.
func (f *Frame) solidDrawings() []surface.Drawing {
	area := f.View.Area
	if area.Empty() {
		return nil
	}
	size, shrink := vectorPictureSize(area)
	var s sculpture
	s.prepare(f, area.Min, shrink)
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	if f.Layer != nil || f.Look.background.A < 0xff {
		s.Draw(picture, picture.Rect, covered)
		return []surface.Drawing{f.overArea(picture)}
	}
	// A viewer does not blend as light does, so a shadow must be worked out over its ground.
	draw.Draw(picture, picture.Rect, image.NewUniform(f.Look.background), image.Point{}, draw.Src)
	ground := &image.NRGBA{Pix: slices.Clone(picture.Pix)}
	s.Draw(picture, picture.Rect, covered)
	keepLight(picture, ground)
	return []surface.Drawing{f.overArea(picture)}
}
