package scene

import (
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/stencil"
	"github.com/lifereel/lifereel/internal/scene/swatches"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
	"github.com/lifereel/lifereel/palette"
)

// defaultMainColors is how many a palette takes from a photograph.
const defaultMainColors = 6

var pictureExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".bmp"}

// paletteSource is what a file has for a palette: a list of colours, or a picture to choose them from.
type paletteSource struct {
	listed  []color.NRGBA
	picture *swatches.Picture
}

type paletteFileKeys struct {
	file   setting[*paletteSource]
	colors setting[int]
}

func (k *paletteFileKeys) table() []key {
	return []key{
		required(k.file.key("file", loadedBy((*checker).paletteSource),
			"A GIMP palette (.gpl), a list of hex colours, or an image.")),
		k.colors.key("colors", between(1, swatches.Most), "How many colours to take from the file."),
	}
}

func (k paletteFileKeys) palette() (palette.Palette, error) {
	source := k.file.value
	switch {
	case source.picture == nil:
		return palette.Of(swatches.Thinned(source.listed, k.colors.or(swatches.Most))...), nil
	case source.picture.Stripes != nil:
		return palette.Of(swatches.Thinned(source.picture.Stripes, k.colors.or(swatches.Most))...), nil
	}
	return palette.Of(source.picture.Main(k.colors.or(defaultMainColors))...), nil
}

func (c *checker) paletteSource(name *yamltree.Node) (*paletteSource, error) {
	path := c.inputPath(name)
	return parsedFile(c, path, func(data []byte) (*paletteSource, error) {
		if slices.Contains(pictureExtensions, strings.ToLower(filepath.Ext(path))) {
			return pictureSource(data)
		}
		listed, err := swatches.Listed(data)
		if err != nil && mistake.From(err).Line > 0 {
			err = inFile(path, err)
		}
		return &paletteSource{listed: listed}, err
	})
}

func pictureSource(data []byte) (*paletteSource, error) {
	decoded, err := stencil.DecodeColors(data)
	if err != nil {
		return nil, err
	}
	picture, err := swatches.Survey(decoded.Pixels)
	return &paletteSource{picture: picture}, err
}

// orPaletteFile is some way of writing colours, or else a map that names a file of them.
func orPaletteFile(written kind[palette.Palette]) kind[palette.Palette] {
	file := refined(section[paletteFileKeys](), paletteFileKeys.palette)
	return eitherBy(func(n *yamltree.Node) bool { return n.Kind == yamltree.Map }, file, written)
}
