package solid

import "github.com/lifereel/lifereel/internal/picture/light"

// drawBody draws its surface, a box at a time from front to back.
func (p *Painter) drawBody() {
	box := gridBox{volume: &p.body.depth}
	columns, rows := box.count[0]-1, box.count[1]-1
	half := Vector{box.step[0], box.step[1], box.step[2]}.times(0.5)
	reach := p.lens.reach(half)
	for z := box.count[2] - 2; z >= 0 && box.along(2, z+1) > 0; z-- {
		for row := range rows {
			y := nth(row, rows, p.lens.toViewer.Y > 0)
			for column := range columns {
				x := nth(column, columns, p.lens.toViewer.X > 0)
				if !box.load(x, y, z) {
					continue
				}
				if !p.canvas.hides(p.canvas.pixelsAround(p.lens.place(box.place(x, y, z).plus(half)), reach)) {
					p.drawGridBox(&box)
				}
			}
		}
	}
}

// vertex is where the surface crosses an edge of a box.
type vertex struct {
	at     Vector
	along  float32
	pixel  point
	color  light.Color
	placed bool
	isLit  bool
}

// drawGridBox lights the corners of its triangles, which are a few pixels wide, and blends between them.
func (p *Painter) drawGridBox(box *gridBox) {
	var vertices [8][8]vertex
	placed := func(e edge) point {
		v := &vertices[e.from][e.to]
		if !v.placed {
			v.at, v.along = box.crossing(e, 0)
			v.at.Z = max(v.at.Z, 0)
			v.pixel = p.lens.place(v.at)
			v.placed = true
		}
		return v.pixel
	}
	colored := func(e edge) light.Color {
		v := &vertices[e.from][e.to]
		if !v.isLit {
			normal := box.normalAt(box.node(e.from)).toward(box.normalAt(box.node(e.to)), v.along).unit()
			v.color = p.lit(p.body.colorAt(v.at), v.at, normal, normal)
			v.isLit = true
		}
		return v.color
	}
	for _, t := range cuts[box.inside] {
		corners := [3]point{placed(t[0]), placed(t[1]), placed(t[2])}
		u, v := corners[1].minus(corners[0]), corners[2].minus(corners[0])
		area := u.cross(v)
		if area < 1e-4 { // it faces away
			continue
		}
		p.canvas.polygon(corners[:], func(pixel point) light.Color {
			way := pixel.minus(corners[0])
			second, third := clamp(way.cross(v)/area, 0, 1), clamp(u.cross(way)/area, 0, 1)
			first := clamp(1-second-third, 0, 1)
			mix := colored(t[0]).Times(first).Plus(colored(t[1]).Times(second)).Plus(colored(t[2]).Times(third))
			return mix.Times(1 / (first + second + third))
		})
	}
}
