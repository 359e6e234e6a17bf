package scene

import (
	"github.com/lifereel/lifereel/internal/field"
	"github.com/lifereel/lifereel/internal/picture/paint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/palette"
)

// materialKeys are those of a style that give each cell something of its own.
type materialKeys struct {
	sizeBy setting[field.Kind]
}

func (k *materialKeys) materialTable() []key {
	scales := kindsByName()
	delete(scales, field.Fates{}.Name())
	delete(scales, field.Origin{}.Name())
	return animated(
		k.sizeBy.key("size_by", choice("thing to size by", scales), "What picks a cell's area."),
	)
}

// resolveMaterial settles what cells have of their own, in a style that knows what colours them. It returns the keys
// that are left for the colours.
func (c *checker) resolveMaterial(s *Style, k styleKeys, rule life.Rule) styleKeys {
	s.OwnColors = s.Levels.Kind.Traits().Dyed
	s.TrailHasColors = k.trailPalette.ok
	if s.OwnColors && s.Levels.Spacetime != nil {
		c.conflict(k.colorBy.node, "style.spacetime", "style.color_by: "+s.Levels.Kind.Name())
	}
	if s.Levels.Kind == (field.Image{}) && k.palette.ok && k.background.ok {
		c.warn("the palette%s has no effect: the image gives the cells' colours, and background the rest",
			onLine(k.palette.node))
	}
	if !k.sizeBy.ok {
		return k
	}
	return c.resolveSizes(s, k, rule)
}

func (c *checker) resolveSizes(s *Style, k styleKeys, rule life.Rule) styleKeys {
	kind, colors := k.sizeBy.value, s.Levels.Kind
	s.sizeBy = kind
	traits := kind.Traits()
	if s.Levels.Spacetime != nil && (!traits.Historic || traits.Dyed) {
		c.conflict(k.sizeBy.node, "style.spacetime", "style.size_by: "+kind.Name())
	}
	if err := field.Check(kind, rule); err != nil && kind != colors {
		c.fail(k.sizeBy.node, err)
	}
	s.Sizing = paint.Sizing{Top: defaultSpan, Curve: palette.Log}
	if top := kind.Top(rule); top > 0 {
		s.Sizing = paint.Sizing{Top: min(top, palette.MaxSpan), Tones: traits.Dyed}
	}
	// span and curve are the colours', and the sizes' if those are the same levels or have no use for them.
	spareSpan := !colors.Traits().Adjustable
	spareCurve := colors.Traits().Fates || colors.Traits().Dyed
	if traits.Adjustable && (kind == colors || spareSpan) {
		s.Sizing.Top = k.span.or(s.Sizing.Top)
	}
	if traits.Adjustable && spareSpan {
		k.span = setting[int]{}
	}
	if kind == colors || spareCurve {
		s.Sizing.Curve = k.curve.or(s.Sizing.Curve)
	}
	if spareCurve {
		k.curve = setting[palette.Curve]{}
	}
	return k
}

// Sizes returns the levels that the style's cells are sized by. Their Kind is nil if there are none.
func (s Style) Sizes() field.Spec {
	if s.sizeBy == nil {
		return field.Spec{}
	}
	sizes := field.Spec{Kind: s.sizeBy, Top: s.Sizing.Top, Spacetime: s.Levels.Spacetime, Stacked: s.Levels.Stacked}
	if s.sizeBy.Traits().Historic && !s.Sizing.Tones { // an image lies behind dead cells too
		sizes.Trail = s.Levels.Trail
	}
	return sizes
}
