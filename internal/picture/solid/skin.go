package solid

import "github.com/lifereel/lifereel/internal/picture/light"

// drawBody draws its surface, a box at a time from front to back.
func (p *Painter) drawBody() {
	c := cell{volume: &p.body.depth}
	columns, rows := c.count[0]-1, c.count[1]-1
	half := Vector{c.step[0], c.step[1], c.step[2]}.times(0.5)
	reach := p.lens.reach(half)
	for z := c.count[2] - 2; z >= 0 && c.along(2, z+1) > 0; z-- {
		for row := range rows {
			y := nth(row, rows, p.lens.toViewer.Y > 0)
			for column := range columns {
				x := nth(column, columns, p.lens.toViewer.X > 0)
				if !c.load(x, y, z) {
					continue
				}
				if !p.canvas.hides(p.canvas.pixelsAround(p.lens.place(c.place(x, y, z).plus(half)), reach)) {
					p.drawCell(&c)
				}
			}
		}
	}
}

// vertex is where the surface crosses an edge of a cell.
type vertex struct {
	at     Vector
	along  float32
	pixel  point
	color  light.Color
	placed bool
	isLit  bool
}

// drawCell lights the corners of its triangles, which are a few pixels wide, and blends between them.
func (p *Painter) drawCell(c *cell) {
	var vertices [8][8]vertex
	placed := func(e edge) point {
		v := &vertices[e.from][e.to]
		if !v.placed {
			v.at, v.along = c.crossing(e, 0)
			v.at.Z = max(v.at.Z, 0)
			v.pixel, v.placed = p.lens.place(v.at), true
		}
		return v.pixel
	}
	colored := func(e edge) light.Color {
		v := &vertices[e.from][e.to]
		if !v.isLit {
			normal := c.normalAt(c.node(e.from)).toward(c.normalAt(c.node(e.to)), v.along).unit()
			v.color, v.isLit = p.lit(p.body.colorAt(v.at), v.at, normal, normal), true
		}
		return v.color
	}
	for _, t := range cuts[c.inside] {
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
