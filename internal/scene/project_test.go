package scene

import (
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// A file for each of many shots can pass the limit, though nothing varies.
func TestTooManyFilesAreBlamedOnTheOutputsIfNothingVaries(t *testing.T) {
	root, _ := yamltree.Parse("s.yaml", "version: 2\noutputs: ['{shot}.png']")
	p := &Project{checker: &checker{ctx: t.Context()}, root: root}
	p.checkVariations([]*document{{Piece: Piece{Outputs: make([]output.Output, MaxFiles+1)}}})
	const want = "s.yaml:2:10: the outputs would make more than 100000 files"
	if err := p.checker.mistakes.Err(); err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
