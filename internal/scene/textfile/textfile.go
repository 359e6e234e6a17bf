// Package textfile reads text as people save it.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/mistake"
)

// Open opens a regular file. Anything else is refused, since reading a pipe or a device that a
// scene names could block for ever.
func Open(path string) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, mistake.Newf("there is no file %q", path).Try("check the name and the folder")
	case err == nil && !info.Mode().IsRegular():
		return nil, mistake.Newf("%q is a folder or a device, not a file", path).Try("name a file")
	}
	file, err := os.Open(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, mistake.Newf("cannot read %q: %v", path, failure.Err).Try("check its name and permissions")
	}
	return file, err
}

// ReadAll reads r to its end. More than limit bytes is a mistake.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	tooLarge := mistake.Newf("the file holds more than %d MB", limit>>20).Try("that is the most that can be read")
	if held, ok := r.(*bytes.Buffer); ok && held.Len() <= limit {
		return held.Next(held.Len()), nil
	}
	var buffer bytes.Buffer
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			if info.Size() > int64(limit) {
				return nil, tooLarge
			}
			buffer.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	if _, err := buffer.ReadFrom(io.LimitReader(r, int64(limit))); err != nil {
		return nil, err
	}
	_, err := io.ReadFull(r, make([]byte, 1))
	switch {
	case err == nil:
		return nil, tooLarge
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return buffer.Bytes(), nil
}

// Clean converts UTF-16 to UTF-8, drops a byte-order mark, ends every line with LF, and blanks a
// Markdown fence that was pasted along with the text. Other bytes pass through, valid UTF-8 or not.
func Clean(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		whole := data[:len(data)&^1]
		data, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(whole) // it replaces what is invalid
	}
	data = bytes.TrimLeft(data, "\ufeff")
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("```")) {
		data = codeFence.ReplaceAll(data, nil)
	}
	return data
}

var codeFence = lazyregexp.New("(?m)^[ \t]*```\\w*[ \t]*$")

// utf16Order recognises UTF-16 by its byte-order mark, or by starting with two ASCII characters. Files with no
// mark open in every release, so the mark alone cannot decide.
func utf16Order(data []byte) (order unicode.Endianness, ok bool) {
	if len(data) < 4 {
		return order, false
	}
	switch {
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return unicode.BigEndian, true
	}
	return order, false
}
