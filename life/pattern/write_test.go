package pattern_test

import (
	"bytes"
	"fmt"
	"image"
	"math/big"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/number/bigint"
	"github.com/lifereel/lifereel/life"
	"github.com/lifereel/lifereel/life/pattern"
)

func TestSavedFilesCarryOnHereAndInGolly(t *testing.T) {
	for _, text := range []string{"B3/S23", "B36/S23:K90*,80", "2/13/200", "B013568/S01", "R2,C0,M1,S7..12,B8..11,NM"} {
		rule := Must(life.ParseRule(text))
		seed := Random(3, image.Rect(-40, -35, 30, -5), rule.States()).Snapshot()
		seventh := Evolve(t, rule, seed, 7)
		file := pattern.File{Title: "Two\nlines!", Cells: seventh, Rule: rule, Generation: big.NewInt(7)}
		path := save(t, "saved.rle", func(b *bytes.Buffer) error { return file.WriteRLE(b) })
		want := Evolve(t, rule, seed, 12)
		loadedRule, cells, err := load(path)
		if err != nil || !cells.Equal(file.Cells) || !Evolve(t, loadedRule, cells, 5).Equal(want) {
			t.Errorf("%s does not read back: %v", text, err)
		}
		t.Run(text, func(t *testing.T) {
			if !sameShape(inGolly(t, path, rule, "12"), want) {
				t.Error("Golly reads it differently")
			}
		})
	}
}

func TestPlaintextReadsBackHereAndInGolly(t *testing.T) {
	cells := Draw("o..o///.o/....o").Snapshot()
	path := save(t, "saved.cells", func(b *bytes.Buffer) error { return pattern.File{Cells: cells}.WritePlaintext(b) })
	_, got, err := load(path)
	if err != nil || !sameShape(got, cells) || !sameShape(inGolly(t, path, life.Rule{}, "0"), cells) {
		t.Errorf("it does not read back: %v", err)
	}
	if err := (pattern.File{Cells: Draw("o2").Snapshot()}).WritePlaintext(new(bytes.Buffer)); err == nil {
		t.Error("plaintext took a third state")
	}
}

func TestAHugeMacrocellFileIsNeverExpanded(t *testing.T) {
	text := "[M2]\n$.**$.**$\n"
	for level := 4; level <= 100; level++ {
		text += fmt.Sprintln(level, level-3, level-3, level-3, level-3)
	}
	blocks := read(t, text).Seed()
	got := Evolve(t, life.Rule{}, blocks, 1001)
	if got.Population().Cmp(bigint.Pow2(2*97+2)) != 0 || !got.Equal(blocks) {
		t.Errorf("a field of 4^97 blocks has %v cells", got.Population())
	}
	err := pattern.File{Cells: blocks}.WriteRLE(new(bytes.Buffer))
	if err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("saving it as RLE: %v", err)
	}
}
