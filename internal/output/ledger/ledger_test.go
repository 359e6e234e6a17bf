package ledger_test

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/output/ledger"
)

// render stands for a process that writes frame 3 of a sequence in dir.
func render(t *testing.T, dir, scene, content string) (*ledger.Ledger, ledger.Stamp) {
	l := ledger.New(filepath.Join(dir, "%d.png"), []byte(scene))
	t.Cleanup(l.Close)
	Must(0, os.WriteFile(filepath.Join(dir, "3.png"), []byte(content), 0o666))
	hash := l.NewHash(3)
	hash.Write([]byte(content))
	return l, l.Note(3, hash)
}

func TestOnlyAnUnchangedFrameOfTheSameSceneIsVouchedFor(t *testing.T) {
	dir := t.TempDir()
	frame := filepath.Join(dir, "3.png")
	l, _ := render(t, dir, "ember", "red")
	if size, _, vouched := l.Check(3, frame); size != 3 || !vouched || l.Length() != 4 {
		t.Errorf("its own frame has %d bytes, is vouched for: %v, in a length of %d", size, vouched, l.Length())
	}
	other := ledger.New(filepath.Join(dir, "%d.png"), []byte("ocean"))
	defer other.Close()
	if _, _, vouched := other.Check(3, frame); vouched {
		t.Error("another scene vouched for it")
	}
	Must(0, os.WriteFile(frame, []byte("rod"), 0o666))
	if _, _, vouched := l.Check(3, frame); vouched {
		t.Error("a changed frame was vouched for")
	}
}

func TestAFrameIsReplacedOnlyByOtherBytes(t *testing.T) {
	dir := t.TempDir()
	frame := filepath.Join(dir, "3.png")
	l, stamp := render(t, dir, "ember", "red")
	render(t, dir, "ember with a title", "red")
	if l.Replaced(3, frame, stamp) {
		t.Error("the same bytes count as a replacement")
	}
	render(t, dir, "ocean", "blue")
	if !l.Replaced(3, frame, stamp) {
		t.Error("another render's frame went unnoticed")
	}
}
