package preview

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web"
)

// thumbnails keeps the small pictures of the pickers and the gallery, each of which is drawn when it is first asked
// for.
type thumbnails struct {
	drawing sync.Mutex // one at a time leaves a core for the page's own picture
	drawn   sync.Map   // by the scene's text
}

// samples has, for each key with a picker, a scene in which its value shows.
var samples = map[string]string{
	"seed": "seed: %s\ntime: {generation: 0}\nstyle: {palette: chalk}",
	"rule": "seed: {soup: {size: 30x20, density: 0.45}}\nrule: %s\nworld: {size: 60x40}\ntime: {generation: 30}\n" +
		"style: {gap: 0}",
	"style.palette": "seed: {soup: {size: 24x16, seed: 3}}\nworld: {size: 24x16}\n" +
		"time: {generation: 24}\nstyle: {palette: %s}",
	"style.shape": "seed: {soup: {size: 12x8, seed: 5}}\nworld: {size: 12x8}\n" +
		"time: {generation: 3}\nstyle: {shape: %s}",
	"style.color_by": "seed: {soup: {size: 20x20, symmetry: D4, seed: 7}}\n" +
		"time: {generation: 40}\nstyle: {color_by: %s}",
}

// sampleOf returns the scene of a value of a picker, or of a piece of the gallery. It knows no others.
func sampleOf(key, value string) (scene.Draft, bool) {
	if piece, known := gallery.Named(value); key == "gallery" {
		return scene.Draft(piece.Source), known
	}
	offered := slices.ContainsFunc(web.Choices(key), func(choice web.Choice) bool { return choice.Value == value })
	text := "version: 2\ncanvas: {size: 240x160}\n" + fmt.Sprintf(samples[key], quoted(value))
	return scene.Draft(text), offered && samples[key] != ""
}

func (s *Session) serveThumbnail(w http.ResponseWriter, r *http.Request) {
	draft, known := sampleOf(r.URL.Query().Get("key"), r.URL.Query().Get("value"))
	if !known {
		http.NotFound(w, r)
		return
	}
	picture, drawn := s.thumbnails.drawn.Load(draft)
	if !drawn {
		s.thumbnails.drawing.Lock()
		defer s.thumbnails.drawing.Unlock()
		const early = 0.3
		var err error
		request := scene.Request{Source: "sample.yaml", Draft: &draft}
		if picture, err = s.smallPicture(r.Context(), request, early); err != nil {
			http.Error(w, refusal(err), http.StatusUnprocessableEntity)
			return
		}
		s.thumbnails.drawn.Store(draft, picture)
	}
	w.Header().Set("Cache-Control", "max-age=3600")
	reply(w, "image/png", picture.([]byte))
}

// smallPicture returns a PNG of a scene at some share of its length.
func (s *Session) smallPicture(ctx context.Context, request scene.Request, share float64) ([]byte, error) {
	const side = 420
	request.Show = scene.AsWritten
	project, err := scene.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	options := s.options
	options.LongestSide = side
	job, err := run.NewJob(ctx, project.First(), options)
	if err != nil {
		return nil, err
	}
	projector, err := job.NewProjector(ctx)
	if err != nil {
		return nil, err
	}
	var picture bytes.Buffer
	err = projector.WritePNG(ctx, &picture, run.Position{Frame: int(share * float64(job.Frames))})
	return picture.Bytes(), err
}
