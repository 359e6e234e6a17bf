package scene

import (
	"bytes"
	"image"
	"io"
	"maps"
	"math/big"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

const (
	// maxPixelsRead is the area of all the pictures that a source names.
	maxPixelsRead = 4_000_000_000
	// mostPixelsHeld is the area of the decoded pictures that are kept for other parts to use.
	mostPixelsHeld = 1 << 27
)

// picture is a file whose header has been read. It is decoded only when a part is drawn from it.
type picture struct {
	path   string
	pixels int
}

// heldPictures is what is kept of the pictures that have been drawn.
type heldPictures struct {
	pixels     int // of those among the parsed files
	cells      int // of the halftones, live or dead
	halftones  map[halftoneID]pictureCells
	colorBytes int
	colors     map[colorsID]*image.NRGBA
}

type colorsID struct {
	halftoneID
	mirrored bool
	quarters int
}

type halftoneID struct {
	path     string
	halftone stencil.Halftone
}

type pictureCells struct {
	cells       life.Snapshot
	size        image.Point
	mayBeTurned bool
}

var pictureFile = loadedBy((*checker).measurePicture)

func (c *checker) measurePicture(name *yamltree.Node) (picture, error) {
	path := c.inputPath(name)
	file, err := c.openFile(path)
	if err != nil {
		return picture{}, err
	}
	defer func() { _ = file.Close() }()
	seeker, ok := file.(io.ReadSeeker)
	if !ok { // as in a zip file
		data, err := textfile.ReadAll(file, maxInputBytes)
		if err != nil {
			return picture{}, err
		}
		seeker = bytes.NewReader(data)
	}
	size, err := stencil.Measure(seeker)
	return picture{path, size.X * size.Y}, err
}

// affordPictures counts the pictures of every part, panel, output and variation before the first is
// decoded. It returns false after it has reported that there are too many.
func (c *checker) affordPictures(root *yamltree.Node) bool {
	counted := map[string]bool{}
	total := 0
	for _, name := range pictureNames(root) {
		if counted[name.Text] {
			continue
		}
		counted[name.Text] = true
		p, _ := c.measurePicture(name) // a mistake is reported where the part is read
		total += p.pixels
		if total > maxPixelsRead {
			m := mistake.Newf("with this one, the images have more than %d million pixels", maxPixelsRead/1_000_000)
			c.fail(name, m.Try("use fewer, or save smaller copies; those of panels and variations count too"))
			return false
		}
	}
	return true
}

// pictureNames returns the values of every key or path in a tree that ends in image.
func pictureNames(n *yamltree.Node) (names []*yamltree.Node) {
	for _, item := range n.Items {
		names = append(names, pictureNames(item)...)
	}
	for _, pair := range n.Pairs {
		if pair.Name == "image" || strings.HasSuffix(pair.Name, ".image") {
			names = append(names, itemsOf(pair.Value)...)
		} else {
			names = append(names, pictureNames(pair.Value)...)
		}
	}
	return names
}

// decoded returns a picture's greys.
func (c *checker) decoded(p picture) (*stencil.Picture, error) {
	return parsedFile(c, p.path, func(data []byte) (*stencil.Picture, error) {
		c.makeRoom(p.pixels)
		return stencil.Decode(data)
	})
}

// makeRoom counts some more greys, and forgets the other pictures if they take too much memory.
func (c *checker) makeRoom(pixels int) {
	c.pictures.pixels += pixels
	if c.pictures.pixels <= mostPixelsHeld {
		return
	}
	c.pictures.pixels = pixels
	maps.DeleteFunc(c.parsed, func(_ string, held any) bool {
		switch held.(type) {
		case *stencil.Picture, *stencil.Colors:
			return true
		}
		return false
	})
}

// colorsOf returns the colour of each cell of a part that is an image, as it lies in the world. They are remembered,
// so the shots and layers that have one part share them.
func (c *checker) colorsOf(k *partKeys) (*image.NRGBA, error) {
	const bytesPerPixel = 4
	held := &c.pictures
	p := k.image.value
	size := stencil.Halftone{Width: k.width.value, Height: k.height.value}
	id := colorsID{halftoneID{p.path, size}, k.flip.ok, k.quarters()}
	if known, ok := held.colors[id]; ok {
		return known, nil
	}
	pixels, err := parsedFile(c, p.path, func(data []byte) (*stencil.Colors, error) {
		c.makeRoom(bytesPerPixel * p.pixels)
		return stencil.DecodeColors(data)
	})
	if err != nil {
		return nil, err
	}
	if held.colors == nil || held.colorBytes > mostPixelsHeld {
		held.colors = map[colorsID]*image.NRGBA{}
		held.colorBytes = 0
	}
	held.colors[id] = size.Colors(pixels, id.mirrored, id.quarters)
	held.colorBytes += len(held.colors[id].Pix)
	return held.colors[id], nil
}

// halftoned returns a picture's cells. They are remembered, since a variation is drawn once to check it and
// again to render it.
func (c *checker) halftoned(p picture, halftone stencil.Halftone) (pictureCells, error) {
	held := &c.pictures
	id := halftoneID{p.path, halftone}
	if known, ok := held.halftones[id]; ok {
		return known, nil
	}
	pixels, err := c.decoded(p)
	if err != nil {
		return pictureCells{}, err
	}
	cells, size, err := halftone.Cells(pixels)
	if err != nil {
		return pictureCells{}, err
	}
	if held.halftones == nil || held.cells > maxCellsDrawn {
		held.halftones = map[halftoneID]pictureCells{}
		held.cells = 0
	}
	held.cells += size.X * size.Y
	held.halftones[id] = pictureCells{cells, size, pixels.MayBeTurned}
	return held.halftones[id], nil
}

func (k *partKeys) halftone() stencil.Halftone {
	return stencil.Halftone{
		Width:     k.width.value,
		Height:    k.height.value,
		Threshold: int(bigint.Round(bigint.Scaled(k.threshold.or(big.NewRat(1, 2)), 256)).Int64()),
		Dither:    k.dither.value,
		Invert:    k.invert.value,
	}
}

func (c *checker) drawPicture(k *partKeys) (pattern.Pattern, error) {
	drawn, err := c.halftoned(k.image.value, k.halftone())
	if err != nil {
		return pattern.Pattern{}, err
	}
	c.afford(k.image.node, drawn.size)
	name := k.image.node.Text
	if drawn.mayBeTurned && !k.rotate.given() {
		c.warn("cannot read the Exif tags of %s, which may say which way is up; "+
			"if it lies on its side, add rotate", name)
	}
	if drawn.cells.Empty() && !isZero(k.threshold) { // which asks for an image's colours alone
		c.warn("no pixel of %s passes the threshold, so it has no cells; try invert, dither or another threshold", name)
	}
	return pattern.Pattern{}.With(drawn.cells, life.NewRect(0, 0, int64(drawn.size.X), int64(drawn.size.Y))), nil
}
