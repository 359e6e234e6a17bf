package preview

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// interactiveFormat stands among the extensions for a page that runs the rule.
const interactiveFormat = "interactive"

// export is one file in the making, in a folder of its own. The session's lock guards its progress.
type export struct {
	exportProgress
	dir, path string
	cancel    context.CancelFunc
	ended     chan struct{}
}

type exportProgress struct {
	ID      int     `json:"id"`
	Name    string  `json:"name"`
	Stage   string  `json:"stage"`
	Share   float64 `json:"share"` // of the stage that is done
	Ready   bool    `json:"ready"`
	Problem string  `json:"problem"`
}

// startExport renders what is showing in the format that an action names, in place of any export before. A picture
// of a film is the frame on screen.
func (s *Session) startExport(ctx context.Context, a action) error {
	extension, keys := "."+a.Text, ""
	if a.Text == interactiveFormat {
		extension, keys = ".html", ", interactive: true"
	}
	rev, format := s.current(), output.FormatOf(extension)
	if rev == nil || format == nil {
		return mistake.New("cannot export "+mistake.Quote(a.Text), "choose a format, once there is a picture")
	}
	dir, err := os.MkdirTemp("", "lifereel-")
	if err != nil {
		return err
	}
	name := "piece" + extension
	e := &export{dir: dir, path: filepath.Join(dir, name), ended: make(chan struct{})}
	e.Name = rev.project.Name() + extension
	e.Stage = "starting"
	ctx, e.cancel = context.WithCancel(ctx)
	options := s.options
	options.LongestSide = 0
	options.Progress = s.progressOf(e)
	if format.Holds == output.OnePicture && !format.Mesh && rev.Frames > 0 {
		frame := min(max(a.Frame, 0), rev.Frames-1)
		options.Share.Frames = &output.Span{First: frame, End: frame + 1}
		name = "%d" + extension
		e.path = filepath.Join(dir, fmt.Sprint(frame)+extension)
	}
	request := s.requestFor(rev.draft, rev.path)
	request.OutDir = dir
	request.Sets = append(rev.project.FirstVariation(), "outputs=null", fmt.Sprintf("outputs={file: %q%s}", name, keys))
	s.replaceExport(e)
	go func() {
		defer close(e.ended)
		err := render(ctx, request, options)
		s.update(func() {
			e.Ready = err == nil
			if err != nil {
				e.Problem = refusal(err)
			}
		})
	}()
	return nil
}

func render(ctx context.Context, request scene.Request, options run.Options) error {
	project, err := scene.Load(ctx, request)
	if err != nil {
		return err
	}
	return run.Each(ctx, project, options, func(ctx context.Context, job *run.Job) error {
		_, err := job.Render(ctx)
		return err
	})
}

// progressOf tells the page a few times a second.
func (s *Session) progressOf(e *export) func(stage string, done, total int) {
	const interval = 150 * time.Millisecond
	var last time.Time
	return func(stage string, done, total int) {
		s.lock.Lock()
		isDue := time.Since(last) > interval
		if isDue {
			last = time.Now()
		}
		s.lock.Unlock()
		if isDue {
			s.update(func() { e.Stage, e.Share = stage, float64(done)/float64(max(total, 1)) })
		}
	}
}

// replaceExport stops the latest, and removes its file. The next may be nil.
func (s *Session) replaceExport(next *export) {
	var e *export
	s.update(func() {
		e, s.export = s.export, next
		if next != nil {
			next.ID = s.version
		}
	})
	if e != nil {
		e.cancel()
		<-e.ended
		_ = os.RemoveAll(e.dir) // it is the system's to clear, if this fails
	}
}

func (s *Session) serveExport(w http.ResponseWriter, r *http.Request) {
	s.lock.Lock()
	e := s.export
	isReady := e != nil && e.Ready
	s.lock.Unlock()
	if !isReady {
		http.NotFound(w, r)
		return
	}
	offerAsFile(w, e.Name)
	w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeFile(w, r, e.path)
}
