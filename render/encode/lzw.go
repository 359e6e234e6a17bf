package encode

const lastCode = 1<<12 - 1

// runLZW is the LZW of GIF, fed a run at a time. It makes the same codes as any greedy LZW.
//
// For each code and colour it keeps the chain of codes that extend the code by one, two, three …
// pixels of that colour. Matching a run is then one jump along a chain, whatever its length.
type runLZW struct {
	out      bitWriter
	rootBits uint
	chains   []chain  // by colour<<12 | code
	used     []uint32 // which chains to empty on a reset
	links    []uint16 // the chains' codes
	width    uint
	newest   uint32 // the highest code given out
	match    uint32 // the code of the pixels matched but not yet written
	matching bool
}

// chain is a stretch of links. Its room is the next power of two, and at least 8.
type chain struct{ start, length uint16 }

func (z *runLZW) clearCode() uint32 { return 1 << z.rootBits }

// start begins a picture whose indices are below 1<<rootBits.
func (z *runLZW) start(rootBits uint) {
	if z.rootBits != rootBits {
		*z = runLZW{rootBits: rootBits, chains: make([]chain, (lastCode+1)<<rootBits)}
	}
	z.out.bytes, z.matching, z.width = z.out.bytes[:0], false, rootBits+1
	z.reset()
}

func (z *runLZW) reset() {
	z.out.write(z.clearCode(), z.width)
	for _, slot := range z.used {
		z.chains[slot] = chain{}
	}
	z.used, z.links = z.used[:0], z.links[:0]
	z.width, z.newest = z.rootBits+1, z.clearCode()+1
}

// add takes the next run, whose colour must differ from the last one's.
func (z *runLZW) add(colour uint8, length int) {
	match := z.match
	if !z.matching {
		match, length, z.matching = uint32(colour), length-1, true
	}
	for length > 0 {
		slot := uint32(colour)<<12 | match
		c := z.chains[slot]
		if length <= int(c.length) {
			match = uint32(z.links[int(c.start)+length-1])
			break
		}
		if c.length > 0 {
			match = uint32(z.links[c.start+c.length-1])
		}
		if z.emit(match) {
			z.extend(slot, c)
		}
		match, length = uint32(colour), length-int(c.length)-1
	}
	z.match = match
}

// emit writes a code and gives out a new one. It returns false if the codes ran out instead.
func (z *runLZW) emit(code uint32) bool {
	z.out.write(code, z.width)
	if z.newest++; z.newest == 1<<z.width {
		z.width++
	}
	if z.newest == lastCode {
		z.reset()
		return false
	}
	return true
}

// extend adds the newest code to a chain, moving the chain to the end of the links if it is full.
// Every code makes at most 8 links, so they can be counted in 16 bits.
func (z *runLZW) extend(slot uint32, c chain) {
	if c.length == 0 {
		z.used = append(z.used, slot)
	}
	if c.length == 0 || c.length >= 8 && c.length&(c.length-1) == 0 {
		start := len(z.links)
		z.links = append(z.links, make([]uint16, max(2*c.length, 8))...)
		copy(z.links[start:], z.links[c.start:c.start+c.length])
		c.start = uint16(start)
	}
	z.links[c.start+c.length] = uint16(z.newest)
	z.chains[slot] = chain{c.start, c.length + 1}
}

// finish returns the picture's codes, valid until the next start.
func (z *runLZW) finish() []byte {
	z.emit(z.match)
	z.out.write(z.clearCode()+1, z.width)
	z.out.flush()
	return z.out.bytes
}
