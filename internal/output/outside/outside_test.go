package outside_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/output/outside"
)

// fakeFFmpeg makes a shell script the only program on the path, and returns the script's file.
func fakeFFmpeg(t *testing.T, script string) string {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not run shell scripts")
	}
	path := filepath.Join(t.TempDir(), "ffmpeg")
	t.Setenv("PATH", filepath.Dir(path))
	writeScript(path, script)
	return path
}

func writeScript(path, script string) {
	Must(0, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o777))
}

func TestAMissingProgramSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for want, err := range map[string]error{
		"apt install ffmpeg":     outside.MP4.Check(),
		"apt install fluidsynth": outside.FluidSynth.Check(),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the advice %q", err, want)
		}
	}
}

func TestAFailureQuotesTheEndOfWhatTheProgramSaid(t *testing.T) {
	fakeFFmpeg(t, `printf %s "$1" >&2; exit 3`)
	const heading = "ffmpeg failed (exit status 3)"
	end := strings.Repeat("z", 2000)
	for said, want := range map[string]string{
		"":            heading,
		"no space\n":  heading + ":\nno space",
		"start" + end: heading + ":\n" + end,
	} {
		run := outside.FFmpeg.Command(t.Context(), said)
		if err := run.Failure(run.Run()); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAMissingEncoderIsNamedUntilItIsInstalled(t *testing.T) {
	const picture = "echo ' V....D libvpx-vp9 VP9'"
	path := fakeFFmpeg(t, picture)
	if err := outside.WebM.Needed(false).Check(); err != nil {
		t.Errorf("a silent WebM: %v", err)
	}
	withSound := outside.WebM.Needed(true)
	if err := withSound.Check(); err == nil || !strings.Contains(err.Error(), "lacks the encoder libopus") {
		t.Errorf("a WebM with sound: %v", err)
	}
	writeScript(path, picture+"; echo ' A....D libopus Opus'")
	if err := withSound.Check(); err != nil {
		t.Errorf("with a fuller ffmpeg: %v", err)
	}
}
