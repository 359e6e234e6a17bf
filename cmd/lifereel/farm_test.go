//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

// sameFiles fails unless two folders have the same files, of those that match a pattern.
func sameFiles(t *testing.T, got, want, pattern string) {
	t.Helper()
	names := Must(fs.Glob(os.DirFS(want), pattern))
	if found := Must(fs.Glob(os.DirFS(got), pattern)); len(names) == 0 || !slices.Equal(found, names) {
		t.Fatalf("there are %d files, want %d", len(found), len(names))
	}
	for _, name := range names {
		if !slices.Equal(Must(os.ReadFile(filepath.Join(got, name))), Must(os.ReadFile(filepath.Join(want, name)))) {
			t.Errorf("%s differs", name)
		}
	}
}

// farm returns a folder with film.yaml, and its unsplit render under whole.
func farm(t *testing.T) string {
	dir := t.TempDir()
	Must(0, os.WriteFile(filepath.Join(dir, "film.yaml"), []byte("version: 1\nseed: acorn\ntime: {to: 49}\ncanvas: {cell: 3}\noutputs: [f%d.png, a.gif, a.mid]"), 0o666))
	succeed(t, lifereel(t, dir, "render", "film.yaml", "--out-dir", "whole"))
	return dir
}

func TestTheRecipeForGNUParallel(t *testing.T) {
	NeedTool(t, "parallel")
	recipe := regexp.MustCompile(`(?m)^parallel .*`).Find(Must(os.ReadFile(filepath.Join(Root(), "docs", "long-renders.md"))))
	command := exec.CommandContext(t.Context(), "bash", "-c", string(recipe))
	command.Dir, command.Env = farm(t), append(os.Environ(), "HOME="+t.TempDir())
	succeed(t, command)
	sameFiles(t, filepath.Join(command.Dir, "out"), filepath.Join(command.Dir, "whole"), "*")
}

func TestTheSlurmScript(t *testing.T) {
	NeedTool(t, "bash")
	dir := farm(t)
	for task, more := range []string{"SLURM_ARRAY_TASK_COUNT=3", "SLURM_ARRAY_TASK_COUNT=3 SLURM_CPUS_PER_TASK=2", "SLURM_ARRAY_TASK_COUNT=1 SHARDS=3"} {
		command := exec.CommandContext(t.Context(), filepath.Join(Root(), "scripts", "slurm.sh"), "film.yaml", "my out")
		command.Dir, command.Env = dir, append(os.Environ(), strings.Fields(fmt.Sprint(more, " SLURM_ARRAY_TASK_ID=", task+1))...)
		succeed(t, command)
	}
	sameFiles(t, filepath.Join(dir, "my out"), filepath.Join(dir, "whole"), "*")
}

func TestALongLeapSaysSoAndCanBeStopped(t *testing.T) {
	command := lifereel(t, t.TempDir(), "render", "tide-pool", "--set", "rule=B34/S34", "--set", "time.generation=1e13", "-o", "a.png")
	messages := bufio.NewReader(Must(command.StderrPipe()))
	Must(0, command.Start())
	warning := Must(messages.ReadString('\n'))
	Must(0, command.Process.Signal(os.Interrupt))
	if status := exitStatus(command.Wait()); status != 130 || !strings.Contains(warning, "evolving will take") {
		t.Errorf("exit status %d after %q", status, warning)
	}
}
