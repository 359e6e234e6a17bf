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
	found := Must(fs.Glob(os.DirFS(got), pattern))
	if len(names) == 0 || !slices.Equal(found, names) {
		t.Fatalf("there are %d files, want %d", len(found), len(names))
	}
	for _, name := range names {
		if textOf(got, name) != textOf(want, name) {
			t.Errorf("%s differs", name)
		}
	}
}

// farm returns a folder with film.yaml, and its unsplit render under whole.
func farm(t *testing.T) string {
	dir := t.TempDir()
	const film = "version: 1\nseed: acorn\ntime: {to: 49}\ncanvas: {cell: 3}\noutputs: [f%d.png, a.gif, a.mid]"
	Must(0, os.WriteFile(filepath.Join(dir, "film.yaml"), []byte(film), 0o666))
	succeed(t, lifereel(t, dir, "render", "film.yaml", "--out-dir", "whole"))
	return dir
}

func TestTheRecipeForGNUParallel(t *testing.T) {
	NeedTool(t, "parallel")
	recipe := regexp.MustCompile(`(?m)^parallel .*`).FindString(textOf(Root(), "docs", "long-renders.md"))
	command := exec.CommandContext(t.Context(), "bash", "-c", recipe)
	command.Dir = farm(t)
	command.Env = append(os.Environ(), "HOME="+t.TempDir())
	succeed(t, command)
	sameFiles(t, filepath.Join(command.Dir, "out"), filepath.Join(command.Dir, "whole"), "*")
}

func TestTheSlurmScript(t *testing.T) {
	NeedTool(t, "bash")
	dir := farm(t)
	for task, variables := range [][]string{
		{"SLURM_ARRAY_TASK_COUNT=3"},
		{"SLURM_ARRAY_TASK_COUNT=3", "SLURM_CPUS_PER_TASK=2"},
		{"SLURM_ARRAY_TASK_COUNT=1", "SHARDS=3"},
	} {
		command := exec.CommandContext(t.Context(), filepath.Join(Root(), "scripts", "slurm.sh"), "film.yaml", "my out")
		command.Dir = dir
		command.Env = slices.Concat(os.Environ(), variables, []string{fmt.Sprint("SLURM_ARRAY_TASK_ID=", task+1)})
		succeed(t, command)
	}
	sameFiles(t, filepath.Join(dir, "my out"), filepath.Join(dir, "whole"), "*")
}

func TestALongLeapSaysSoAndCanBeStopped(t *testing.T) {
	command := lifereel(t, t.TempDir(), "render", "tide-pool", "-o", "a.png",
		"--set", "rule=B34/S34", "--set", "time.generation=1e13")
	messages := bufio.NewReader(Must(command.StderrPipe()))
	Must(0, command.Start())
	warning := Must(messages.ReadString('\n'))
	Must(0, command.Process.Signal(os.Interrupt))
	if status := exitStatus(command.Wait()); status != 130 || !strings.Contains(warning, "evolving will take") {
		t.Errorf("exit status %d after %q", status, warning)
	}
}
