package encode

import (
	"cmp"
	"math"
	"slices"
)

// thresholds is Bayer's matrix. It is fixed to the picture, so that it does not crawl as diffused errors would.
var thresholds = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

// mixture shows a colour as so many sixteenths of one index, and the rest of another.
type mixture struct{ near, far, share uint8 }

// sortedPalette is in order of green, which lets a search pass over most of it.
type sortedPalette struct {
	colors []rgb
	first  [256]uint8 // the place of each level of green
}

func sorted(colors []rgb) *sortedPalette {
	slices.SortStableFunc(colors, func(a, b rgb) int { return cmp.Compare(a[1], b[1]) })
	p := &sortedPalette{colors: colors}
	place := 0
	for green := range p.first {
		for place < len(colors)-1 && colors[place][1] < int32(green) {
			place++
		}
		p.first[green] = uint8(place)
	}
	return p
}

func (c rgb) minus(d rgb) rgb { return rgb{c[0] - d[0], c[1] - d[1], c[2] - d[2]} }

func (c rgb) dot(d rgb) int32 { return seen[0]*c[0]*d[0] + seen[1]*c[1]*d[1] + seen[2]*c[2]*d[2] }

// nearest returns the index of the colour that is nearest to one, which need not exist, but for one index.
func (p *sortedPalette) nearest(c rgb, except int) (best int) {
	least := int32(math.MaxInt32)
	start := int(p.first[min(max(c[1], 0), 0xff)])
	for _, way := range [2]int{1, -1} {
		for i := start + min(way, 0); i >= 0 && i < len(p.colors); i += way {
			other := &p.colors[i]
			r, g, b := other[0]-c[0], other[1]-c[1], other[2]-c[2]
			distance := seen[1] * g * g
			if distance >= least {
				break
			}
			if distance += seen[0]*r*r + seen[2]*b*b; distance < least && i != except {
				best, least = i, distance
			}
		}
	}
	return best
}

// mixtureFor returns the nearest colour alone if nobody could tell, and otherwise with some of one from the other
// side, which hides the edges of bands.
func (p *sortedPalette) mixtureFor(c rgb) mixture {
	const (
		unseen    = 11           // a level in each channel
		tooGrainy = 11 * 32 * 32 // a pair 32 levels apart in each
	)
	near := p.nearest(c, -1)
	miss := c.minus(p.colors[near])
	alone := mixture{near: uint8(near)}
	if miss.dot(miss) <= unseen {
		return alone
	}
	far := p.nearest(rgb{c[0] + 2*miss[0], c[1] + 2*miss[1], c[2] + 2*miss[2]}, near)
	way := p.colors[far].minus(p.colors[near])
	length := way.dot(way)
	if length == 0 || length > tooGrainy {
		return alone
	}
	return mixture{uint8(near), uint8(far), uint8(max(16*miss.dot(way)+length/2, 0) / length)}
}
