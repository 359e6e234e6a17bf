package overlay

import (
	"image"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/camera"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// shaped is content that keeps its proportions. Its appearance's size is its height, unless it is too wide for that.
type shaped struct {
	appearance
	wideness float64
	box      surface.Box
}

func (s *shaped) fit(width float64) surface.Point {
	height := max(min(s.size, width/s.wideness), 1)
	return pt(max(height*s.wideness, 1), height)
}

func (s *shaped) settle(box surface.Box) { s.box = onPixels(placed(s.fit(box.Width()), box, 0.5, 0.5)) }

// picture is an image of the user's.
type picture struct {
	shaped
	image *image.NRGBA
}

func newPicture(a appearance, img *image.NRGBA) *picture {
	return &picture{shaped{appearance: a, wideness: float64(img.Rect.Dx()) / float64(img.Rect.Dy())}, img}
}

func (p *picture) draw(s *drawingList, _ *Moment) {
	*s = append(*s, surface.Drawing{Image: p.image, ImageBox: p.box})
}

// inset is some cells, enlarged.
type inset struct {
	shaped
	*Overlay
}

func newInset(a appearance, o *Overlay, honeycomb bool) *inset {
	across, down := camera.Lens{Honeycomb: honeycomb}.Extent(camera.BoundsOf(o.Box))
	return &inset{shaped{appearance: a, wideness: bigint.Float(bigint.Quotient(across, down))}, o}
}

// draw also frames the cells where they are, and joins the two.
func (n *inset) draw(s *drawingList, m *Moment) {
	v := m.Frame.View
	ink, stroke := n.colorOr(n.accent), max(n.size/100, 1.5)
	source := surface.Hull(n.corners(v, n.Box)...).Inset(-stroke / 2)
	if source.Overlaps(surface.BoxOf(v.Area)) {
		s.border(ink, source, stroke, v.Area)
		if !source.Overlaps(n.box) {
			from, to := between(n.box, source)
			line := surface.Placed(surface.Path{}.Polyline(from, to))
			s.add(surface.Drawing{Color: ink, Stroke: stroke / 2, Long: true, Shapes: []surface.Shape{line}})
		}
	}
	s.boxes(m.Frame.Look.Background(), n.box)
	if m.Enlarge != nil {
		*s = append(*s, m.Enlarge(n.Box, n.box.Pixels())...)
	}
	s.border(ink, n.box, stroke, image.Rectangle{})
}
