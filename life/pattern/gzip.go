package pattern

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/lifereel/lifereel/internal/mistake"
)

// gunzip measures before it unpacks, so that a small file that unpacks to a huge one takes no memory.
func gunzip(packed []byte) ([]byte, error) {
	size, err := unpack(io.Discard, packed)
	if size > maxFileBytes {
		return nil, mistake.Newf("the file unpacks to more than %d MB", maxFileBytes>>20).
			Try("that is the most that can be read")
	}
	if err != nil {
		return nil, mistake.Newf("cannot unpack this gzip file: %v", err).
			Try("it may be damaged or cut short; fetch it again")
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead)) // with that to spare, it never grows
	_, err = unpack(data, packed)
	return data.Bytes(), err
}

// unpack stops at one byte more than a file may have.
func unpack(w io.Writer, packed []byte) (size int64, err error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return 0, err
	}
	return io.Copy(w, io.LimitReader(r, maxFileBytes+1))
}
