package tiles

import (
	"slices"

	"github.com/lifereel/lifereel/internal/life/quadtree"
	"github.com/lifereel/lifereel/life/internal/kernel"
)

// tileAt returns the tile at a position inside the world, making it if need be.
func (e *Engine) tileAt(at key) *tile {
	if t := e.index[at]; t != nil {
		return t
	}
	var t *tile
	var even, odd []quadtree.Tile
	if n := len(e.spare); n > 0 {
		t = e.spare[n-1]
		e.spare = e.spare[:n-1]
		even, odd = t.planes(0), t.planes(1)
	} else {
		depth := len(e.blank)
		both := make([]quadtree.Tile, 2*depth)
		t = new(tile)
		even, odd = both[:depth], both[depth:]
	}
	*t = tile{at: at, due: -1, border: newBorder(e.grid, at)}
	t.around[0][kernel.Self], t.around[1][kernel.Self] = even, odd
	e.index[at] = t
	e.all = append(e.all, t)
	for i := range t.near {
		other := e.index[at.beside(i)]
		e.link(t, i, other)
		if other != nil {
			e.link(other, len(t.near)-1-i, t)
			t.busy |= other.busy >> kernel.Self & 1 << i
		}
	}
	e.linkPartners(t, t)
	return t
}

// linkPartners tells the tiles across the world's edges from t that it is now as, which may be nil.
func (e *Engine) linkPartners(t, as *tile) {
	if t.border == nil {
		return
	}
	for i, p := range t.border.partners {
		if other := e.index[p.at]; other != nil {
			t.border.partners[i].tile = other
			other.border.partners[other.border.partnerAt(t.at)].tile = as
		}
	}
}

func (e *Engine) link(t *tile, i int, other *tile) {
	t.near[i] = other
	for parity := range t.around {
		if other == nil {
			t.around[parity][i] = e.blank
		} else {
			t.around[parity][i] = other.planes(parity)
		}
	}
}

// sweep removes the tiles that are asleep and empty.
func (e *Engine) sweep() {
	e.all = slices.DeleteFunc(e.all, func(t *tile) bool {
		if t.due == e.steps || t.count(0) > 0 || t.count(1) > 0 {
			return false
		}
		for i, other := range t.near {
			if other != nil && other != t {
				e.link(other, len(t.near)-1-i, nil)
			}
		}
		e.linkPartners(t, nil)
		delete(e.index, t.at)
		e.spare = append(e.spare, t)
		return true
	})
	e.swept = len(e.all)
}
