package hashlife

import "sync/atomic"

// index finds ids by their hashes. Each slot holds both, so that a search reads no square but the one it is after,
// and growing reads none at all. Workers may search and fill it at the same time.
type index struct {
	slots []slot // a power of two of them
}

// slot is a hash in its high half and an id in its low half, or 0 if it is empty.
type slot uint64

func slotOf(hash uint32, n id) slot { return slot(hash)<<32 | slot(n) }

func (s slot) hash() uint32 { return uint32(s >> 32) }

func (s slot) id() id { return id(s) }

func (s *slot) load() slot { return slot(atomic.LoadUint64((*uint64)(s))) }

// home returns where the search for a hash starts. It goes on by after, until an empty slot.
func (x *index) home(hash uint32) int { return int(uint64(hash) * uint64(len(x.slots)) >> 32) }

func (x *index) after(i int) int { return (i + 1) & (len(x.slots) - 1) }

// fetch brings the homes of some hashes into the cache.
func (x index) fetch(hashes []uint32) {
	for _, hash := range hashes {
		x.slots[x.home(hash)].load()
	}
}

// first returns the first id that has some hash, or 0.
func (x *index) first(hash uint32) id {
	for i := x.home(hash); ; i = x.after(i) {
		if s := x.slots[i].load(); s.hash() == hash || s == 0 {
			return s.id()
		}
	}
}

// grow doubles the slots. No other worker may be at work.
func (x *index) grow() {
	old := x.slots
	x.slots = allocate[slot](2 * len(old))
	for _, s := range old {
		if s != 0 {
			x.place(s)
		}
	}
}

func (x *index) place(s slot) {
	i := x.home(s.hash())
	for x.slots[i] != 0 {
		i = x.after(i)
	}
	x.slots[i] = s
}

// keepOnly removes the ids that are not marked, and returns how many are left. No other worker may be at work.
func (x *index) keepOnly(keep marks) (left int64) {
	// Starting from a gap, every slot is taken out and put back no later than it was, so none is seen twice.
	i := 0
	for x.slots[i] != 0 {
		i++
	}
	for range x.slots {
		i = x.after(i)
		s := x.slots[i]
		x.slots[i] = 0
		if s != 0 && keep.has(s.id()) {
			x.place(s)
			left++
		}
	}
	return left
}
