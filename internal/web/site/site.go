// Package site renders some scenes into a static gallery, which works from a folder.
//
// Each scene gets a folder, with its page, a picture or a player, its source, the patterns and images
// that it reads, and its outputs under files. Building again deletes what an earlier build wrote and
// this one did not, and nothing else.
package site

import (
	"cmp"
	"context"
	"io"
	"path/filepath"

	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/web"
)

// Scenes is the stage of progress that counts a gallery's exhibits.
const Scenes = "scenes"

// Names in an exhibit's folder. The front page is a pageFile too.
const (
	pageFile      = "index.html"
	thumbnailFile = "thumbnail.png"
	videoFile     = "piece.mp4"
	filesFolder   = "files"
	inputsFolder  = "inputs"
)

// Build makes a gallery of some sources, or of the showcase if there are none, and returns the
// path of its front page. Every source is checked before a file is written. The options must have a Warn.
func Build(ctx context.Context, sources []string, request scene.Request, options run.Options) (string, error) {
	if len(sources) == 0 {
		for _, example := range web.Showcase() {
			sources = append(sources, example.Name)
		}
	}
	out, err := openFolder(request.OutDir)
	if err != nil {
		return "", err
	}
	exhibits, err := loadAll(ctx, sources, request, out)
	if err != nil {
		return "", err
	}
	var pages []web.Exhibit
	var read []string
	for i, e := range exhibits {
		options.Progress.Tell(Scenes, i, len(exhibits))
		renderErr := e.render(ctx, e.ownOptions(options))
		// What a failed build wrote is recorded too, so that a later one can clear it away.
		if err := cmp.Or(renderErr, out.saveRecord()); err != nil {
			return "", err
		}
		pages = append(pages, e.Exhibit)
		read = append(read, e.read...)
	}
	index := filepath.Join(request.OutDir, pageFile)
	_, err = atomicfile.Write(index, true, func(w io.Writer) error { return web.WriteIndex(w, pages) })
	if err != nil {
		return "", err
	}
	return index, out.clearAway(read, options.Warn)
}

func loadAll(ctx context.Context, sources []string, request scene.Request, out *folder) ([]*exhibit, error) {
	var exhibits []*exhibit
	for _, source := range sources {
		request.Source = source
		e, err := load(ctx, request, out, exhibits)
		if err != nil {
			return nil, err
		}
		exhibits = append(exhibits, e)
	}
	return exhibits, nil
}

// ownOptions returns a gallery's options for one exhibit, which shows no progress and is named in its warnings.
func (e *exhibit) ownOptions(options run.Options) run.Options {
	own := options
	own.Progress = nil
	own.Warn = func(message string) { options.Warn(e.Folder + ": " + message) }
	return own
}
