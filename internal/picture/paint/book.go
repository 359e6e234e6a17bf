package paint

import (
	"image/color"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Book is what all the pages of a render share.
type Book struct {
	surface.Paper
	// Palette is for formats that need one. The first colour is the background. There are at most 255, unless
	// a rule's states need one more.
	Palette color.Palette
	// Varied says that no one palette suits every page. Pages are then full colour, and Palette is only the first
	// look's.
	Varied bool
	// indices says where each look's inks are in the palette. It is nil unless pages are drawn as indices.
	indices map[*Look]*[256]uint32
}

const (
	mostColors = 255
	// The edge of a drawing has from leastEdgeBlends to edgeBlends blends with the background.
	leastEdgeBlends, edgeBlends = 3, 11
)

// NewBook returns the book whose pages have frames like the given ones, which are those of every shot, and drawings
// in the given colours. A page's background must be the paper's, a look's, or one of those colours.
//
// changing lifts those limits: pages may have any looks, backgrounds and drawings, and may dissolve or fade.
//
// The palette is worked out from the styles, not from any picture, so it is the same for every frame
// and nothing flickers. It has the cells' exact colours, and then blends for edges and glow.
func NewBook(paper surface.Paper, frames []Frame, drawingColors []color.NRGBA, changing bool) *Book {
	b := &Book{Paper: paper}
	layered := slices.ContainsFunc(frames, func(f Frame) bool { return f.Layer != nil })
	grounds, severalShots := groundsOf(paper, frames)
	colorful := slices.ContainsFunc(frames, func(f Frame) bool { return f.Look.unlimitedColors() })
	if !changing && !layered && !colorful && (!severalShots || fewColors(frames)) {
		b.choosePalette(frames, drawingColors, grounds)
	}
	if b.Palette == nil || severalShots && b.indices == nil {
		b.Varied = true
		b.choosePalette(frames[:min(len(frames), 1)], nil, grounds[:1])
		b.indices = nil
	}
	return b
}

// unlimitedColors reports whether the look's table says too little of the colours in its pictures.
func (l *Look) unlimitedColors() bool {
	return (l.OwnColors || l.Shape == Contour || l.Solid.Form != Flat) && !l.Pens
}

// groundsOf returns the backgrounds that drawings may lie on: the paper's, and those of frames that take each
// other's place, as the frames of different shots do.
func groundsOf(paper surface.Paper, frames []Frame) (grounds colorSet, severalShots bool) {
	grounds = colorSet{paper.Background}
	for _, f := range frames {
		if first := frames[0]; f.Look != first.Look && f.View.Area.Overlaps(first.View.Area) {
			severalShots = true
			grounds.add(f.Look.background)
		}
	}
	return grounds, severalShots
}

// fewColors reports whether the looks of some frames have no more colours than a palette can.
func fewColors(frames []Frame) bool {
	var colors colorSet
	for _, f := range frames {
		for _, s := range f.Look.shades {
			if colors.add(s.Color) >= mostColors {
				return false
			}
		}
	}
	return true
}

// choosePalette sets the palette, and the indices if pages can be drawn as such.
func (b *Book) choosePalette(frames []Frame, drawingColors []color.NRGBA, grounds colorSet) {
	paper := b.Paper
	colors := colorSet{paper.Background}
	crisp := true
	var looks []*Look
	for _, f := range frames {
		crisp = crisp && f.Look.crisp(f.View)
		if !slices.Contains(looks, f.Look) {
			looks = append(looks, f.Look)
		}
		if f.Look.Grid.A > 0 {
			colors.add(f.Look.Grid)
		}
	}
	colors.add(drawingColors...)
	drawn := slices.Clone(colors[1:]) // the colours of grids and drawings
	indices := map[*Look]*[256]uint32{}
	for _, l := range looks {
		indices[l] = new([256]uint32)
		ownTrail := len(l.Colors.Ramp().TrailColors) > 0
		for ink, s := range l.shades {
			// Under a glow, the blends stand in for trails of the same hues, and need the room.
			if l.Glow == 0 || ownTrail || s.Strength == 1 || s.Strength == 0 {
				indices[l][ink] = uint32(colors.add(s.Color))
			}
		}
	}
	edges := len(drawn) * len(grounds)
	fits := len(colors)+leastEdgeBlends*edges <= mostColors
	if crisp && fits && (paper.Background.A > 0 || len(drawn) == 0) {
		b.indices = indices
	} else if len(colors) != mostColors+1 || len(drawn) > 0 || !looks[0].distinct {
		colors.thin(1+len(drawn), mostColors-min(leastEdgeBlends*len(drawn), 64))
	}
	for i := range edges {
		most := edgeBlends
		if b.indices == nil {
			most /= 2
		}
		room := mostColors - len(colors)
		colors.addBlends(grounds[i/len(drawn)], drawn[i%len(drawn)], min(room/(edges-i), most)+1)
	}
	for i := 0; i < len(looks) && b.indices == nil; i++ {
		colors.addHues(looks[i], (mostColors-len(colors))/(len(looks)-i))
	}
	b.Palette = make(color.Palette, len(colors))
	for i, c := range colors {
		b.Palette[i] = c
	}
}

// PageBytes returns the memory that one page takes as pixels.
func (b *Book) PageBytes() int {
	if b.indices != nil {
		return b.Size.X * b.Size.Y
	}
	return 4 * b.Size.X * b.Size.Y
}

type colorSet []color.NRGBA

// add returns the index of the last of the colours.
func (s *colorSet) add(colors ...color.NRGBA) (index int) {
	for _, c := range colors {
		index = slices.Index(*s, c)
		if index < 0 {
			index = len(*s)
			*s = append(*s, c)
		}
	}
	return index
}

// thin leaves at most so many colours, keeping the first few and an even choice of the rest.
func (s *colorSet) thin(first, most int) {
	if all := *s; len(all) > most {
		first = min(first, most/2)
		for i := first; i < most; i++ {
			all[i] = all[first+(i-first)*(len(all)-first)/(most-first)]
		}
		*s = all[:most]
	}
}

// addBlends adds even steps from a background to a colour, the colour itself last.
func (s *colorSet) addBlends(background, c color.NRGBA, steps int) {
	for step := 1; step <= steps; step++ {
		if background.A > 0 || step == steps {
			s.add(light.Even(light.Of(background), light.Of(c), float32(step)/float32(steps)).NRGBA())
		}
	}
}

// addHues fills some room with blends of a look's colours. A glow needs more steps, and fewer hues.
func (s *colorSet) addHues(l *Look, room int) {
	ramp := l.Colors.Ramp()
	if l.distinct {
		s.addMixtures(ramp.Background, ramp.Colors, room)
		return
	}
	stepsPerHue := 1
	if l.Glow > 0 {
		stepsPerHue = 4
	}
	hues := 1
	for len(ramp.Colors) > 1 && (hues+1)*(hues+1)*stepsPerHue <= room {
		hues++
	}
	for hue := range hues {
		s.addBlends(l.background, ramp.At(float64(hue)/float64(max(hues-1, 1))), room/hues)
	}
}

// addMixtures fills some room with blends of distinct colours: half of it between pairs of them, if they are few
// enough, and the rest toward a background.
func (s *colorSet) addMixtures(background color.NRGBA, colors []color.NRGBA, room int) {
	var hues colorSet
	hues.add(colors...)
	end := len(*s) + room
	pairs := max(len(hues)*(len(hues)-1)/2, 1)
	for i, from := range hues {
		for _, to := range hues[:i] {
			s.addBlends(from, to, room/2/pairs)
		}
	}
	for i, hue := range hues {
		s.addBlends(background, hue, (end-len(*s))/(len(hues)-i))
	}
}
