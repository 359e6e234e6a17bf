package encode

// rgb is the levels of a colour's channels.
type rgb [3]int32

func rgbOf(pixel uint32) rgb {
	return rgb{int32(uint8(pixel)), int32(uint8(pixel >> 8)), int32(uint8(pixel >> 16))}
}

// seen is how much the eye makes of a squared difference in each channel.
var seen = rgb{3, 6, 2}

// cluster is some colours that one of a palette stands for.
type cluster struct {
	colors []counted
	mean   rgb
	// loss is the squared error of showing them all as the mean, of which the most is in the channel widest.
	loss   int64
	widest int
	split  int32 // colours up to this level of that channel are below the mean
}

// quantize returns a palette of at most so many colours that is near to some, which it reorders. It keeps halving
// the cluster that loses most, in whole numbers, so that every machine gives the same palette.
func quantize(colors []counted, most int) []rgb {
	var palette []rgb
	if len(colors) <= most {
		for _, c := range colors {
			palette = append(palette, rgbOf(c.pixel))
		}
		return palette
	}
	clusters := []cluster{clusterOf(colors)}
	for len(clusters) < most {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].loss > worst.loss {
				worst = &clusters[i]
			}
		}
		lower, upper := worst.halves()
		*worst = clusterOf(lower)
		clusters = append(clusters, clusterOf(upper))
	}
	for _, c := range clusters {
		palette = append(palette, c.color())
	}
	return palette
}

func clusterOf(colors []counted) cluster {
	var weight int64
	var sums, squares [3]int64
	for _, c := range colors {
		w := int64(c.weight)
		r, g, b := int64(uint8(c.pixel)), int64(uint8(c.pixel>>8)), int64(uint8(c.pixel>>16))
		weight += w
		sums[0], sums[1], sums[2] = sums[0]+w*r, sums[1]+w*g, sums[2]+w*b
		squares[0], squares[1], squares[2] = squares[0]+w*r*r, squares[1]+w*g*g, squares[2]+w*b*b
	}
	result := cluster{colors: colors}
	var most int64
	for i, sum := range sums {
		mean := (sum + weight/2) / weight
		loss := int64(seen[i]) * (squares[i] - 2*mean*sum + mean*mean*weight)
		result.mean[i] = int32(mean)
		result.loss += loss
		if loss > most {
			most, result.widest, result.split = loss, i, int32(sum/weight)
		}
	}
	return result
}

// halves returns the colours on either side of the mean. Neither is empty, if the cluster has any loss.
func (c *cluster) halves() (lower, upper []counted) {
	colors, below := c.colors, 0
	for i := range colors {
		if int32(uint8(colors[i].pixel>>(8*c.widest))) <= c.split {
			colors[i], colors[below] = colors[below], colors[i]
			below++
		}
	}
	return colors[:below], colors[below:]
}

// color returns the mean, unless one colour is a good part of the cluster. A flat area thus keeps its exact colour
// from frame to frame, whatever else changes.
func (c *cluster) color() rgb {
	var total int64
	heaviest := c.colors[0]
	for _, member := range c.colors {
		total += int64(member.weight)
		if member.weight > heaviest.weight {
			heaviest = member
		}
	}
	if 3*int64(heaviest.weight) > total {
		return rgbOf(heaviest.pixel)
	}
	return c.mean
}
