package surface

import (
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"

	"golang.org/x/image/font/sfnt"
)

// Places within a TrueType file and its tables, in bytes.
const (
	directoryStart   = 12
	directoryEntry   = 16
	headAdjustment   = 8
	headLongOffsets  = 50
	hheaMetricsCount = 34
	maxpGlyphCount   = 4
)

var bigEndian = binary.BigEndian

// subsetTrueType returns a font with only the given glyphs, numbered in that order, and only the tables
// that a PDF needs. It is for the built-in fonts: it trusts the data, and no glyph may be made of others.
func subsetTrueType(data []byte, glyphs []sfnt.GlyphIndex) []byte {
	source := splitTables(data)
	subset := fontTables{}
	for _, tag := range []string{"head", "hhea", "maxp", "cvt ", "fpgm", "prep"} {
		subset[tag] = slices.Clone(source[tag])
	}
	subset["loca"] = make([]byte, 4)
	for _, index := range glyphs {
		subset["glyf"] = padded(append(subset["glyf"], source.outline(int(index))...))
		subset["loca"] = bigEndian.AppendUint32(subset["loca"], uint32(len(subset["glyf"])))
		subset["hmtx"] = append(subset["hmtx"], source.metrics(int(index))...)
	}
	bigEndian.PutUint32(subset["head"][headAdjustment:], 0)
	bigEndian.PutUint16(subset["head"][headLongOffsets:], 1)
	bigEndian.PutUint16(subset["hhea"][hheaMetricsCount:], uint16(len(glyphs)))
	bigEndian.PutUint16(subset["maxp"][maxpGlyphCount:], uint16(len(glyphs)))
	return subset.join()
}

// fontTables is a TrueType font's tables, by their tags.
type fontTables map[string][]byte

func splitTables(data []byte) fontTables {
	tables := fontTables{}
	for i := range int(bigEndian.Uint16(data[4:])) {
		entry := data[directoryStart+i*directoryEntry:]
		start, length := bigEndian.Uint32(entry[8:]), bigEndian.Uint32(entry[12:])
		tables[string(entry[:4])] = data[start:][:length]
	}
	return tables
}

func (t fontTables) outline(glyph int) []byte {
	start := func(glyph int) int {
		if bigEndian.Uint16(t["head"][headLongOffsets:]) == 1 {
			return int(bigEndian.Uint32(t["loca"][4*glyph:]))
		}
		return 2 * int(bigEndian.Uint16(t["loca"][2*glyph:]))
	}
	return t["glyf"][start(glyph):start(glyph+1)]
}

// metrics returns a glyph's advance and left bearing. The last glyphs of a font may share one advance.
func (t fontTables) metrics(glyph int) []byte {
	count := int(bigEndian.Uint16(t["hhea"][hheaMetricsCount:]))
	if glyph < count {
		return t["hmtx"][4*glyph:][:4]
	}
	return slices.Concat(t["hmtx"][4*(count-1):][:2], t["hmtx"][4*count+2*(glyph-count):][:2])
}

// join returns the tables as a file.
func (t fontTables) join() []byte {
	const version, wholeChecksum = 0x00010000, 0xb1b0afba
	depth := bits.Len(uint(len(t))) - 1 // of a binary search of the directory
	file := bigEndian.AppendUint32(nil, version)
	for _, field := range []int{len(t), directoryEntry << depth, depth, directoryEntry * (len(t) - 1<<depth)} {
		file = bigEndian.AppendUint16(file, uint16(field))
	}
	var body []byte
	starts := map[string]int{}
	for _, tag := range slices.Sorted(maps.Keys(t)) {
		starts[tag] = directoryStart + len(t)*directoryEntry + len(body)
		table := padded(t[tag])
		file = append(file, tag...)
		file = bigEndian.AppendUint32(file, checksum(table))
		file = bigEndian.AppendUint32(file, uint32(starts[tag]))
		file = bigEndian.AppendUint32(file, uint32(len(t[tag])))
		body = append(body, table...)
	}
	file = append(file, body...)
	bigEndian.PutUint32(file[starts["head"]+headAdjustment:], wholeChecksum-checksum(file))
	return file
}

// padded fills data out to a multiple of four bytes.
func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func checksum(data []byte) (sum uint32) {
	for word := range slices.Chunk(data, 4) {
		sum += bigEndian.Uint32(word)
	}
	return sum
}
