package preview

import (
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

func TestARefusedOpenDoesNotAbandonTheSceneThatIsLoading(t *testing.T) {
	s := Must(New(t.Context(), scene.Request{}, run.Options{}))
	s.abandon = func() { t.Error("the scene was abandoned, and nothing would take its place") }
	if s.apply(t.Context(), action{Name: "open", Text: "no such piece"}) == nil {
		t.Error("an unknown piece was opened")
	}
}

func TestOldFindingsAreLetGoWhateverTheVersion(t *testing.T) {
	const draft = "version: 2\nseed: block\ntime: {generation: 0}\ncanvas: {size: 32x32}\n"
	s := Must(New(t.Context(), scene.Request{}, run.Options{}))
	s.version = 1
	Must(s.prepare(t.Context(), draft)).cancel()
	first := s.findings
	for range 64 {
		s.version += 2
		Must(s.prepare(t.Context(), draft)).cancel()
	}
	if s.findings == first {
		t.Error("what was found out 64 revisions ago is still kept")
	}
}
