package preview

import (
	"slices"

	"github.com/lifereel/lifereel/internal/scene"
)

// facet is one thing that the page can change.
type facet int

const (
	cellsFacet facet = iota
	viewFacet
	gridFacet
	paletteFacet
	facetCount
)

var facetNames = [facetCount]string{"cells", "view", "grid", "palette"}

// edits has the overrides of each facet, or nil.
type edits [facetCount][]string

func (e edits) sets() []string { return slices.Concat(e[:]...) }

func (e edits) without(facets ...facet) edits {
	for _, f := range facets {
		e[f] = nil
	}
	return e
}

func (e edits) names() []string {
	names := []string{}
	for f, sets := range e {
		if sets != nil {
			names = append(names, facetNames[f])
		}
	}
	return names
}

// facets is what a source itself says about each facet.
type facets struct {
	texts  [facetCount]string
	scene  *scene.Piece
	varied []string // overrides that leave only the first variation
}

func facetsOf(p *scene.Project) facets {
	return facets{[facetCount]string{
		cellsFacet:   p.Written("seed") + p.Written("time"),
		viewFacet:    p.Written("camera") + p.Written("canvas"),
		gridFacet:    p.Written("style.grid"),
		paletteFacet: p.Written("style.palette") + p.Written("style.background") + p.Written("style.pens"),
	}, p.First(), p.FirstVariation()}
}

func (now facets) differences(before facets) (changed []facet) {
	for f := range facetCount {
		if now.texts[f] != before.texts[f] || f <= viewFacet && before.scene != nil && !now.scene.FirstLayer().Source.Seed.Equal(before.scene.FirstLayer().Source.Seed) {
			changed = append(changed, f)
		}
	}
	return changed
}
