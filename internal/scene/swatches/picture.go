package swatches

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/palette"
)

// Picture is what a palette needs to know of a picture's colours.
type Picture struct {
	// Stripes has the colours in order if the picture is only stripes, as one of a palette is. Otherwise it is nil.
	Stripes []color.NRGBA
	groups  []group
}

// group is some pixels of about one colour.
type group struct {
	red, green, blue, count int64 // sums, in which a pixel counts by its alpha
	place                   place
	weight                  int64
}

func (g *group) add(other group) {
	g.red += other.red
	g.green += other.green
	g.blue += other.blue
	g.count += other.count
}

func (g *group) mean() color.NRGBA {
	channel := func(sum int64) uint8 { return uint8((0xff*sum + g.count/2) / g.count) }
	return color.NRGBA{channel(g.red), channel(g.green), channel(g.blue), 0xff}
}

// place is a colour in OkLab, in whole numbers so that they add up alike everywhere. Hue counts double, or the main
// colours of most photographs would be greys and browns.
type place [3]int64

func placeOf(c color.NRGBA) place {
	const scale = 1000
	converted, _ := colorful.MakeColor(c)
	l, a, b := converted.OkLab()
	return place{int64(math.Round(scale * l)), int64(math.Round(2 * scale * a)), int64(math.Round(2 * scale * b))}
}

// to returns the square of the distance to another place.
func (p place) to(other place) int64 {
	l, a, b := p[0]-other[0], p[1]-other[1], p[2]-other[2]
	return l*l + a*a + b*b
}

// Survey sorts the pixels of a picture by colour. Those that are mostly transparent are left out.
func Survey(pixels *image.RGBA) (*Picture, error) {
	const keptBits, dropped = 5, 8 - 5
	groups := make([]group, 1<<(3*keptBits))
	for rest := pixels.Pix; len(rest) > 0; rest = rest[4:] {
		if r, g, b, a := int64(rest[0]), int64(rest[1]), int64(rest[2]), int64(rest[3]); a >= 0x80 {
			index := (r>>dropped<<keptBits|g>>dropped)<<keptBits | b>>dropped
			groups[index].add(group{red: r, green: g, blue: b, count: a})
		}
	}
	groups = slices.Clone(slices.DeleteFunc(groups, func(g group) bool { return g.count == 0 }))
	if len(groups) == 0 {
		return nil, mistake.New("this picture is all transparent", "use one that has the palette's colours")
	}
	for i := range groups {
		groups[i].place = placeOf(groups[i].mean())
		// By the root, so that a plain backdrop does not outweigh all that stands before it.
		groups[i].weight = int64(math.Sqrt(float64(groups[i].count)))
	}
	return &Picture{Stripes: stripesOf(pixels), groups: groups}, nil
}

// stripesOf returns the colours of a picture whose rows are all alike, or whose columns are.
func stripesOf(pixels *image.RGBA) []color.NRGBA {
	upright, level := true, true
	size := pixels.Rect.Size()
	for y := 0; y < size.Y && (upright || level); y++ {
		row := pixels.Pix[y*pixels.Stride:][:4*size.X]
		upright = upright && bytes.Equal(row, pixels.Pix[:len(row)])
		level = level && bytes.Equal(row[4:], row[:len(row)-4])
	}
	var across []color.RGBA
	if upright {
		for x := range size.X {
			across = append(across, pixels.RGBAAt(x, 0))
		}
	}
	if level {
		for y := range size.Y {
			across = append(across, pixels.RGBAAt(0, y))
		}
	}
	return Thinned(broadStripes(across), Most)
}

// broadStripes returns the colour of each opaque run of pixels, but for the slivers that a JPEG or resizing leaves
// between stripes.
func broadStripes(across []color.RGBA) (colors []color.NRGBA) {
	const widestSliver, timesNarrower = 8, 6
	var widths []int
	for i, c := range across {
		if i == 0 || c != across[i-1] {
			colors = append(colors, color.NRGBA(c))
			widths = append(widths, 0)
		}
		widths[len(widths)-1]++
	}
	if colors == nil {
		return nil
	}
	sliver := min(slices.Max(widths)/timesNarrower, widestSliver)
	var broad []color.NRGBA
	for i, c := range colors {
		if c.A == 0xff && widths[i] > sliver {
			broad = append(broad, c)
		}
	}
	return slices.Compact(broad)
}

// Main returns up to so many colours that stand for all the picture's, by k-means. They are in order of lightness,
// from the one that stands out most on the background that they get.
func (p *Picture) Main(count int) []color.NRGBA {
	const rounds = 16
	centres := p.farApart(count)
	var clusters []group
	for range rounds {
		clusters = p.gather(centres)
		centres = centres[:len(clusters)]
		for i, cluster := range clusters {
			centres[i] = cluster.place
		}
	}
	var colors []color.NRGBA
	for _, cluster := range clusters {
		colors = append(colors, cluster.mean())
	}
	slices.SortStableFunc(colors, func(a, b color.NRGBA) int { return cmp.Compare(placeOf(b)[0], placeOf(a)[0]) })
	if palette.Of(colors...).Paper {
		slices.Reverse(colors)
	}
	return colors
}

// farApart starts with the commonest colour, and then adds whichever the chosen ones stand for worst.
func (p *Picture) farApart(count int) (centres []place) {
	const farthest = 1 << 24
	distances := slices.Repeat([]int64{farthest}, len(p.groups))
	for len(centres) < min(count, len(p.groups)) {
		worst := 0
		for i, g := range p.groups {
			if g.weight*distances[i] > p.groups[worst].weight*distances[worst] {
				worst = i
			}
		}
		chosen := p.groups[worst].place
		centres = append(centres, chosen)
		for i, g := range p.groups {
			distances[i] = min(distances[i], g.place.to(chosen))
		}
	}
	return centres
}

// gather joins each group to its nearest centre, and returns the clusters that are not empty.
func (p *Picture) gather(centres []place) []group {
	clusters := make([]group, len(centres))
	for _, g := range p.groups {
		nearest := 0
		for i, centre := range centres {
			if g.place.to(centre) < g.place.to(centres[nearest]) {
				nearest = i
			}
		}
		cluster := &clusters[nearest]
		cluster.add(g)
		cluster.weight += g.weight
		for axis, along := range g.place {
			cluster.place[axis] += g.weight * along
		}
	}
	clusters = slices.DeleteFunc(clusters, func(g group) bool { return g.count == 0 })
	for i := range clusters {
		for axis := range clusters[i].place {
			clusters[i].place[axis] /= clusters[i].weight
		}
	}
	return clusters
}
