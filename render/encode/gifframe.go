package encode

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/lifereel/lifereel/internal/picture/runs"
)

// GIFImage is a picture in a GIF's colours. It never changes, and may be shared between goroutines.
type GIFImage struct{ picture runs.Image }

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
	scratch runs.Image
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
	picture := c.runsOf(img)
	if slices.ContainsFunc(picture.Distinct(), func(r runs.Run) bool { return int(r.Index()) >= len(c.gif.palette) }) {
		return nil, errors.New("encode: a frame uses an index beyond the GIF's palette")
	}
	return &GIFImage{picture.Clone()}, nil
}

// runsOf returns a picture in the GIF's colours, which may be the scratch picture.
func (c *GIFCompressor) runsOf(img image.Image) *runs.Image {
	switch img := img.(type) {
	case *runs.Image:
		return img
	case *image.Paletted:
		c.scratch.Read(img, math.MaxInt)
		return &c.scratch
	}
	if c.nearest == nil {
		c.nearest = newNearestColor(c.gif.palette, c.gif.animation.Size)
	}
	return c.runsOf(c.nearest.convert(asNRGBA(img)))
}

// noChange returns a frame that changes nothing, or nil if the GIF cannot have one.
func (c *GIFCompressor) noChange() *GIFFrame {
	if unchanged, possible := c.gif.unchanged(); possible && c.nothing == nil {
		onePixel := new(runs.Image)
		onePixel.Reset(1, nil)
		onePixel.Add(unchanged, 1)
		onePixel.EndRow()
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
		changed := c.difference(&now.picture, &before.picture, unchanged)
		if changed.Empty() {
			return *again
		}
		// Transparency is one more colour to tell from the others, so it has to save a good share of the runs.
		rowsLeftOut := whole.Dy() - changed.Dy()
		if 4*(c.scratch.Count()-rowsLeftOut) < 3*now.picture.Count() {
			data := c.compress(&c.scratch, changed, rootBits, nil)
			return GIFFrame{data: data, partial: true, unchanged: unchanged, again: again}
		}
	}
	return GIFFrame{data: c.compress(&now.picture, whole, rootBits, nil), again: again}
}

// difference fills the scratch picture with now, leaving out every run that before has already, and
// returns the area of the rest.
func (c *GIFCompressor) difference(now, before *runs.Image, unchanged uint8) (changed image.Rectangle) {
	size := now.Bounds().Size()
	c.scratch.Reset(size.X, nil)
	left, right := 0, 0
	for y := range size.Y {
		if now.Repeats(y) && before.Repeats(y) {
			c.scratch.Repeat(1)
		} else {
			left, right = c.addDifference(now.Row(y), before.Row(y), unchanged)
		}
		if left < right {
			changed = changed.Union(image.Rect(left, y, right, y+1))
		}
	}
	return changed
}

// addDifference adds one row to the scratch picture, and returns where its changes start and end.
func (c *GIFCompressor) addDifference(now, before []runs.Run, unchanged uint8) (left, right int) {
	var under runs.Run // the run of before in which the next of now starts
	var x, underEnd int
	left = math.MaxInt
	for _, r := range now {
		for underEnd <= x {
			under, before = before[0], before[1:]
			underEnd += under.Length()
		}
		start := x
		x += r.Length()
		index := unchanged
		if under.Index() != r.Index() || underEnd < x {
			index = r.Index()
			left, right = min(left, start), x
		}
		c.scratch.Add(index, r.Length())
	}
	c.scratch.EndRow()
	return left, right
}

// compress returns an area of a picture, outside which each row has at most one run on either side. Its
// indices are below 1<<rootBits, and table has as many colours, unless it is nil and they are the GIF's.
func (c *GIFCompressor) compress(m *runs.Image, area image.Rectangle, rootBits uint, table []byte) []byte {
	c.lzw.start(rootBits)
	var open runs.Run // the last run so far, which the next row may lengthen
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := m.Row(y)
		if len(row) == 1 {
			open = c.join(open, runs.Of(row[0].Index(), area.Dx()))
			continue
		}
		// The runs at the two ends lose what lies outside the area.
		first := row[0].Plus(-area.Min.X)
		last := row[len(row)-1].Plus(area.Max.X - c.gif.animation.Size.X)
		open = c.join(open, first)
		if len(row) > 2 {
			open = c.join(open, row[1])
		}
		if len(row) > 3 {
			c.lzw.add([]runs.Run{open})
			c.lzw.addRow(row[2 : len(row)-2])
			open = row[len(row)-2]
		}
		open = c.join(open, last)
	}
	c.lzw.add([]runs.Run{open})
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
func (c *GIFCompressor) join(open, next runs.Run) runs.Run {
	switch {
	case next.Length() == 0:
		return open
	case open.Length() == 0:
		return next
	case open.Index() == next.Index() && open.Length()+next.Length() <= runs.MaxLength:
		return open.Plus(next.Length())
	}
	c.lzw.add([]runs.Run{open})
	return next
}
