package encode

const lastCode = 1<<12 - 1

// runLZW is the LZW of GIF, fed runs. It makes the same codes as any greedy LZW.
//
// For each code and colour it keeps the chain of codes that extend the code by one, two, three …
// pixels of that colour. Matching a run is then one jump along a chain, whatever its length.
type runLZW struct {
	out      bitWriter
	rootBits uint
	// chains says where each chain is in links, by colour<<12 | code. 0 is an empty one.
	chains []uint16
	// links has, for each chain, its length and then its codes. A chain has room for one less than a
	// power of two, and at least 7, so every code takes at most 8 places.
	links    [1 << 16]uint16
	free     uint16
	used     [lastCode + 1]uint32 // the chain that each code went into, to be emptied on a reset
	width    uint
	newest   uint32 // the highest code given out
	match    uint32 // the code of the pixels matched but not yet written
	matching bool
}

func (z *runLZW) clearCode() uint32 { return 1 << z.rootBits }

// start begins a picture whose indices are below 1<<rootBits.
func (z *runLZW) start(rootBits uint) {
	if z.rootBits != rootBits {
		*z = runLZW{rootBits: rootBits, chains: make([]uint16, (lastCode+1)<<rootBits)}
	}
	z.out.bytes = z.out.bytes[:0]
	z.matching = false
	z.width = rootBits + 1
	z.reset()
}

func (z *runLZW) reset() {
	z.out.write(z.clearCode(), z.width)
	for _, slot := range z.used[:z.newest+1] {
		z.chains[slot] = 0
	}
	z.free = 1
	z.width = z.rootBits + 1
	z.newest = z.clearCode() + 1
}

// add takes the next runs. Each must differ in colour from the one before.
func (z *runLZW) add(runs []run) {
	match := z.match
	for _, r := range runs {
		colour, length := uint32(r.index()), r.length()
		if !z.matching {
			match = colour
			length--
			z.matching = true
		}
		for length > 0 {
			slot := colour<<12 | match
			at := z.chains[slot]
			known := z.links[at]
			if length <= int(known) {
				match = uint32(z.links[at+uint16(length)])
				break
			}
			if known > 0 {
				match = uint32(z.links[at+known])
			}
			z.out.write(match, z.width)
			match = colour
			length = length - int(known) - 1
			z.newest++
			if z.newest == lastCode {
				z.reset()
				continue
			}
			if z.newest == 1<<(z.width&15) {
				z.width++
			}
			switch {
			case known == 0:
				at = z.free
				z.free += 8
			case known >= 7 && known&(known+1) == 0: // it is full, and moves to the end
				copy(z.links[z.free:], z.links[at:at+known+1])
				at = z.free
				z.free += 2 * (known + 1)
			}
			z.chains[slot] = at
			z.used[z.newest&lastCode] = slot
			z.links[at] = known + 1
			z.links[at+known+1] = uint16(z.newest)
		}
	}
	z.match = match
}

// finish returns the picture's codes, valid until the next start.
func (z *runLZW) finish() []byte {
	z.out.write(z.match, z.width)
	if z.newest+1 == 1<<z.width {
		z.width++
	}
	z.out.write(z.clearCode()+1, z.width)
	z.out.flush()
	return z.out.bytes
}
