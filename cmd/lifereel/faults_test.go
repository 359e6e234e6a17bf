//go:build unix

package main

import (
	"bytes"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

var endlessRender = []string{"render", "tide-pool", "--set", "time.to=900000", "-o", "old.gif", "-o", "f/%04d.png"}

func folderWithOldGIF(t *testing.T) string {
	dir := t.TempDir()
	Must(0, os.WriteFile(filepath.Join(dir, "old.gif"), []byte("old"), 0o666))
	return dir
}

// nothingHarmed checks that the old GIF is as it was, and that every other file is a whole frame.
func nothingHarmed(t *testing.T, dir string) {
	t.Helper()
	if old := Must(os.ReadFile(filepath.Join(dir, "old.gif"))); string(old) != "old" {
		t.Errorf("the old file now has %d bytes", len(old))
	}
	for _, path := range append(Must(filepath.Glob(filepath.Join(dir, "f", "*"))), Must(filepath.Glob(filepath.Join(dir, ".*")))...) {
		if _, err := png.Decode(bytes.NewReader(Must(os.ReadFile(path)))); err != nil || filepath.Ext(path) != ".png" {
			t.Errorf("%s was left behind: %v", path, err)
		}
	}
}

func waitFor(t *testing.T, path string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := os.Stat(path); err == nil {
			return
		}
	}
	t.Fatalf("%s never appeared", path)
}

func TestCtrlCLeavesNoBrokenFile(t *testing.T) {
	dir := folderWithOldGIF(t)
	command := lifereel(t, dir, endlessRender...)
	Must(0, command.Start())
	waitFor(t, filepath.Join(dir, "f", "0003.png"))
	Must(0, command.Process.Signal(os.Interrupt))
	if status := exitStatus(command.Wait()); status != 130 {
		t.Errorf("exit status %d, want 130", status)
	}
	nothingHarmed(t, dir)
}

// A limit on the size of files makes writes fail part of the way through, as a full disk does.
func TestAFullDiskLeavesNoBrokenFile(t *testing.T) {
	for blocks, victim := range map[string]string{"2": ".png", "400": "old.gif"} {
		dir := folderWithOldGIF(t)
		command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -f ` + blocks + `; exec lifereel "$@"`, "sh"}, endlessRender...)...)
		command.Dir = dir
		out, err := command.CombinedOutput()
		if exitStatus(err) != 1 || !strings.Contains(string(out), "cannot write") || !strings.Contains(string(out), victim) {
			t.Errorf("%v: %s", err, out)
		}
		nothingHarmed(t, dir)
	}
}

func TestATerminalGetsAProgressBarWithTimeLeft(t *testing.T) {
	if _, err := os.Stat("/proc"); err != nil {
		Missing(t, "the script program of Linux")
	}
	t.Chdir(t.TempDir())
	if out := Tool(t, "script", "-qec", "lifereel render glider", "/dev/null"); !strings.Contains(out, "drawing") || !strings.Contains(out, "s:") {
		t.Errorf("got %q", out)
	}
}
