package render

import "image"

// crispPainter draws square cells snapped to whole pixels, as runs of palette indices.
type crispPainter struct {
	picture *image.Paletted
	rows    buckets
	columns []pixelSpan
}

type pixelSpan struct{ first, end int }

// snapped returns the pixels of cell i along one axis, less the gap, within a canvas of the given size.
func snapped(origin, pitch float64, i, gap, size int) pixelSpan {
	first, end := round(origin+float64(pitch*float64(i))), round(origin+float64(pitch*float64(i+1)))
	gap = min(gap, end-first-1)
	return pixelSpan{min(max(first+gap/2, 0), size), min(max(end-(gap+1)/2, 0), size)}
}

func (p *crispPainter) draw(style Style, f *Frame) *image.Paletted {
	v := f.view
	if p.picture == nil || p.picture.Rect.Size() != v.size {
		p.picture = image.NewPaletted(image.Rectangle{Max: v.size}, style.Palette(v))
	}
	gap := round(style.Gap * v.pitch)
	p.columns = p.columns[:0]
	for x := range v.window.Width {
		p.columns = append(p.columns, snapped(v.left, v.pitch, x, gap, v.size.X))
	}
	p.rows.fill(f.marks, v.window.Height, func(m mark) (int, int) { return int(m.y), int(m.y) })
	pix, width, done := p.picture.Pix, v.size.X, 0
	for y := range v.window.Height {
		marks, rows := p.rows.group(y), snapped(v.top, v.pitch, y, gap, v.size.Y)
		if len(marks) == 0 || rows.first == rows.end {
			continue
		}
		clear(pix[done*width : (rows.first+1)*width])
		row := pix[rows.first*width:][:width]
		for _, m := range marks {
			cell := row[p.columns[m.x].first:p.columns[m.x].end]
			for i := range cell {
				cell[i] = m.ink
			}
		}
		for done = rows.first + 1; done < rows.end; done++ {
			copy(pix[done*width:], row)
		}
	}
	clear(pix[done*width:])
	return p.picture
}
