package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"github.com/lifereel/lifereel/gallery"
	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"lifereel": main}) }

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	Must(0, err)
	return 0
}

// expectStatus is the scripts' "status N COMMAND…", which runs a command that must exit with N.
func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitStatus(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

// textOf returns what is in the file at a path, which may be given in parts.
func textOf(path ...string) string { return string(Must(os.ReadFile(filepath.Join(path...)))) }

func lifereel(t *testing.T, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "lifereel", args...)
	command.Dir = dir
	return command
}

func succeed(t *testing.T, command *exec.Cmd) {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil || strings.Contains(string(out), "warning:") {
		t.Fatalf("%v: %v\n%s", command.Args, err, out)
	}
}

func TestEveryGallerySceneRenders(t *testing.T) {
	Heavy(t)
	for _, example := range gallery.All() {
		t.Run(example.Name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if strings.Contains(example.Source, "ffmpeg") {
				NeedTool(t, "ffmpeg")
			}
			succeed(t, lifereel(t, dir, "render", example.Name, "--draft"))
			if len(Must(os.ReadDir(dir))) == 0 || example.Description == "" {
				t.Error("it made nothing, or has no description")
			}
		})
	}
}

func TestEverySceneInTheDocsRenders(t *testing.T) {
	Heavy(t)
	pages := append(Must(filepath.Glob(filepath.Join(Root(), "docs", "*.md"))), filepath.Join(Root(), "README.md"))
	yamlBlock := regexp.MustCompile("(?s)```yaml\n(.*?)```")
	found := 0
	for _, page := range pages {
		for i, block := range yamlBlock.FindAllStringSubmatch(textOf(page), -1) {
			found++
			t.Run(fmt.Sprint(filepath.Base(page), "/", i+1), func(t *testing.T) { renderAsDraft(t, block[1]) })
		}
	}
	if found == 0 {
		t.Error("the docs have no scenes")
	}
}

// renderAsDraft wants a scene to give no warning, and to write something.
func renderAsDraft(t *testing.T, scene string) {
	t.Parallel()
	dir := t.TempDir()
	if regexp.MustCompile(`\.(mp4|webm|mov)\b|audio:`).MatchString(scene) {
		NeedTool(t, "ffmpeg")
	}
	if strings.Contains(scene, "audio:") {
		succeed(t, lifereel(t, dir, "render", "blinker", "-o", "song.mid", "-o", "song.wav",
			"--set", "time.length=2s", "--set", "music.tracks=[{name: kick}, {name: lead}]"))
	}
	render := lifereel(t, dir, "render", "-", "--draft", "--quiet", "--out-dir", "made")
	render.Stdin = strings.NewReader(scene)
	succeed(t, render)
	if files, _ := os.ReadDir(filepath.Join(dir, "made")); len(files) == 0 {
		t.Error("it made no file")
	}
}

func TestEveryCommandHasAnExampleAndIsInTheDocs(t *testing.T) {
	page := textOf(Root(), "docs", "commands.md")
	for _, command := range newRootCommand().Commands() {
		hasExample := strings.Contains(command.Example, "lifereel "+command.Name())
		if !hasExample || !strings.Contains(page, "| `"+command.Name()) {
			t.Errorf("%s has no example, or is not in the docs", command.Name())
		}
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(page, "--"+flag.Name) {
				t.Errorf("the docs lack %s --%s", command.Name(), flag.Name)
			}
		})
	}
}
