package run_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/output"
	"github.com/lifereel/lifereel/internal/run"
	"github.com/lifereel/lifereel/internal/scene"
)

// part is what one process made, and how many frames it drew.
type part struct {
	results  []output.Result
	warnings []string
	drawn    int
}

func renderShare(t *testing.T, dir, text string, share run.Share) (made part) {
	t.Helper()
	project := Must(scene.Load(t.Context(), requestFor(text, dir)))
	options := run.Options{Share: share}
	options.Warn = func(message string) { made.warnings = append(made.warnings, message) }
	options.Progress = func(stage string, done, _ int) {
		if stage == "drawing" {
			made.drawn = done
		}
	}
	Must(0, run.Each(t.Context(), project, options, func(ctx context.Context, job *run.Job) error {
		results, err := job.Render(ctx)
		made.results = append(made.results, results...)
		return err
	}))
	return made
}

// filesIn returns the contents of every file in a folder, hidden ones too.
func filesIn(dir string) map[string]string {
	files := map[string]string{}
	Must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(Must(os.ReadFile(filepath.Join(dir, path))))
		}
		return err
	}))
	return files
}

func TestShardsTogetherAreTheUnsplitRender(t *testing.T) {
	const frames = "\ncanvas: {size: 240x200}\noutputs: [f/%03d.png, a.gif, a.png, a.mid]"
	for _, text := range []string{
		"seed: r-pentomino\ntime: {to: 60, speed: 5, fps: 7, pauses: [{generation: 20, for: 2s}]}" + frames,
		"seed: acorn\ntime: {to: 30, direction: bounce, fps: 12}\ncamera: {fit: moving}\n" +
			"style: {shape: blob, glow: 0.5, tween: true}" + frames,
		"seed: lwss\noverlays: [{notes: true}, {plot: births}, {text: '{deaths}'}]" + frames,
		"seed: r-pentomino\ntime: {to: 40, direction: reverse}\nstyle: {color_by: heat}" + frames,
		"seed: gosper-gun\ntime: {to: 1e6, length: 3s, fps: 10, pace: exponential}\n" +
			"camera: {keys: [{generation: 0, width: 50}, {generation: 1e6, width: 1e6, rotate: 30}]}" + frames,
		"seed: glider\ntime: {to: 2}\noutputs: [f%d.svg, f%d.pdf]",
		"seed: {soup: {size: 9x9}}\ntime: {to: 3}\nvary: {seed.soup.seed: 1..7}\n" +
			"outputs: ['{seed.soup.seed}/%d.png', '{seed.soup.seed}.gif']",
	} {
		whole, split := t.TempDir(), t.TempDir()
		renderShare(t, whole, text, run.Share{})
		for _, shard := range []int{4, 2, 5, 1, 3} {
			made := renderShare(t, split, text, run.Share{Shard: shard, Shards: 5})
			drewOnlyItsFrames := len(made.results) == 1 && made.drawn == made.results[0].Frames
			if shard > 1 && strings.HasSuffix(text, frames) && !drewOnlyItsFrames {
				t.Errorf("shard %d drew %d frames for %+v", shard, made.drawn, made.results)
			}
		}
		want, got := filesIn(whole), filesIn(split)
		for name := range want {
			if got[name] != want[name] || len(got) != len(want) {
				t.Fatalf("%s\n%s differs; there are %d files, and %d when split", text, name, len(want), len(got))
			}
		}
	}
}

func TestFramesMakesOnlyThoseAndSaysWhatItSkips(t *testing.T) {
	dir := t.TempDir()
	const text = "seed: blinker\ntime: {to: 9}\noutputs: [f%d.png, a.gif, a.mid]"
	made := renderShare(t, dir, text, run.Share{Frames: &output.Span{First: 8, End: 50}})
	names := slices.Sorted(maps.Keys(filesIn(dir)))[1:] // the first is the ledger
	if !slices.Equal(names, []string{"f8.png", "f9.png"}) || made.drawn != 2 {
		t.Errorf("it drew %d frames, and made %q", made.drawn, names)
	}
	if len(made.warnings) != 1 || !strings.Contains(made.warnings[0], "a.gif, ") {
		t.Errorf("the warnings are %q", made.warnings)
	}
}

func TestResumeKeepsOnlyWhatTheSameSceneWrote(t *testing.T) {
	dir := t.TempDir()
	seed := filepath.Join(t.TempDir(), "seed.rle")
	text := fmt.Sprintf("seed: {file: %q}\ntime: {to: 19}\noutputs: f%%d.png\n", seed)
	expect := func(what, text string, kept int) {
		t.Helper()
		made := renderShare(t, dir, text, run.Share{Resume: true})
		if made.results[0].Kept != kept || made.drawn != 20-kept {
			t.Errorf("%s: it kept %d and drew %d, want %d kept", what, made.results[0].Kept, made.drawn, kept)
		}
		fresh := t.TempDir()
		renderShare(t, fresh, text, run.Share{})
		if !maps.Equal(filesIn(dir), filesIn(fresh)) {
			t.Errorf("%s: the files are not those of a fresh render", what)
		}
	}
	Must(0, os.WriteFile(seed, []byte("b2o$2o$bo!"), 0o666))
	renderShare(t, dir, text, run.Share{Shard: 1, Shards: 4})
	renderShare(t, dir, text, run.Share{Shard: 3, Shards: 4})
	expect("after two shards", text, 10)
	expect("with a comment", text+"# a comment", 20)
	Must(0, os.Truncate(filepath.Join(dir, "f3.png"), 40))
	Must(0, os.Rename(filepath.Join(dir, "f7.png"), filepath.Join(dir, "f8.png")))
	expect("after damage", text, 17)
	renderShare(t, dir, text+"style: {palette: ocean}", run.Share{Frames: &output.Span{End: 4}})
	expect("after part of another scene", text, 16)
	Must(0, os.WriteFile(seed, []byte("2o$b2o$bo!"), 0o666))
	expect("with another seed file", text, 0)
}

func TestFramesLeftOverFromALongerRenderAreWarnedOf(t *testing.T) {
	dir := t.TempDir()
	renderShare(t, dir, "seed: blinker\ntime: {to: 19}\noutputs: f%d.png", run.Share{Shard: 4, Shards: 4})
	made := renderShare(t, dir, "seed: blinker\ntime: {to: 9}\noutputs: f%d.png", run.Share{})
	if len(made.warnings) != 1 || !strings.Contains(made.warnings[0], "f15.png on, 5 in all") {
		t.Errorf("the warnings are %q", made.warnings)
	}
}
