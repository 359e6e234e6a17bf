package encode

import (
	"bytes"
	"errors"
	"image"
	"slices"
)

// GIFImage is a picture in a GIF's colours. It never changes, and may be shared between goroutines.
type GIFImage struct {
	runs []run
	rows []rowRuns
}

// rowRuns is where a row's runs are. A row that repeats the one above shares them.
type rowRuns struct{ first, end int32 }

func (m *GIFImage) row(y int) []run { return m.runs[m.rows[y].first:m.rows[y].end] }

func (m *GIFImage) repeats(y int) bool { return y > 0 && m.rows[y] == m.rows[y-1] }

// cost is about what the picture takes to compress.
func (m *GIFImage) cost() (runs int) {
	for _, row := range m.rows {
		runs += int(row.end - row.first)
	}
	return runs
}

// GIFFrame is a compressed frame.
type GIFFrame struct {
	data      []byte
	partial   bool      // it leaves some pixels as they were
	unchanged uint8     // the index of those
	again     *GIFFrame // one that changes nothing, if the GIF can have one
}

// GIFCompressor compresses frames for one GIF. Each goroutine needs its own.
type GIFCompressor struct {
	gif     *GIF
	lzw     runLZW
	scratch GIFImage
	nothing *GIFFrame
	nearest *nearestColor
	own     *ownColors
}

// NewCompressor returns a compressor for the GIF's frames. It may be called from any goroutine.
func (g *GIF) NewCompressor() *GIFCompressor { return &GIFCompressor{gif: g} }

// Index puts a picture into the GIF's colours. The indices of an *image.Paletted are taken to be
// those of the GIF's palette. In any other image each pixel gets the nearest colour, without
// dithering, so a colour that is in the palette stays exact and nothing flickers.
func (c *GIFCompressor) Index(img image.Image) (*GIFImage, error) {
	if err := c.gif.animation.checkFrame(img); err != nil {
		return nil, err
	}
	paletted, ok := img.(*image.Paletted)
	if !ok {
		if c.nearest == nil {
			c.nearest = newNearestColor(c.gif.palette, c.gif.animation.Size)
		}
		paletted = c.nearest.convert(asNRGBA(img))
	}
	m := c.runsOf(paletted)
	if slices.ContainsFunc(m.runs, func(r run) bool { return int(r.index()) >= len(c.gif.palette) }) {
		return nil, errors.New("encode: a frame uses an index beyond the GIF's palette")
	}
	return &GIFImage{slices.Clone(m.runs), m.rows}, nil
}

// runsOf returns a picture whose runs are the scratch picture's.
func (c *GIFCompressor) runsOf(paletted *image.Paletted) *GIFImage {
	runs := c.scratch.runs[:0]
	rows := make([]rowRuns, paletted.Rect.Dy())
	for y := range rows {
		row := palettedRow(paletted, y)
		if y > 0 && bytes.Equal(row, palettedRow(paletted, y-1)) {
			rows[y] = rows[y-1]
		} else {
			rows[y].first = int32(len(runs))
			runs = appendRuns(runs, row)
			rows[y].end = int32(len(runs))
		}
	}
	c.scratch.runs = runs
	return &GIFImage{runs, rows}
}

// noChange returns a frame that changes nothing, or nil if the GIF cannot have one.
func (c *GIFCompressor) noChange() *GIFFrame {
	if unchanged, possible := c.gif.unchanged(); possible && c.nothing == nil {
		onePixel := &GIFImage{runs: []run{1<<8 | run(unchanged)}, rows: []rowRuns{{0, 1}}}
		data := c.compress(onePixel, image.Rect(0, 0, 1, 1), c.gif.rootBits(), nil)
		c.nothing = &GIFFrame{data: data, partial: true, unchanged: unchanged}
	}
	return c.nothing
}

// Compress compresses a frame. Given the one before it, which may be nil, it keeps only what changed
// where that is smaller.
func (c *GIFCompressor) Compress(now, before *GIFImage) GIFFrame {
	whole := image.Rectangle{Max: c.gif.animation.Size}
	unchanged, possible := c.gif.unchanged()
	again, rootBits := c.noChange(), c.gif.rootBits()
	if possible && before != nil {
		changed := c.difference(now, before, unchanged)
		if changed.Empty() {
			return *again
		}
		// Transparency is one more colour to tell from the others, so it has to save a good share of the runs.
		rowsLeftOut := whole.Dy() - changed.Dy()
		if 4*(c.scratch.cost()-rowsLeftOut) < 3*now.cost() {
			data := c.compress(&c.scratch, changed, rootBits, nil)
			return GIFFrame{data: data, partial: true, unchanged: unchanged, again: again}
		}
	}
	return GIFFrame{data: c.compress(now, whole, rootBits, nil), again: again}
}

// difference fills the scratch picture with now, leaving out every run that before has already, and
// returns the area of the rest.
func (c *GIFCompressor) difference(now, before *GIFImage, unchanged uint8) (changed image.Rectangle) {
	runs, rows := c.scratch.runs[:0], c.scratch.rows[:0]
	left, right := 0, 0
	for y := range now.rows {
		if now.repeats(y) && before.repeats(y) {
			rows = append(rows, rows[y-1])
		} else {
			first := len(runs)
			old := before.row(y)
			var under run // the run of before in which the next of now starts
			var x, oldEnd int
			left, right = c.gif.animation.Size.X, 0
			for _, r := range now.row(y) {
				for oldEnd <= x {
					under, old = old[0], old[1:]
					oldEnd += under.length()
				}
				start := x
				x += r.length()
				switch {
				case under.index() != r.index() || oldEnd < x:
					runs = append(runs, r)
					left, right = min(left, start), x
				case len(runs) > first && runs[len(runs)-1].index() == unchanged:
					runs[len(runs)-1] += r &^ 0xff
				default:
					runs = append(runs, r&^0xff|run(unchanged))
				}
			}
			rows = append(rows, rowRuns{int32(first), int32(len(runs))})
		}
		if left < right {
			changed = changed.Union(image.Rect(left, y, right, y+1))
		}
	}
	c.scratch = GIFImage{runs, rows}
	return changed
}

// compress returns an area of a picture, outside which each row has at most one run on either side. Its
// indices are below 1<<rootBits, and table has as many colours, unless it is nil and they are the GIF's.
func (c *GIFCompressor) compress(m *GIFImage, area image.Rectangle, rootBits uint, table []byte) []byte {
	c.lzw.start(rootBits)
	var open run // the last run so far, which the next row may lengthen
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := m.row(y)
		first, last := row[0], row[len(row)-1]
		// The runs at the two ends lose what lies outside the area.
		left, right := run(area.Min.X)<<8, run(c.gif.animation.Size.X-area.Max.X)<<8
		if len(row) == 1 {
			first = run(area.Dx())<<8 | run(first.index())
		} else {
			first, last = first-left, last-right
		}
		open = c.join(open, first)
		if len(row) > 2 {
			open = c.join(open, row[1])
		}
		if len(row) > 3 {
			c.lzw.add([]run{open})
			c.lzw.addRow(row[2 : len(row)-2])
			open = row[len(row)-2]
		}
		if len(row) > 1 {
			open = c.join(open, last)
		}
	}
	c.lzw.add([]run{open})
	const imageSeparator, hasTable = 0x2c, 0x80
	var flags byte
	if table != nil {
		flags = hasTable | byte(rootBits-1)
	}
	descriptor := appendPoint([]byte{imageSeparator}, area.Min)
	descriptor = appendPoint(descriptor, area.Size())
	descriptor = slices.Concat(descriptor, []byte{flags}, table, []byte{byte(rootBits)})
	return appendBlocks(descriptor, c.lzw.finish())
}

// join returns the run that is open once another follows it.
func (c *GIFCompressor) join(open, next run) run {
	switch {
	case next.length() == 0:
		return open
	case open.length() == 0:
		return next
	case open.index() == next.index() && open.length()+next.length() <= maxWidth:
		return open + next&^0xff
	}
	c.lzw.add([]run{open})
	return next
}
