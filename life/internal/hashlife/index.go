package hashlife

// index finds ids by their hashes. Each slot holds both, so that a search reads no square but the one it is after,
// and growing reads none at all.
type index struct {
	slots []slot // a power of two of them, of which at most three quarters are used
	used  int
}

// slot is empty if its id is 0.
type slot struct {
	hash uint32
	id   id
}

func newIndex() index { return index{slots: make([]slot, pageSize)} }

// home returns where the search for a hash starts. It goes on by after, until an empty slot.
func (x *index) home(hash uint32) int { return int(uint64(hash) * uint64(len(x.slots)) >> 32) }

func (x *index) after(i int) int { return (i + 1) & (len(x.slots) - 1) }

// first returns the first id that has some hash, or 0.
func (x *index) first(hash uint32) id {
	i := x.home(hash)
	for x.slots[i].hash != hash && x.slots[i].id != 0 {
		i = x.after(i)
	}
	return x.slots[i].id
}

// fill uses the empty slot at which a search ended.
func (x *index) fill(i int, s slot) {
	x.slots[i] = s
	x.used++
	if 4*x.used > 3*len(x.slots) {
		x.grow()
	}
}

func (x *index) grow() {
	old := x.slots
	x.slots = allocate[slot](2 * len(old))
	for _, s := range old {
		if s.id != 0 {
			x.place(s)
		}
	}
}

func (x *index) place(s slot) {
	i := x.home(s.hash)
	for x.slots[i].id != 0 {
		i = x.after(i)
	}
	x.slots[i] = s
}

// keepOnly removes the ids that are not marked.
func (x *index) keepOnly(keep marks) {
	// Starting from a gap, every slot is taken out and put back no later than it was, so none is seen twice.
	i := 0
	for x.slots[i].id != 0 {
		i++
	}
	x.used = 0
	for range x.slots {
		i = x.after(i)
		s := x.slots[i]
		x.slots[i] = slot{}
		if s.id != 0 && keep.has(s.id) {
			x.place(s)
			x.used++
		}
	}
}
