package pattern_test

import (
	"bytes"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/pattern"
)

func BenchmarkReadSoup(b *testing.B) {
	var file bytes.Buffer
	soup := Must(pattern.Soup{Width: 2048, Height: 2048}.Pattern())
	if err := (pattern.File{Cells: soup.Seed()}).WritePlaintext(&file); err != nil {
		b.Fatal(err)
	}
	rows := bytes.SplitN(file.Bytes(), []byte("\n"), 3)[2]
	rle := strings.NewReplacer(".", "b", "O", "o", "\n", "$").Replace(string(rows))
	data := []byte("x = 2048, y = 2048, rule = B3/S23:T2048,2048\n" + rle + "!")
	for b.Loop() {
		Must(pattern.Read(bytes.NewBuffer(data))).Seed()
	}
}
