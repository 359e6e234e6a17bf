package kernel

import "github.com/lifereel/lifereel/internal/life/quadtree"

// lifePortable writes the next generation under B3/S23 to dst, and returns the union of the rows'
// changes, and the changes in the first and last row.
//
// Each row is first added to its own left and right shifts, which gives a two-bit count for every
// three cells in a line. Three such counts add up to the 3×3 block, and a cell is alive next if
// its block holds three, or four with itself among them.
func lifePortable(dst *quadtree.Tile, in *Around) (union, top, bottom uint64) {
	west, east := &in[3][0], &in[5][0]
	middle := &in[Self][0]
	oldTop, oldBottom := dst[0], dst[last]
	above0, above1 := addAcross(in[0][0][last], in[1][0][last], in[2][0][last])
	here0, here1 := addAcross(west[0], middle[0], east[0])
	for y := range side {
		var below0, below1 uint64
		if y < last {
			below0, below1 = addAcross(west[y+1], middle[y+1], east[y+1])
		} else {
			below0, below1 = addAcross(in[6][0][0], in[7][0][0], in[8][0][0])
		}
		ones, carry := add(above0, here0, below0)
		twos, fours := add(above1, here1, below1)
		onePair := (carry ^ twos) &^ fours
		twoPairs := (carry ^ fours) &^ (carry ^ twos)
		next := ones&onePair | twoPairs&middle[y]&^ones
		union |= dst[y] ^ next
		dst[y] = next
		above0, above1 = here0, here1
		here0, here1 = below0, below1
	}
	return union, oldTop ^ dst[0], oldBottom ^ dst[last]
}

func addAcross(west, row, east uint64) (sum, carry uint64) {
	return add(row<<1|west>>last, row, row>>1|east<<last)
}

func add(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }
