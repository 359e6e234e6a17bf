package contour

import (
	"image"
	"math"

	"github.com/lifereel/lifereel/internal/picture/surface"
)

// Map is a terrain on a grid of nodes that is fine enough to trace its bands as curves.
type Map struct {
	terrain *Terrain
	scale   *Scale
	size    image.Point   // in nodes, of which the outermost lie on the terrain's limit
	spacing surface.Point // in samples
	ground  []ground
	bands   []int16 // of each node, or sea
	visited []bool  // the crossing on the left of each node
	// First and Last are the lowest band that has any land, and the highest. Without land, Last is less.
	First, Last int
}

// NewMap returns that of a terrain that has settled.
func NewMap(t *Terrain, scale *Scale) *Map {
	const mostNodes, finest = 3 << 20, 8
	fineness := min(max(math.Sqrt(mostNodes/(t.Limit.Width()*t.Limit.Height())), 1), finest)
	m := &Map{terrain: t, scale: scale, First: math.MaxInt16, Last: sea}
	m.size = image.Pt(int(t.Limit.Width()*fineness)+2, int(t.Limit.Height()*fineness)+2)
	m.spacing = surface.Pt(t.Limit.Width()/float64(m.size.X-1), t.Limit.Height()/float64(m.size.Y-1))
	m.ground = make([]ground, m.size.X*m.size.Y)
	m.bands = make([]int16, len(m.ground))
	m.visited = make([]bool, len(m.ground))
	for i := range m.ground {
		m.ground[i] = t.at(m.place(image.Pt(i%m.size.X, i/m.size.X)))
		m.bands[i] = sea
		if m.ground[i].land > 0 {
			band := int(scale.within(scale.height(m.ground[i].level)))
			m.bands[i] = int16(band)
			m.First = min(m.First, band)
			m.Last = max(m.Last, band)
		}
	}
	return m
}

// Area returns the outline of the bands from first to last, on the canvas.
func (m *Map) Area(first, last int) (outline surface.Path) {
	m.eachRing(bandRange{first, last}, func(ring []crossing) {
		outline = m.fitter().addRing(outline, ring)
	})
	return outline
}

// Fill returns an outline of a band that runs under those after it, so that no hairline shows between them.
func (m *Map) Fill(band int) surface.Path {
	if m.terrain.Form == Heaped || m.terrain.Form == Valued { // only the first touches the coast
		return m.Area(band, m.Last)
	}
	return m.Area(band, band+1)
}

// Lines returns the contours at which a band starts, which for the first are the coast. They are closed, unless they
// end at the coast or at the terrain's limit.
func (m *Map) Lines(band int) (lines surface.Path) {
	wanted := atFloor
	if band == m.First {
		wanted = atCoast
	}
	m.eachRing(bandRange{band, m.Last}, func(ring []crossing) {
		lines = m.fitter().addLines(lines, ring, wanted)
	})
	return lines
}

func (m *Map) fitter() fitter {
	const leastTolerance = 0.1
	pitch := m.terrain.pitch()
	soft := m.terrain.Softness * pitch
	return fitter{tolerance: max(0.012*soft, leastTolerance), closest: m.spacing.X * pitch / 3, speck: 0.3 * soft}
}

func (m *Map) place(node image.Point) surface.Point {
	limit := m.terrain.Limit
	return surface.Pt(limit.Left+float64(node.X)*m.spacing.X, limit.Top+float64(node.Y)*m.spacing.Y)
}

// bandRange is the bands from first to last.
type bandRange struct{ first, last int }

func (r bandRange) has(band int16) bool { return int(band) >= r.first && int(band) <= r.last }

func (m *Map) holds(node image.Point) bool { return node.In(image.Rectangle{Max: m.size}) }

func (m *Map) index(node image.Point) int { return node.Y*m.size.X + node.X }

// boundary is what ends a range of bands.
type boundary uint8

const (
	atLimit boundary = iota
	atCoast
	atFloor
	atCeiling
)

// crossing is a point of an outline, on the canvas.
type crossing struct {
	at surface.Point
	by boundary
}

// eachRing visits the outlines of a range of bands. Solids run clockwise, and holes the other way.
func (m *Map) eachRing(bands bandRange, visit func([]crossing)) {
	clear(m.visited)
	var ring []crossing
	for y := range m.size.Y {
		wasInside := false
		for x, band := range m.bands[y*m.size.X:][:m.size.X] {
			inside := bands.has(band)
			if inside && !wasInside && !m.visited[y*m.size.X+x] {
				ring = m.follow(ring[:0], bands, image.Pt(x, y))
				visit(ring)
			}
			wasInside = inside
		}
	}
}

// follow goes once round the outline that passes on the left of a node, with the bands on its right.
func (m *Map) follow(ring []crossing, bands bandRange, start image.Point) []crossing {
	left := image.Pt(-1, 0)
	inside := func(node image.Point) bool { return m.holds(node) && bands.has(m.bands[m.index(node)]) }
	node, outward := start, left
	for {
		ring = append(ring, m.cross(bands, node, node.Add(outward)))
		if outward == left {
			m.visited[m.index(node)] = true
		}
		ahead := image.Pt(-outward.Y, outward.X)
		switch {
		case !inside(node.Add(ahead)):
			outward = ahead
		case !inside(node.Add(ahead).Add(outward)):
			node = node.Add(ahead)
		default:
			node = node.Add(ahead).Add(outward)
			outward = ahead.Mul(-1)
		}
		if node == start && outward == left {
			return ring
		}
	}
}

// cross returns where a range of bands ends, on the way from a node inside it to one outside.
func (m *Map) cross(bands bandRange, inside, outside image.Point) crossing {
	from := m.place(inside)
	if !m.holds(outside) {
		return crossing{m.terrain.onCanvas(from), atLimit}
	}
	near, far := m.ground[m.index(inside)], m.ground[m.index(outside)]
	along, by := float32(1), atCoast
	if far.land <= 0 {
		along = near.land / (near.land - far.land)
	}
	start, end := m.scale.height(near.level), m.scale.height(far.level)
	reaches := func(height int, edge boundary) {
		if share := (float32(height) - start) / (end - start); share <= along || far.land > 0 {
			along, by = min(max(share, 0), 1), edge
		}
	}
	if band := int(m.scale.within(end)); band < bands.first && bands.first > m.First {
		reaches(bands.first, atFloor)
	} else if band > bands.last && bands.last < m.Last {
		reaches(bands.last+1, atCeiling)
	}
	at := from.Plus(m.place(outside).Minus(from).Times(float64(along)))
	return crossing{m.terrain.onCanvas(at), by}
}
