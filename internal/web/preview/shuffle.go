package preview

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/palette"
)

const shuffledCount = 9

// shuffle makes some variations of the present draft, all of which can be read. The caller holds work.
func (s *Session) shuffle(ctx context.Context) error {
	draft, palettes := s.history.present(), palette.All()
	var shuffled []scene.Draft
	for _, i := range rand.Perm(len(palettes)) {
		changes := changesAtRandom(draft.Values(), palettes[i].Name)
		for ; len(changes) > 0 && len(shuffled) < shuffledCount; changes = changes[:len(changes)-1] {
			varied, err := draft.With(changes...)
			if err == nil {
				_, err = s.load(ctx, varied)
			}
			if err == nil {
				shuffled = append(shuffled, varied)
				break
			}
		}
	}
	if shuffled == nil {
		return mistake.New("this scene cannot be shuffled", "mend any mistake in it first")
	}
	s.update(func() { s.shuffled = shuffled })
	return nil
}

// changesAtRandom returns overrides for a scene with some values. Those that are likeliest not to suit it come last.
func changesAtRandom(values map[string]string, palette string) (changes []string) {
	oneOf := func(choices ...string) string { return choices[rand.IntN(len(choices))] }
	if values["seed.soup"] != "" {
		changes = append(changes, fmt.Sprint("seed.soup.seed=", rand.IntN(1_000_000)))
	}
	if values["music"] != "" && values["music.audio"] == "" {
		tonic := oneOf("C", "D", "E", "F", "G", "A")
		scale := oneOf("major pentatonic", "minor pentatonic", "dorian", "lydian")
		changes = append(changes, "music.key="+tonic+" "+scale)
	}
	return append(changes, "style.palette="+palette, "style.background=null",
		"style.shape="+oneOf("square", "circle", "rounded", "diamond", "blob", "contour"),
		"style.glow="+oneOf("null", "null", "0.3", "0.6"))
}

func (s *Session) serveShuffled(w http.ResponseWriter, r *http.Request, rev *revision) error {
	s.lock.Lock()
	shuffled, index := s.shuffled, intParameter(r, "index")
	s.lock.Unlock()
	if index < 0 || index >= len(shuffled) {
		http.NotFound(w, r)
		return nil
	}
	share := float64(intParameter(r, "frame")) / float64(rev.Length())
	picture, err := s.smallPicture(r.Context(), s.requestFor(shuffled[index], rev.path), share)
	if err != nil { // it is no problem of the scene that is showing
		http.Error(w, refusal(err), http.StatusUnprocessableEntity)
		return nil
	}
	reply(w, "image/png", picture)
	return nil
}
