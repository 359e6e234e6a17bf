package encode

import (
	"encoding/binary"
	"slices"
)

// bitWriter packs codes from the lowest bit up, as both deflate and GIF do.
type bitWriter struct {
	bytes   []byte
	pending uint64
	count   uint // of the pending bits, which is under 8
}

// write appends a value of at most 56 bits. It stores a whole word and keeps the bytes that are full, since a branch
// on the count could not be predicted.
func (w *bitWriter) write(value uint64, width uint) {
	pending := w.pending | value<<(w.count&7)
	count := w.count + width
	length := len(w.bytes)
	w.bytes = append(w.bytes, 0, 0, 0, 0, 0, 0, 0, 0) // only in this form does it store no pointer for the collector
	binary.LittleEndian.PutUint64(w.bytes[length:], pending)
	w.bytes = w.bytes[:length+int(count/8)]
	w.pending = pending >> (count & 56)
	w.count = count % 8
}

func (w *bitWriter) writeCode(c code) { w.write(uint64(c.bits), uint(c.length)) }

// writeBoth appends one code and then another.
func (w *bitWriter) writeBoth(first, second code) {
	w.write(uint64(first.bits)|uint64(second.bits)<<(first.length&63), uint(first.length+second.length))
}

// writeAll appends all that another has been given.
func (w *bitWriter) writeAll(other *bitWriter) {
	bytes := other.bytes
	for ; len(bytes) >= 4; bytes = bytes[4:] {
		w.write(uint64(binary.LittleEndian.Uint32(bytes)), 32)
	}
	rest := other.pending
	for _, b := range slices.Backward(bytes) {
		rest = rest<<8 | uint64(b)
	}
	w.write(rest, 8*uint(len(bytes))+other.count)
}

// flush pads the last byte with zeros.
func (w *bitWriter) flush() { w.write(0, -w.count%8) }
