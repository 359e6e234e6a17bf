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
	plain         int16    // how much of the ink is of about its mean colour, and on no edge
}

func apart[T int16 | int64 | uint8](a, b T) int64 { return int64(max(a, b)) - int64(min(a, b)) }

func differ(a, b color.NRGBA) bool {
	const plainly = 48
	return apart(a.R, b.R)+apart(a.G, b.G)+apart(a.B, b.B)+apart(a.A, b.A) > plainly
}

// likenessOf takes a picture's commonest colour for its background.
func likenessOf(picture *image.NRGBA) *likeness {
	size := picture.Rect.Size()
	background := commonestColor(picture)
	usualInk := meanInk(picture, background)
	var inked, detail, pixels [patches * patches]int64
	var mirrored [2]int64
	var ink, plain int64
	for i := range size.X * size.Y {
		x, y := i%size.X, i/size.X
		patch := y*patches/size.Y*patches + x*patches/size.X
		c := picture.NRGBAAt(x, y)
		pixels[patch]++
		onEdge := differ(c, picture.NRGBAAt(max(x-1, 0), y)) || differ(c, picture.NRGBAAt(x, max(y-1, 0)))
		if onEdge {
			detail[patch]++
		}
		if !differ(c, background) {
			continue
		}
		inked[patch]++
		ink++
		if !onEdge && !differ(c, usualInk) {
			plain++
		}
		for way, otherY := range []int{y, size.Y - 1 - y} {
			if !differ(c, picture.NRGBAAt(size.X-1-x, otherY)) {
				mirrored[way]++
			}
		}
	}
	l := &likeness{
		mirrored: [2]int16{thousandths(mirrored[0], ink), thousandths(mirrored[1], ink)},
		plain:    thousandths(plain, ink),
	}
	for patch, count := range pixels {
		l.inked[patch] = thousandths(inked[patch], count)
		l.detail[patch] = thousandths(detail[patch], count)
	}
	for channel, value := range []uint8{usualInk.R, usualInk.G, usualInk.B} {
		l.hue[channel] = thousandths(int64(value), 255)
	}
	return l
}

func thousandths(part, whole int64) int16 { return int16(1000 * part / max(whole, 1)) }

// meanInk returns the mean colour of all that is not background.
func meanInk(picture *image.NRGBA, background color.NRGBA) color.NRGBA {
	var sums [4]int64
	var count int64
	for i := range picture.Rect.Dx() * picture.Rect.Dy() {
		c := picture.NRGBAAt(i%picture.Rect.Dx(), i/picture.Rect.Dx())
		if !differ(c, background) {
			continue
		}
		count++
		for channel, value := range []uint8{c.R, c.G, c.B, c.A} {
			sums[channel] += int64(value)
		}
	}
	mean := func(channel int) uint8 { return uint8(sums[channel] / max(count, 1)) }
	return color.NRGBA{R: mean(0), G: mean(1), B: mean(2), A: mean(3)}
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
	const (
		fewestCells, enoughCells      = 20, 1000
		leastInk                      = 10
		leastDetail, enoughDetail     = 8, 60
		leastIncident, enoughIncident = 150, 500
	)
	ink := sumOf(l.inked[:]) / int64(len(l.inked))
	detail := sumOf(l.detail[:]) / int64(len(l.detail))
	incident := 1000 - int64(l.plain) // edges and changes of colour
	isSpeck := population < fewestCells || ink < leastInk
	isBlot := detail < leastDetail || incident < leastIncident
	if isSpeck || isBlot {
		return 0
	}
	merit := 40 + 60*min(population, enoughCells)*min(detail, enoughDetail)/(enoughCells*enoughDetail)
	return merit * min(incident, enoughIncident) / enoughIncident
}

// distance is 0 between twins. Ink and detail are compared in proportion to how much there is, since two large shapes
// that mostly overlap look more alike than two small ones that do not.
func (l *likeness) distance(other *likeness) int64 {
	const whole = 100_000
	meanApart := func(a, b []int16) int64 { return sumApart(a, b) * whole / 1000 / int64(len(a)) }
	shareApart := func(a, b []int16) int64 { return sumApart(a, b) * whole / max(sumOf(a)+sumOf(b), 1) }
	ink := shareApart(l.inked[:], other.inked[:])
	detail := shareApart(l.detail[:], other.detail[:])
	hue := meanApart(l.hue[:], other.hue[:])
	symmetry := meanApart(l.mirrored[:], other.mirrored[:])
	return ink + detail + 3*hue + symmetry/2
}

func sumApart(a, b []int16) (sum int64) {
	for i := range a {
		sum += apart(a[i], b[i])
	}
	return sum
}
