package surface

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
)

// mostPDFBytes is the furthest place that the ten digits of a cross-reference can give.
const mostPDFBytes = 9_999_999_999

var errPDFTooLarge = errors.New("a PDF cannot be larger than 10 GB; choose fewer pages or fewer cells")

// object is the number of one of a PDF's objects. It prints as a reference.
type object int

func (o object) String() string { return fmt.Sprintf("%d 0 R", int(o)) }

// pdfFile writes a PDF's objects as they come, and remembers only where each one starts.
// After an error it writes nothing more.
type pdfFile struct {
	out     *bufio.Writer
	size    int64
	err     error
	offsets []int64 // of each object, from number 1
	deflate *zlib.Writer
	plain   *bufio.Writer // leads to deflate
}

func newPDFFile(w io.Writer) *pdfFile {
	const bufferBytes = 1 << 16
	f := &pdfFile{out: bufio.NewWriterSize(w, bufferBytes)}
	f.deflate = zlib.NewWriter(f)
	f.plain = bufio.NewWriterSize(f.deflate, bufferBytes)
	f.printf("%%PDF-1.4\n%%\xe2\xe3\xcf\xd3\n") // the second line marks the file as binary
	return f
}

func (f *pdfFile) Write(data []byte) (n int, err error) {
	if f.err == nil && f.size+int64(len(data)) > mostPDFBytes {
		f.err = errPDFTooLarge
	}
	if f.err == nil {
		n, f.err = f.out.Write(data)
		f.size += int64(n)
	}
	return n, f.err
}

func (f *pdfFile) printf(format string, args ...any) { _, _ = fmt.Fprintf(f, format, args...) }

// reserve numbers an object, so that others can refer to it before it is defined.
func (f *pdfFile) reserve() object {
	f.offsets = append(f.offsets, 0)
	return object(len(f.offsets))
}

func (f *pdfFile) begin(o object) {
	f.offsets[o-1] = f.size
	f.printf("%d 0 obj\n", int(o))
}

// define writes an object that was reserved.
func (f *pdfFile) define(o object, format string, args ...any) {
	f.begin(o)
	f.printf(format, args...)
	f.printf("\nendobj\n")
}

// add writes a new object.
func (f *pdfFile) add(format string, args ...any) object {
	o := f.reserve()
	f.define(o, format, args...)
	return o
}

// addStream writes a new stream, with some more entries in its dictionary. Its data is deflated as it
// is written, so its length follows it as another object. write may reserve objects, but not add any.
func (f *pdfFile) addStream(entries string, write func(*bufio.Writer)) object {
	stream := f.reserve()
	f.defineStream(stream, entries, write)
	return stream
}

// defineStream is addStream for an object that was reserved.
func (f *pdfFile) defineStream(stream object, entries string, write func(*bufio.Writer)) {
	length := f.reserve()
	f.begin(stream)
	f.printf("<</Length %v/Filter/FlateDecode%s>>\nstream\n", length, entries)
	start := f.size
	f.deflate.Reset(f)
	write(f.plain)
	_ = f.plain.Flush() // these can only fail with f.err
	_ = f.deflate.Close()
	end := f.size
	f.printf("\nendstream\nendobj\n")
	f.define(length, "%d", end-start)
}

// end writes the table of objects, and returns the file's first error.
func (f *pdfFile) end(catalog, info object) error {
	start := f.size
	count := len(f.offsets) + 1
	f.printf("xref\n0 %d\n0000000000 65535 f \n", count)
	for _, offset := range f.offsets {
		f.printf("%010d 00000 n \n", offset)
	}
	f.printf("trailer\n<</Size %d/Root %v/Info %v>>\nstartxref\n%d\n%%%%EOF\n", count, catalog, info, start)
	if f.err != nil {
		return f.err
	}
	return f.out.Flush()
}
