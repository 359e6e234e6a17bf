package render_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/render"
)

func TestAFrameInMemoryIsTheFrameThatIsWritten(t *testing.T) {
	dir := t.TempDir()
	options := render.Options{OutDir: dir, Outputs: []string{"%d.png"}}
	scene := Must(render.Load(t.Context(), files, "piece.yaml", options))
	written := Must(scene.Write(t.Context()))
	if frames := Must(scene.Frames(t.Context())); frames != written[0].Frames {
		t.Errorf("there are %d frames to draw, and %d were written", frames, written[0].Frames)
	}
	drawn := map[int]image.Image{}
	for _, frame := range []int{70, 3, 99} {
		drawn[frame] = Must(scene.Frame(t.Context(), frame))
	}
	for frame, got := range drawn {
		want := Must(png.Decode(bytes.NewReader(Must(os.ReadFile(filepath.Join(dir, fmt.Sprint(frame, ".png")))))))
		for i := range 320 * 240 {
			if Apart(got.At(i%320, i/320), want.At(i%320, i/320)) > 0 {
				t.Fatalf("frame %d differs at %d, %d", frame, i%320, i/320)
			}
		}
	}
	if _, err := scene.Frame(t.Context(), 100); err == nil {
		t.Error("a frame past the end was drawn")
	}
}

func TestASceneAndItsImageLoadFromAZipFile(t *testing.T) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	Must(Must(w.Create("a/piece.yaml")).Write([]byte("version: 1\nseed: {image: ../black.png}\ntime: {to: 0}")))
	Must(0, png.Encode(Must(w.Create("black.png")), image.NewGray(image.Rect(0, 0, 3, 2))))
	Must(0, w.Close())
	zipped := Must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
	summary := Must(Must(render.Load(t.Context(), zipped, "a/piece.yaml", render.Options{})).Check(t.Context()))
	if !strings.Contains(summary.String(), "6 cells") {
		t.Errorf("got %s", summary)
	}
}

func TestASceneInAFileSystemReadsNothingElse(t *testing.T) {
	onDisk := filepath.ToSlash(filepath.Join(t.TempDir(), "glider.rle"))
	Must(0, os.WriteFile(onDisk, files["glider.rle"].Data, 0o666))
	for keys, want := range map[string]string{
		"seed: {file: '" + onDisk + "'}":          "lies outside the files",
		"seed: {file: ../glider.rle}":             "lies outside the files",
		"seed: {file: gilder.rle}":                `did you mean "glider.rle"`,
		"seed: glider\nmusic: {soundfont: a.sf2}": "reads a SoundFont from the disk",
	} {
		own := fstest.MapFS{"s.yaml": {Data: []byte("version: 1\n" + keys)}, "glider.rle": files["glider.rle"]}
		_, err := render.Load(t.Context(), own, "s.yaml", render.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}

func TestAnOutputCannotReplaceAnInputInAFileSystem(t *testing.T) {
	dir := t.TempDir()
	Must(0, os.CopyFS(dir, files))
	options := render.Options{OutDir: dir, Outputs: []string{"glider.rle"}}
	_, err := render.Load(t.Context(), os.DirFS(dir), "piece.yaml", options)
	if err == nil || !strings.Contains(err.Error(), "would overwrite the input") {
		t.Errorf("got %v", err)
	}
}

func TestACancelledWriteLeavesNothingAndCanBeTriedAgain(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := render.Options{
		Set:     []string{"vary={style.palette: [ember, ocean]}"},
		Outputs: []string{"{style.palette}.gif"},
		OutDir:  dir,
		Progress: func(stage string, done, _ int) {
			if stage == "variations" && done == 0 {
				cancel()
			}
		},
	}
	scene := Must(render.Load(ctx, files, "piece.yaml", options))
	if _, err := scene.Write(ctx); !errors.Is(err, context.Canceled) || len(Must(os.ReadDir(dir))) > 0 {
		t.Fatalf("got %v, and the files %v", err, Must(os.ReadDir(dir)))
	}
	if written := Must(scene.Write(t.Context())); len(written) != 2 {
		t.Errorf("the second try wrote %v", written)
	}
}

func TestOptionsThatMakeNoSenseAreRefused(t *testing.T) {
	parts := []render.Part{{First: -1, Count: 2}, {First: 3}, {Shard: 1}, {Shards: 2}, {Shard: 3, Shards: 2}}
	for _, part := range parts {
		if _, err := render.Open(t.Context(), "glider", render.Options{Part: part}); err == nil {
			t.Errorf("%+v was accepted", part)
		}
	}
	if _, err := render.Open(t.Context(), "-", render.Options{}); err == nil {
		t.Error("standard input was read from nothing")
	}
}
