package site

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/gallery"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
)

// exhibit is one scene, checked and ready to render, with what its page says so far.
type exhibit struct {
	web.Exhibit
	out       *folder
	dir       string
	weight    weight
	source    string         // as it was named
	read      []string       // the paths of the scene's file, and of every file that it names
	shown     *scene.Project // with the one output that the page shows
	downloads *scene.Project // with the scene's own outputs
}

// load checks the request's source, and gives it a folder that no earlier exhibit has.
func load(ctx context.Context, request scene.Request, out *folder, earlier []*exhibit) (*exhibit, error) {
	if request.Source == "-" {
		return nil, mistake.New("a gallery cannot be made from standard input", "name the scene's file")
	}
	request.Show = scene.AsWritten
	named, err := scene.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	e := &exhibit{out: out, source: request.Source, weight: full}
	if e.Exhibit, err = describe(named); err != nil {
		return nil, err
	}
	if example, ok := gallery.Named(request.Source); ok {
		e.weight = light
		e.Group = example.Audience
		e.NewCommand = "lifereel new " + e.SourceFile + " --from " + example.Name
	}
	e.Folder = unusedFolder(e.Folder, earlier)
	e.dir = filepath.Join(request.OutDir, e.Folder)
	if err := out.checkExhibit(e.Folder); err != nil {
		return nil, err
	}
	request.OutDir = e.dir
	if e.shown, err = scene.Load(ctx, request); err != nil {
		return nil, err
	}
	request.OutDir = filepath.Join(e.dir, filesFolder)
	request.Show = 0
	request.Reading = func(path string) {
		if _, err := os.Stat(path); err == nil && !slices.Contains(e.read, path) {
			e.read = append(e.read, path)
		}
	}
	e.downloads, err = scene.Load(ctx, request)
	return e, err
}

// describe returns what a page says of a scene before it is rendered.
func describe(project *scene.Project) (web.Exhibit, error) {
	name := cmp.Or(strings.Trim(project.Name(), ". "), "scene")
	text, err := project.Text()
	return web.Exhibit{
		Folder:        name,
		Title:         cmp.Or(project.First().Title, name),
		Description:   description(text),
		Thumbnail:     thumbnailFile,
		Source:        text,
		SourceFile:    name + ".yaml",
		RenderCommand: "lifereel render " + units.Argument(name+".yaml"),
	}, err
}

// unusedFolder returns a name, with a number after it if an earlier exhibit has it.
func unusedFolder(name string, earlier []*exhibit) string {
	unused := name
	taken := func(other *exhibit) bool { return strings.EqualFold(other.Folder, unused) }
	for n := 2; slices.ContainsFunc(earlier, taken); n++ {
		unused = fmt.Sprint(name, "-", n)
	}
	return unused
}

// description returns the first paragraph of the comments that a scene starts with, apart from any
// that is for an editor.
func description(source string) string {
	var words []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "#")
		text := strings.TrimLeft(line, "# ")
		switch {
		case isComment && strings.Contains(text, "$schema"):
		case isComment && text != "":
			words = append(words, strings.Fields(text)...)
		case words == nil && (text == "" || text == "---" || strings.HasPrefix(text, "%")):
		default:
			return strings.Join(words, " ")
		}
	}
	return strings.Join(words, " ")
}
