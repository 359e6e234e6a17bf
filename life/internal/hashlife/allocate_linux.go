package hashlife

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate returns zeroed memory that will be read at random. It asks for huge pages, without which nearly every
// read of a large table also waits for the processor to look its page up.
func allocate[T any](length int) []T {
	const hugePage = 2 << 20
	values := make([]T, length)
	start := unsafe.Pointer(unsafe.SliceData(values))
	bytes := unsafe.Slice((*byte)(start), uintptr(length)*unsafe.Sizeof(values[0]))
	if len(bytes) >= 2*hugePage {
		_ = unix.Madvise(bytes[-uintptr(start)%hugePage:], unix.MADV_HUGEPAGE) // it is only advice
	}
	return values
}
