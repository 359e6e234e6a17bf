package paint

import (
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/contour"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/solid"
)

// SolidShapes has those that a solid can have.
var SolidShapes = map[Shape]solid.Shape{Square: solid.Cubes, Circle: solid.Balls, Contour: solid.Body}

// Model returns the object of a frame whose look is a solid.
func (f *Frame) Model() *solid.Model {
	l := f.Look
	width, length, height := f.View.Stage.Size(l.Solid)
	m := &solid.Model{Size: solid.Vector{X: float32(width), Y: float32(length), Z: float32(height)}}
	m.Shape = SolidShapes[l.Shape]
	m.Softness = float32(l.Softness())
	if l.Solid.Form == Height {
		m.Layers = [][]solid.Block{f.columns(m.Size.Z)}
		return m
	}
	m.Thickness = float32(l.Solid.Depth)
	add := func(levels, sizes *field.Field, grown float32) {
		m.Layers = append(m.Layers, f.layer(levels, sizes, m, grown))
	}
	for i, levels := range stackOf(f.Field) {
		add(levels, stacked(f.Sizes, i), 1)
	}
	if next := len(m.Layers); f.Blend > 0 && next < min(len(stackOf(f.Next)), f.View.Stage.Generations) {
		add(f.Next.Stack[next], stacked(f.NextSizes, next), float32(f.Blend))
	}
	return m
}

func stackOf(f *field.Field) []*field.Field {
	if f == nil {
		return nil
	}
	return f.Stack
}

func stacked(f *field.Field, i int) *field.Field {
	if f == nil {
		return nil
	}
	return f.Stack[i]
}

// blocks returns those of a field. Each has the height of its level, from 0 to 1.
func (f *Frame) blocks(levels, sizes *field.Field) []solid.Block {
	if levels == nil {
		return nil
	}
	l, own := f.Look, f.materialOf(levels, sizes)
	ramp := l.Colors.Ramp()
	blocks := make([]solid.Block, 0, levels.Count())
	for p, cell := range levels.InReadingOrder(f.View.window) {
		if !p.In(f.View.samples()) {
			continue
		}
		b := solid.Block{X: uint16(p.X), Y: uint16(p.Y), Width: float32((1 - l.Gap) * math.Sqrt(own.Area(p)))}
		b.Height = l.rise(int(cell.Level)) * (1 - float32(cell.Dead)/float32(ramp.Trail+1))
		b.Color = l.shades[l.ink(cell)].Color
		if tint, has := own.Color(p); has {
			b.Color = tint
		}
		b.Color.A = 0xff
		blocks = append(blocks, b)
	}
	return blocks
}

// rise returns how high a level stands, from 0 to 1. Unless levels are values, even the lowest shows.
func (l *Look) rise(level int) float32 {
	const lowest = 0.08
	position := l.positions[min(level, len(l.positions)-1)]
	if l.Surface.Form == contour.Valued {
		return position
	}
	return lowest + (1-lowest)*position
}

// layer returns the blocks of a model's next generation, which has grown by some share.
func (f *Frame) layer(levels, sizes *field.Field, m *solid.Model, grown float32) []solid.Block {
	blocks := f.blocks(levels, sizes)
	if f.Look.Surface.Form == contour.Valued {
		blocks = slices.DeleteFunc(blocks, func(b solid.Block) bool { return b.Height < leastLiveValue })
	}
	for i := range blocks {
		b := &blocks[i]
		b.Height = m.Thickness * grown
		b.Bottom = m.Thickness * float32(len(m.Layers))
		switch m.Shape {
		case solid.Balls:
			b.Width *= grown
		case solid.Cubes:
			b.Bottom += b.Height * (1 - b.Width) / 2
			b.Height *= b.Width
		}
	}
	return blocks
}

const leastLiveValue = 0.1

// columns returns the blocks of a terrain, on their way to the next generation's.
func (f *Frame) columns(highest float32) (columns []solid.Block) {
	now, next := f.blocks(f.Field, f.Sizes), f.blocks(f.Next, f.NextSizes)
	blend := float32(0)
	if f.Next != nil {
		blend = float32(f.Blend)
	}
	for len(now)+len(next) > 0 {
		from, to := takeFirst(&now, &next)
		b := from
		b.Height = highest * (from.Height + blend*(to.Height-from.Height))
		b.Width += blend * (to.Width - from.Width)
		if blend > 0 && from.Color != to.Color {
			b.Color = light.Of(from.Color).Toward(light.Of(to.Color), blend).NRGBA()
		}
		if b.Height > 0 {
			columns = append(columns, b)
		}
	}
	return columns
}

// takeFirst takes the blocks of the first cell that either of two lists has. A list that lacks it gives a flat copy.
func takeFirst(first, second *[]solid.Block) (a, b solid.Block) {
	order := func(list []solid.Block) int {
		if len(list) == 0 {
			return math.MaxInt
		}
		return int(list[0].Y)<<16 | int(list[0].X)
	}
	inFirst, inSecond := order(*first), order(*second)
	if inFirst <= inSecond {
		a, *first = (*first)[0], (*first)[1:]
		b = a
		b.Height = 0
	}
	if inSecond <= inFirst {
		b, *second = (*second)[0], (*second)[1:]
	}
	if inSecond < inFirst {
		a = b
		a.Height = 0
	}
	return a, b
}
