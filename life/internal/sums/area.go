package sums

// area is the cells from left, top up to but not including right, bottom.
type area struct{ left, top, right, bottom int64 }

func (a area) empty() bool { return a.left >= a.right || a.top >= a.bottom }

func (a area) grown(by int64) area { return area{a.left - by, a.top - by, a.right + by, a.bottom + by} }

func (a area) moved(dx, dy int64) area {
	return area{a.left + dx, a.top + dy, a.right + dx, a.bottom + dy}
}

func (a area) within(b area) area {
	return area{max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)}
}

func (a area) union(b area) area {
	if a.empty() {
		return b
	}
	return area{min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)}
}
