package continuous

import "image"

// worker steps blocks, two at a time.
type worker struct {
	*Engine
	table []float64
}

func newWorker(e *Engine) *worker {
	return &worker{e, make([]float64, 2*e.transform.length*e.transform.stride)}
}

func (w *worker) work() {
	for {
		first := w.claim()
		if first.Empty() {
			return
		}
		w.step([2]image.Rectangle{first, w.claim()})
	}
}

// claim returns the next block in which anything can happen, or an empty one if there is none.
func (w *worker) claim() image.Rectangle {
	for {
		i := int(w.claimed.Add(1)) - 1
		if i >= len(w.blocks) {
			return image.Rectangle{}
		}
		block := w.blocks[i]
		if w.transform.Gains[0] > 0 || !w.now.emptyIn(block.Inset(-w.transform.Radius)) {
			return block
		}
		for y := block.Min.Y; y < block.Max.Y; y++ {
			clear(w.next.from(block.Min.X, y)[:block.Dx()])
		}
	}
}

// row returns one of the table's, of the first block or the second.
func (w *worker) row(block, y int) []float64 {
	t := w.transform
	return w.table[(block*t.length+y)*t.stride:][:t.stride]
}

func (w *worker) step(pair [2]image.Rectangle) {
	t := w.transform
	for i, block := range pair {
		w.load(i, block)
	}
	width := roundUp(max(pair[0].Dx(), pair[1].Dx()), groupWidth)
	w.run(t.forward, width+2*t.Radius)
	for y, taps := range t.taps {
		loops.sumAlong(w.row(0, y)[:width], taps)
		loops.sumAlong(w.row(1, y)[:width], taps)
	}
	w.run(t.backward, width)
	for i, block := range pair {
		for y := block.Min.Y; y < block.Max.Y; y++ {
			next := w.next.from(block.Min.X, y)[:roundUp(block.Dx(), stripWidth)]
			loops.grow(next, w.now.from(block.Min.X, y), w.row(i, y-block.Min.Y+t.Radius), t.Gains)
		}
	}
}

// load puts a block and its margins in the table, with zeros after them.
func (w *worker) load(i int, block image.Rectangle) {
	radius := w.transform.Radius
	for y := range w.transform.length {
		row := w.row(i, y)
		width := 0
		if !block.Empty() && y < block.Dy()+2*radius {
			width = roundUp(block.Dx()+2*radius, stripWidth)
			loops.widen(row[:width], w.now.from(block.Min.X-radius, block.Min.Y-radius+y))
		}
		clear(row[width:])
	}
}

// run does some butterflies on the table's first columns.
func (w *worker) run(list []butterfly, width int) {
	half := len(w.table) / 2
	for x := 0; x < width; x += stripWidth {
		loops.butterflies(w.table[x:half], w.table[half+x:], list)
	}
}
