package run

import (
	"image"
	"image/color"
)

const (
	judgedSide = 160 // pixels
	patches    = 8   // on a side
)

// likeness is what a glance takes in of a picture. Its shares are in thousandths.
type likeness struct {
	// inked is the share of each patch that is not background, and detail that of its pixels which are on an edge.
	inked, detail [patches * patches]int16
	hue           [3]int16 // the mean of the ink, from 0 to 1000
	mirrored      [2]int16 // how much of the ink is the same in a mirror, and after a half turn
}

func apart[T int16 | int64 | uint8](a, b T) int64 { return int64(max(a, b)) - int64(min(a, b)) }

func differ(a, b color.NRGBA) bool {
	const plainly = 48
	return apart(a.R, b.R)+apart(a.G, b.G)+apart(a.B, b.B)+apart(a.A, b.A) > plainly
}

// likenessOf takes a picture's commonest colour for its background.
func likenessOf(picture *image.NRGBA) *likeness {
	size, background := picture.Rect.Size(), commonestColor(picture)
	var inked, detail, pixels [patches * patches]int64
	var hue [3]int64
	var mirrored [2]int64
	ink := int64(0)
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		patch, c := y*patches/size.Y*patches+x*patches/size.X, picture.NRGBAAt(x, y)
		pixels[patch]++
		if differ(c, picture.NRGBAAt(max(x-1, 0), y)) || differ(c, picture.NRGBAAt(x, max(y-1, 0))) {
			detail[patch]++
		}
		if !differ(c, background) {
			continue
		}
		inked[patch]++
		ink++
		for channel, value := range []uint8{c.R, c.G, c.B} {
			hue[channel] += int64(value)
		}
		for way, otherY := range []int{y, size.Y - 1 - y} {
			if !differ(c, picture.NRGBAAt(size.X-1-x, otherY)) {
				mirrored[way]++
			}
		}
	}
	share := func(part, whole int64) int16 { return int16(1000 * part / max(whole, 1)) }
	l := &likeness{mirrored: [2]int16{share(mirrored[0], ink), share(mirrored[1], ink)}}
	for patch, count := range pixels {
		l.inked[patch], l.detail[patch] = share(inked[patch], count), share(detail[patch], count)
	}
	for channel, sum := range hue {
		l.hue[channel] = share(sum, 255*ink)
	}
	return l
}

func commonestColor(picture *image.NRGBA) (commonest color.NRGBA) {
	counts := map[color.NRGBA]int{}
	for i := range picture.Rect.Dx() * picture.Rect.Dy() {
		c := picture.NRGBAAt(i%picture.Rect.Dx(), i/picture.Rect.Dx())
		counts[c]++
		if counts[c] > counts[commonest] {
			commonest = c
		}
	}
	return commonest
}

func sumOf(shares []int16) (sum int64) {
	for _, share := range shares {
		sum += int64(share)
	}
	return sum
}

// merit is from 0, for a speck or a blot, to 100 for a picture of many cells with plenty to see.
func (l *likeness) merit(population int64) int64 {
	const fewestCells, leastInk, leastDetail, enoughCells, enoughDetail = 20, 10, 8, 1000, 60
	ink, detail := sumOf(l.inked[:])/int64(len(l.inked)), sumOf(l.detail[:])/int64(len(l.detail))
	if population < fewestCells || ink < leastInk || detail < leastDetail {
		return 0
	}
	return 40 + 60*min(population, enoughCells)*min(detail, enoughDetail)/(enoughCells*enoughDetail)
}

// distance is 0 between twins.
func (l *likeness) distance(other *likeness) int64 {
	mean := func(a, b []int16) (sum int64) {
		for i := range a {
			sum += apart(a[i], b[i])
		}
		return 100 * sum / int64(len(a))
	}
	return 2*mean(l.inked[:], other.inked[:]) + 3*mean(l.detail[:], other.detail[:]) +
		2*mean(l.hue[:], other.hue[:]) + mean(l.mirrored[:], other.mirrored[:])/2
}
