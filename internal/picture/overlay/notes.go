package overlay

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/life"
)

// fadeLevels is how many steps a light fades in. A few keep the drawings few, and let a surface reuse what it
// has drawn.
const fadeLevels = 8

// drawNotes shades each playhead's column, and lights the cells that sound.
func (a appearance) drawNotes(s *drawingList, o *Overlay, m *Moment) {
	shows := func(track string) bool { return o.Tracks == nil || slices.Contains(o.Tracks, track) }
	for _, playhead := range m.Playheads {
		if shows(playhead.Track) {
			a.drawPlayhead(s, m.Frame.View, playhead.Column)
		}
	}
	var names nameTags
	for rest := m.Lit; len(rest) > 0; {
		voice, end := rest[0].Voice, 1
		for end < len(rest) && rest[end].Voice == voice {
			end++
		}
		if shows(voice.Track) {
			ink := cmp.Or(voice.Color, a.colorOr(a.trackColor(voice.Number)))
			a.drawLights(s, m.Frame, rest[:end], ink)
			names.add(m.Frame.View, rest[:end], ink)
		}
		rest = rest[end:]
	}
	if o.NamesNotes {
		a.drawNames(s, m.Frame.View, names)
	}
}

// placeOf returns the middle of one of a light's cells.
func (l *Light) placeOf(cell image.Point, v *paint.View) surface.Point {
	across, down := v.Steps()
	corner := v.Place(bigint.Rat(l.Region.X), bigint.Rat(l.Region.Y))
	return corner.Plus(across.Times(float64(cell.X) + 0.5)).Plus(down.Times(float64(cell.Y) + 0.5))
}

// nameTag is the name of a note, or of all those of a track that one cell sounds.
type nameTag struct {
	words string
	at    surface.Point
	ink   color.NRGBA
	faded float64
}

type nameTags []nameTag

// add takes the notes of one track that are still bright, the newest first.
func (tags *nameTags) add(v *paint.View, lights []Light, ink color.NRGBA) {
	const dim = 0.75
	first := len(*tags)
	for _, lit := range slices.Backward(lights) {
		if len(lit.Cells) == 0 || lit.Faded > dim {
			continue
		}
		at := lit.placeOf(lit.Cells[len(lit.Cells)/2], v)
		same := slices.IndexFunc((*tags)[first:], func(t nameTag) bool { return t.at == at && t.faded == lit.Faded })
		if same >= 0 {
			tag := &(*tags)[first+same]
			tag.words = lit.Name + " " + tag.words
		} else {
			*tags = append(*tags, nameTag{lit.Name, at, ink, lit.Faded})
		}
	}
}

// drawNames writes each above its cell, within the view, unless that would cover another.
func (a appearance) drawNames(s *drawingList, v *paint.View, tags nameTags) {
	a.lettering = a.scaled(0.7)
	room := surface.BoxOf(v.Box)
	var taken []surface.Box
	for _, tag := range tags {
		half := pt(a.width(tag.words)/2, a.size/2).Plus(pt(a.padding(), a.padding()))
		at := tag.at.Minus(pt(0, v.CellSize()+half.Y))
		at = pt(min(max(at.X, room.Left+half.X), room.Right-half.X), max(at.Y, room.Top+half.Y))
		box := surface.Around(at, 2*half.X, 2*half.Y)
		if !surface.Around(tag.at, 1, 1).Overlaps(room) || slices.ContainsFunc(taken, box.Overlaps) {
			continue
		}
		taken = append(taken, box)
		a.backing(s, box.Inset(a.padding()))
		s.texts(tag.ink, a.set(tag.words, at, 0.5))
	}
}

func (a appearance) drawPlayhead(s *drawingList, v *paint.View, column life.Rect) {
	const opacity = 0.06
	column = column.Intersect(v.Region)
	if column.Empty() {
		return
	}
	band := surface.Drawing{Color: withOpacity(a.soft, opacity), Clip: v.Area}
	points := new(Overlay).corners(v, column)
	if v.Upright() {
		hull := surface.Hull(points...)
		band.Boxes = []surface.Box{surface.Around(hull.Centre(), max(hull.Width(), 1), hull.Height())}
	} else {
		band.Shapes = []surface.Shape{surface.Placed(surface.Path{}.Polygon(points...))}
	}
	s.add(band)
}

// drawLights draws each light full at first and then shrinking, which needs no more colours, while a ring
// spreads from it.
func (a appearance) drawLights(s *drawingList, f *paint.Frame, lights []Light, ink color.NRGBA) {
	v := f.View
	// However small the cells are, a light can be seen.
	size := max(a.size/4/max(v.CellSize(), 1), 1)
	var cores, rings [fadeLevels][]surface.Shape
	for _, lit := range lights {
		level := min(int(lit.Faded*fadeLevels), fadeLevels-1)
		coreSize := size * (1 - float64(level*level)/(fadeLevels*fadeLevels))
		ringSize := size * (1.4 + 1.2*float64(level)/fadeLevels)
		for _, cell := range lit.Cells {
			at := lit.placeOf(cell, v)
			if surface.Around(at, v.CellSize()+1, v.CellSize()+1).Overlaps(v.Bounds()) {
				cores[level] = append(cores[level], f.CellAt(at, coreSize))
				rings[level] = append(rings[level], f.CellAt(at, ringSize))
			}
		}
	}
	stroke := max(size*v.CellSize()/12, 1)
	for level := fadeLevels - 1; level >= 0; level-- {
		left := 1 - float64(level)/fadeLevels
		ringInk := withOpacity(ink, left*left*left)
		s.add(surface.Drawing{Color: ringInk, Shapes: rings[level], Stroke: stroke, Clip: v.Area})
		s.add(surface.Drawing{Color: ink, Shapes: cores[level], Clip: v.Area})
	}
}
