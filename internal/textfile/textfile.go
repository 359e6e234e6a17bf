// Package textfile reads text as people save it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"unicode/utf16"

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
	switch _, err := io.ReadFull(r, make([]byte, 1)); {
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
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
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

var codeFence = regexp.MustCompile("(?m)^[ \t]*```\\w*[ \t]*$")

// utf16Order recognises UTF-16 by its byte-order mark, or by starting with two ASCII characters.
func utf16Order(data []byte) binary.ByteOrder {
	if len(data) < 4 {
		return nil
	}
	switch {
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return binary.BigEndian
	}
	return nil
}
