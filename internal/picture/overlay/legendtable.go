package overlay

import "github.com/lifereel/lifereel/internal/picture/surface"

// legendTable is a long legend, in columns of one width that are read downward.
type legendTable struct {
	*legend
	pitch     float64 // from one column to the next
	perColumn int
}

func (t *legendTable) fit(width float64) surface.Point {
	widest := 0.0
	for _, e := range t.entries {
		widest = max(widest, t.ems(e))
	}
	const space = entrySpace / 2
	t.small = t.lettering
	t.small.size = min(t.size, max(width, 1)/widest)
	t.pitch = (widest + space) * t.small.size
	shared := func(among int) int { return (len(t.entries) + among - 1) / among }
	columns := max(int((width+space*t.small.size)/t.pitch), 1)
	if t.floats {
		columns = min(columns, shared(mostInColumn))
	}
	t.perColumn = shared(columns)
	return pt(float64(shared(t.perColumn))*t.pitch-space*t.small.size, float64(t.perColumn)*entryHeight*t.small.size)
}

func (t *legendTable) draw(s *drawingList, _ *Moment) {
	if t.backed {
		t.backing(s, t.box)
	}
	for i, e := range t.entries {
		column, row := float64(i/t.perColumn), float64(i%t.perColumn)
		t.drawEntry(s, e, pt(t.box.Left+column*t.pitch, t.box.Top+(row+0.5)*entryHeight*t.small.size))
	}
}
