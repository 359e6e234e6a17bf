package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"

	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// Scene is a scene that has been read, and has no mistake that shows before its pattern runs. Only one goroutine
// may use it at a time.
type Scene struct {
	request   scene.Request
	stdin     bytes.Buffer // what was read of it
	options   Options
	project   *scene.Project
	projector *run.Projector // once a frame has been asked for
}

// Load reads a scene file, or a pattern file, from a file system. The files that a scene names must be there too,
// so it cannot have a SoundFont, which another program reads.
func Load(ctx context.Context, files fs.FS, name string, options Options) (*Scene, error) {
	if files == nil {
		return nil, errors.New("render: there is no file system to load from")
	}
	return load(ctx, scene.Request{Source: name, Files: files}, options)
}

// Open reads what the lifereel command takes: the path of a scene file or a pattern file, an apgcode, the name of
// a built-in pattern or scene, or "-" for [Options.Stdin].
func Open(ctx context.Context, source string, options Options) (*Scene, error) {
	if source == "-" && options.Stdin == nil {
		return nil, errors.New(`render: the source "-" needs Options.Stdin`)
	}
	return load(ctx, scene.Request{Source: source}, options)
}

func load(ctx context.Context, request scene.Request, options Options) (_ *Scene, err error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	request.Sets = options.Set
	request.Rules = options.Rules
	request.Outputs = options.Outputs
	request.OutDir = options.OutDir
	request.Engine = options.Engine
	s := &Scene{request: request, options: options}
	request.Stdin = io.TeeReader(options.Stdin, &s.stdin)
	if s.project, err = scene.Load(ctx, request); err != nil {
		return nil, err
	}
	return s, nil
}

// Check finds the mistakes that show only once the pattern has run, and says what [Scene.Write] would make.
func (s *Scene) Check(ctx context.Context) (*Summary, error) {
	summary := &Summary{}
	err := run.Each(ctx, s.project, s.options.forRun(), func(ctx context.Context, job *run.Job) error {
		summary.add(job)
		return job.CheckSize(ctx)
	})
	if err != nil {
		return nil, err
	}
	return summary, nil
}

// Write makes the scene's outputs, in every variation. After an error it returns those that were finished; every
// other file is as it was before, apart from whole frames of a sequence.
func (s *Scene) Write(ctx context.Context) (written []Output, _ error) {
	options := s.options.forRun()
	options.RendersAll = true
	err := run.Each(ctx, s.project, options, func(ctx context.Context, job *run.Job) error {
		results, err := job.Render(ctx)
		for _, result := range results {
			written = append(written, writtenOutput(result))
		}
		return err
	})
	return written, err
}

// Frames returns how many frames [Scene.Frame] can draw.
func (s *Scene) Frames(ctx context.Context) (int, error) {
	if err := s.prepareFrames(ctx); err != nil {
		return 0, err
	}
	return s.projector.Length(), nil
}

// Frame draws a frame, counted from 0, of the first variation, without any output's set. A sheet is one frame.
// Frames may be drawn in any order, though forward is quickest.
func (s *Scene) Frame(ctx context.Context, frame int) (image.Image, error) {
	frames, err := s.Frames(ctx)
	if err != nil {
		return nil, err
	}
	if frame < 0 || frame >= frames {
		return nil, fmt.Errorf("render: there is no frame %d; they run from 0 to %d", frame, frames-1)
	}
	return s.projector.Image(ctx, frame)
}

func (s *Scene) prepareFrames(ctx context.Context) error {
	if s.projector != nil {
		return nil
	}
	request := s.request
	request.Show = scene.InMotion
	request.Stdin = bytes.NewReader(s.stdin.Bytes())
	project, err := scene.Load(ctx, request)
	if err != nil {
		return err
	}
	job, err := run.NewJob(ctx, project.First(), s.options.forRun())
	if err != nil {
		return err
	}
	s.projector, err = job.NewProjector(ctx)
	return err
}
