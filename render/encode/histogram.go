package encode

// histogram counts the distinct colours of a picture, and numbers them in the order in which they come.
type histogram struct {
	colors []counted
	slots  []int32 // a hash table of colours' numbers, from 1
	shift  uint
}

// counted is a colour, as a pixel without opacity, and how much of it there is.
type counted struct {
	pixel  uint32
	weight uint32
}

func (h *histogram) reset() {
	const firstBits = 12
	h.colors = h.colors[:0]
	if h.slots == nil {
		h.slots, h.shift = make([]int32, 1<<firstBits), 32-firstBits
	}
	clear(h.slots)
}

// number returns that of a colour, which it adds with no weight if it is new.
func (h *histogram) number(pixel uint32) int32 {
	slot := h.slot(pixel)
	if *slot != 0 {
		return *slot - 1
	}
	h.colors = append(h.colors, counted{pixel: pixel})
	*slot = int32(len(h.colors))
	if 2*len(h.colors) > len(h.slots) {
		h.grow()
	}
	return int32(len(h.colors) - 1)
}

// slot returns where a colour's number is, or would go.
func (h *histogram) slot(pixel uint32) *int32 {
	for at := int(pixel * 0x9e3779b1 >> h.shift); ; at = (at + 1) & (len(h.slots) - 1) {
		if slot := &h.slots[at]; *slot == 0 || h.colors[*slot-1].pixel == pixel {
			return slot
		}
	}
}

func (h *histogram) grow() {
	h.slots = make([]int32, 2*len(h.slots))
	h.shift--
	for i, c := range h.colors {
		*h.slot(c.pixel) = int32(i + 1)
	}
}
