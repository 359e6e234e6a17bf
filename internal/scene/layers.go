package scene

import (
	"cmp"
	"image/color"
	"math/big"
	"strconv"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/internal/picture/light"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/timeline"
)

const maxLayers = 16

var layerList = &list{
	key: "layers", item: "layer", most: maxLayers, example: "{title: pink, style.palette: [hotpink], blend: multiply}",
	scope: scope{
		shared: []string{
			"time", "canvas", "camera", "music", "overlays", "sheet", "shots", "panels", "layers",
			"style.background", "style.font", "style.spacetime",
		},
		refusal: "all the layers share one %s",
	},
	apart:   []string{"layers", "overlays", "music", "sheet"},
	ownKeys: func() []key { return new(layerKeys).table() },
}

type layerKeys struct {
	blend   setting[paint.Blend]
	opacity setting[*big.Rat]
	offset  setting[[]units.Length]
}

func (k *layerKeys) table() []key {
	blend := choice("blend", map[string]paint.Blend{
		"normal": paint.Normal, "multiply": paint.Multiply, "screen": paint.Screen, "add": paint.Add,
	})
	return animated(
		k.blend.key("blend", blend, "How the layer mixes with what lies beneath it. multiply overprints, as inks do."),
		k.opacity.key("opacity", share, "How much the layer shows, from 0 to 1."),
		k.offset.key("offset", tuple(scalar(units.ParseOffset), 2, "[0.3mm, 0mm]"),
			"How far the layer is moved to the right, and down."),
	)
}

// resolveLayers returns those that a document lists or, if it lists none, its own. It may give its own layer the
// background of the first.
func (c *checker) resolveLayers(d *document, own *Layer) (layers []Layer) {
	if d.keys.panels.given() { // each panel reads them for itself
		return []Layer{*own}
	}
	style := d.keys.style.value
	choosesBackground := style.background.given() || style.palette.given() || len(own.Styles.Curves) > 0
	c.expand(d, layerList, d.keys.layers.value, nil, func(i item) {
		var ground *timeline.Changing[color.NRGBA]
		if choosesBackground || len(layers) > 0 {
			ground = new(own.backgrounds())
		}
		layer := c.resolveListedLayer(d, i, ground)
		if ground == nil {
			own.Styles = layer.Styles
			own.Style = layer.Style
		}
		if !choosesBackground {
			c.warnOfDarkOverprint(layer)
		}
		layers = append(layers, layer)
	})
	if layers == nil {
		return []Layer{*own}
	}
	honeycomb := layers[0].Style.Honeycomb
	for i := range layers {
		layers[i].restyle(func(s *Style) { s.Honeycomb = honeycomb }) // they share one view
	}
	return layers
}

// warnOfDarkOverprint says so if a layer multiplies on a dark background that the scene did not choose.
func (c *checker) warnOfDarkOverprint(layer Layer) {
	if layer.Layering.First().Blend == paint.Multiply && !light.Pale(layer.Style.background()) {
		c.warn("layer %s multiplies, which cannot show on the dark background; "+
			"give the scene a pale style.background, or use blend: screen", layer.Name)
	}
}

func (c *checker) resolveListedLayer(d *document, i item, ground *timeline.Changing[color.NRGBA]) Layer {
	own := c.readDocument(i.root, d.continues.ofLayer(i.number))
	own.Canvas = d.Canvas
	c.checkAnimatedPaths(own, layerList)
	layer := c.resolveLayer(own, c.resolveSeed(own.root, &own.keys, own.continues), ground)
	layer.Name = cmp.Or(i.title(), strconv.Itoa(i.number+1))
	keys := ownKeysOf[layerKeys](c, i)
	layer.BlendPlace = own.placeOf(keys.blend.node, i.written)
	layering := changing(c, own.animation(""), keys, layer.Source.Rule,
		func(c *checker, k layerKeys, _ timeline.Reader) paint.Layering {
			return c.resolveLayering(k, layer.Name, own.Canvas)
		})
	layer.Layering = &layering
	return layer
}

func (c *checker) resolveLayering(k layerKeys, name string, canvas Canvas) paint.Layering {
	layering := paint.Layering{Name: name, Blend: k.blend.value, Opacity: bigint.Float(k.opacity.or(big.NewRat(1, 1)))}
	if !k.offset.ok {
		return layering
	}
	for _, length := range k.offset.value {
		if canvas.OnPaper() && length.Bare() {
			c.fail(k.offset.node, mistake.New("on paper, a length needs its unit", "write it as in [0.3mm, 0mm]"))
		}
	}
	layering.Offset = surface.Pt(canvas.Pixels(k.offset.value[0]), canvas.Pixels(k.offset.value[1]))
	if max(layering.Offset.X, -layering.Offset.X, layering.Offset.Y, -layering.Offset.Y) > maxCanvasSide {
		c.fail(k.offset.node, mistake.New("this offset is larger than any picture", "use a smaller one"))
	}
	return layering
}

// backgrounds returns the layer's at each instant.
func (l *Layer) backgrounds() timeline.Changing[color.NRGBA] {
	return timeline.Derived(l.Styles, Style.background)
}

// restyle makes a change to the layer's style at every instant.
func (l *Layer) restyle(change func(*Style)) {
	l.Styles = timeline.Derived(l.Styles, func(s Style) Style {
		change(&s)
		return s
	})
	change(&l.Style)
}
