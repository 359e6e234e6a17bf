package textfile_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

func TestClean(t *testing.T) {
	tests := []struct{ name, in, want string }{
		{"UTF-8 with a mark", "\xef\xbb\xbfab", "ab"},
		{"little-endian UTF-16", "\xff\xfea\x00\xe9\x00", "aé"},
		{"big-endian UTF-16", "\xfe\xff\x00a\x00\xe9", "aé"},
		{"little-endian with no mark", "a\x00b\x00", "ab"},
		{"big-endian with a stray byte", "\x00a\x00b\x00", "ab"},
		{"line ends", "a\r\nb\rc\n", "a\nb\nc\n"},
		{"a fence keeps its lines", "```yaml\na\n```\n", "\na\n\n"},
		{"a later fence stays", "a\n```\n", "a\n```\n"},
		{"Latin-1", "caf\xe9", "caf\xe9"},
	}
	for _, tt := range tests {
		if got := string(textfile.Clean([]byte(tt.in))); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestOnlyAFileOpens(t *testing.T) {
	folder := t.TempDir()
	for path, want := range map[string]string{folder: "not a file", filepath.Join(folder, "a"): "there is no file"} {
		if _, err := textfile.Open(path); !mistake.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadAllTakesExactlyItsLimit(t *testing.T) {
	const text = "12345"
	path := filepath.Join(t.TempDir(), "text")
	Must(0, os.WriteFile(path, []byte(text), 0o666))
	readers := func() []io.Reader {
		file := Must(textfile.Open(path))
		t.Cleanup(func() { _ = file.Close() })
		return []io.Reader{file, bytes.NewBufferString(text), strings.NewReader(text)}
	}
	for _, r := range readers() {
		if got, err := textfile.ReadAll(r, len(text)); err != nil || string(got) != text {
			t.Errorf("%T at the limit: got %q, %v", r, got, err)
		}
	}
	for _, r := range readers() {
		if _, err := textfile.ReadAll(r, len(text)-1); !mistake.Is(err) {
			t.Errorf("%T over the limit: got %v", r, err)
		}
	}
}
