package preview

import (
	"slices"

	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/life"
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
	texts [facetCount]string
	seed  life.Snapshot
	rule  life.Rule
}

func facetsOf(p *scene.Project) facets {
	return facets{[facetCount]string{
		cellsFacet:   p.Written("seed") + p.Written("time"),
		viewFacet:    p.Written("camera") + p.Written("canvas"),
		gridFacet:    p.Written("style.grid"),
		paletteFacet: p.Written("style.palette") + p.Written("style.background") + p.Written("style.pens"),
	}, p.First().Seed, p.First().Rule}
}

func (now facets) differences(before facets) (changed []facet) {
	for f := range facetCount {
		if now.texts[f] != before.texts[f] || f <= viewFacet && !now.seed.Equal(before.seed) {
			changed = append(changed, f)
		}
	}
	return changed
}
