//go:build unix

package main

import (
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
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
// Only a process that was killed may leave temporary files.
func nothingHarmed(t *testing.T, dir string, killed bool) {
	t.Helper()
	if old := textOf(dir, "old.gif"); old != "old" {
		t.Errorf("the old file now has %d bytes", len(old))
	}
	frames := Must(filepath.Glob(filepath.Join(dir, "f", "*")))
	hidden := Must(filepath.Glob(filepath.Join(dir, ".*")))
	for _, path := range append(frames, hidden...) {
		if filepath.Ext(path) == ".ledger" || killed && filepath.Ext(path) == ".tmp" {
			continue
		}
		_, err := png.Decode(strings.NewReader(textOf(path)))
		if err != nil || filepath.Ext(path) != ".png" {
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
	nothingHarmed(t, dir, false)
}

func TestARenderUnderNohupOutlivesAHangUp(t *testing.T) {
	dir := t.TempDir()
	command := exec.CommandContext(t.Context(), "nohup", append([]string{"lifereel"}, endlessRender...)...)
	command.Dir = dir
	Must(0, command.Start())
	waitFor(t, filepath.Join(dir, "f", "0003.png"))
	Must(0, command.Process.Signal(syscall.SIGHUP))
	frames := len(Must(os.ReadDir(filepath.Join(dir, "f"))))
	waitFor(t, filepath.Join(dir, "f", fmt.Sprintf("%04d.png", frames+50)))
	Must(0, command.Process.Signal(syscall.SIGTERM))
	if status := exitStatus(command.Wait()); status != 130 {
		t.Errorf("exit status %d, want 130", status)
	}
}

// A limit on the size of files makes writes fail part of the way through, as a full disk does.
func TestAFullDiskLeavesNoBrokenFile(t *testing.T) {
	for blocks, victim := range map[string]string{"2": ".png", "400": "old.gif"} {
		dir := folderWithOldGIF(t)
		script := "ulimit -f " + blocks + `; exec lifereel "$@"`
		command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", script, "sh"}, endlessRender...)...)
		command.Dir = dir
		out, err := command.CombinedOutput()
		message := string(out)
		if exitStatus(err) != 1 || !strings.Contains(message, "cannot write") || !strings.Contains(message, victim) {
			t.Errorf("%v: %s", err, out)
		}
		nothingHarmed(t, dir, false)
	}
}

func TestAKillAtAnyMomentLeavesNoBrokenFile(t *testing.T) {
	dir := folderWithOldGIF(t)
	for moment := range 16 {
		command := lifereel(t, dir, endlessRender...)
		Must(0, command.Start())
		time.Sleep(time.Duration(moment*moment) * time.Millisecond)
		Must(0, command.Process.Kill())
		_ = command.Wait()
	}
	nothingHarmed(t, dir, true)
	succeed(t, lifereel(t, dir, "render", "glider", "-o", "a.png", "-o", "f/a.png"))
	Must(0, os.Remove(filepath.Join(dir, "a.png")))
	nothingHarmed(t, dir, false)
}

func TestCtrlCLeavesNoEmptyFolder(t *testing.T) {
	dir := t.TempDir()
	command := lifereel(t, dir, "render", "tide-pool", "--set", "time.to=900000", "-o", "a/b/c.gif", "-o", "a/b/d.apng")
	Must(0, command.Start())
	waitFor(t, filepath.Join(dir, "a", "b"))
	Must(0, command.Process.Signal(os.Interrupt))
	_ = command.Wait()
	if left := Must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestFramesThatVanishDuringARenderAreAFailure(t *testing.T) {
	for name, meddle := range map[string]func(frames string) error{
		"the folder is moved": func(frames string) error { return os.Rename(frames, frames+"-moved") },
		"a frame is deleted":  func(frames string) error { return os.Remove(filepath.Join(frames, "3.png")) },
	} {
		dir := t.TempDir()
		command := lifereel(t, dir, "render", "tide-pool", "-o", "f/%d.png",
			"--set", "canvas.cell=1", "--set", "time.to=1500")
		var messages strings.Builder
		command.Stderr = &messages
		Must(0, command.Start())
		waitFor(t, filepath.Join(dir, "f", "3.png"))
		Must(0, meddle(filepath.Join(dir, "f")))
		status := exitStatus(command.Wait())
		if status != 1 || !strings.Contains(messages.String(), "moved or deleted") {
			t.Errorf("%s: exit status %d after %q", name, status, messages.String())
		}
	}
}

func TestResumeFinishesARenderThatWasKilled(t *testing.T) {
	Heavy(t)
	args := []string{
		"render", "tide-pool", "--set", "canvas.cell=1", "--set", "time.to=1999", "-o", "f/%04d.png", "--resume",
	}
	whole, resumed := t.TempDir(), t.TempDir()
	succeed(t, lifereel(t, whole, args...))
	command := lifereel(t, resumed, args...)
	Must(0, command.Start())
	waitFor(t, filepath.Join(resumed, "f", "0050.png"))
	_ = command.Process.Kill()
	_ = command.Wait()
	if out := Must(lifereel(t, resumed, args...).Output()); !strings.Contains(string(out), " kept") {
		t.Errorf("got %s", out)
	}
	sameFiles(t, resumed, whole, "f/*.png")
}

func TestResumeDistrustsAnotherBuild(t *testing.T) {
	dir := t.TempDir()
	args := []string{"render", "glider", "-o", "f%d.png", "--resume"}
	succeed(t, lifereel(t, dir, args...))
	program := Must(os.ReadFile(Must(exec.LookPath("lifereel"))))
	id := regexp.MustCompile(`([\w-]{20}/){3}[\w-]{20}`).FindIndex(program[:1<<16])
	program[id[1]-1] ^= 1
	other := lifereel(t, dir, args...)
	other.Path = filepath.Join(t.TempDir(), "lifereel")
	Must(0, os.WriteFile(other.Path, program, 0o777))
	out := string(Must(other.CombinedOutput()))
	if strings.Contains(out, " kept") || !strings.Contains(out, "another build") {
		t.Errorf("got %s", out)
	}
}

func TestAnUnwritableFolderIsNamed(t *testing.T) {
	dir := folderWithOldGIF(t)
	command := lifereel(t, dir, endlessRender...)
	if os.Getuid() == 0 { // root may write anywhere
		const nobody = 65534
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		program := Must(os.ReadFile(command.Path))
		command.Path = filepath.Join(filepath.Dir(dir), "lifereel")
		Must(0, errors.Join(os.WriteFile(command.Path, program, 0o755), os.Chmod(filepath.Dir(dir), 0o755)))
	}
	Must(0, os.Chmod(dir, 0o555))
	defer func() { Must(0, os.Chmod(dir, 0o755)) }()
	const want = "cannot write old.gif: permission denied; choose a folder"
	out, err := command.CombinedOutput()
	if exitStatus(err) != 1 || !strings.Contains(string(out), want) {
		t.Errorf("%v: %s", err, out)
	}
	nothingHarmed(t, dir, false)
}

func TestAClosedPipeDoesNotStopARender(t *testing.T) {
	dir := t.TempDir()
	reader, writer, err := os.Pipe()
	Must(0, errors.Join(err, reader.Close()))
	command := lifereel(t, dir, "render", "glider", "-o", "a.gif", "--set", "time.pauses=[{generation: 1e6, for: 1s}]")
	command.Stdout, command.Stderr = writer, writer
	_ = command.Run()
	if entries := Must(os.ReadDir(dir)); len(entries) != 1 {
		t.Errorf("the folder has %v", entries)
	}
	if frames := Must(gif.DecodeAll(strings.NewReader(textOf(dir, "a.gif")))).Image; len(frames) < 4 {
		t.Errorf("the GIF has %d frames", len(frames))
	}
}

func TestFFmpegDyingPartWayLeavesTheOldFile(t *testing.T) {
	dir, bin := t.TempDir(), t.TempDir()
	Must(0, os.WriteFile(filepath.Join(dir, "a.mp4"), []byte("old"), 0o666))
	const script = `#!/bin/sh
for out; do :; done
[ "$out" = -encoders ] && exec echo V libx264
head -c 3000000 > "${out#file:}"
kill -9 $$
`
	Must(0, os.WriteFile(filepath.Join(bin, "ffmpeg"), []byte(script), 0o777))
	command := lifereel(t, dir, "render", "tide-pool", "-o", "a.mp4")
	command.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
	out, err := command.CombinedOutput()
	if exitStatus(err) != 1 || !strings.Contains(string(out), "ffmpeg failed") {
		t.Errorf("%v: %s", err, out)
	}
	if entries := Must(os.ReadDir(dir)); len(entries) != 1 || textOf(dir, "a.mp4") != "old" {
		t.Errorf("the old file is not alone and unchanged: %v", entries)
	}
}

func TestTwoRendersIntoOneFolderLeaveWholeFiles(t *testing.T) {
	shared := t.TempDir()
	var alone []string
	var together []*exec.Cmd
	for _, palette := range []string{"ember", "ocean"} {
		args := []string{
			"render", "tide-pool", "-o", "a.gif", "-o", "f/%d.png",
			"--set", "canvas.cell=2", "--set", "style.palette=" + palette,
		}
		own := t.TempDir()
		succeed(t, lifereel(t, own, args...))
		alone = append(alone, own)
		together = append(together, lifereel(t, shared, args...))
	}
	Must(0, errors.Join(together[0].Start(), together[1].Start()))
	noticed := errors.Join(together[0].Wait(), together[1].Wait()) != nil
	authors := map[int]bool{}
	for _, name := range append(Must(fs.Glob(os.DirFS(alone[0]), "f/*.png")), "a.gif") {
		author := slices.IndexFunc(alone, func(dir string) bool { return textOf(dir, name) == textOf(shared, name) })
		if author < 0 {
			t.Errorf("%s is neither render's", name)
		}
		if name != "a.gif" {
			authors[author] = true
		}
	}
	if len(authors) > 1 && !noticed {
		t.Error("the sequence is a mixture, and both renders succeeded")
	}
}

func TestATerminalGetsAProgressBar(t *testing.T) {
	if _, err := os.Stat("/proc"); err != nil {
		Missing(t, "the script program of Linux")
	}
	t.Chdir(t.TempDir())
	out := Tool(t, "script", "-qec", "lifereel render glider", "/dev/null")
	if !strings.Contains(out, "drawing   0% |") {
		t.Errorf("got %q", out)
	}
}
