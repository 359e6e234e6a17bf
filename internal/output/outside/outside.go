// Package outside runs the optional programs that lifereel can use.
package outside

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Program is a program that may not be installed.
type Program struct{ name, neededFor, install string }

// The programs.
var (
	FFmpeg = Program{
		name:      "ffmpeg",
		neededFor: "video",
		install: `"sudo apt install ffmpeg" on Debian or Ubuntu, "brew install ffmpeg" on macOS, ` +
			`or "winget install ffmpeg" on Windows`,
	}
	FluidSynth = Program{
		name:      "fluidsynth",
		neededFor: "a SoundFont",
		install: `"sudo apt install fluidsynth" on Debian or Ubuntu, "brew install fluid-synth" on macOS, ` +
			`or from fluidsynth.org`,
	}
)

// For returns the program, to be asked for in the name of something else.
func (p Program) For(need string) Program {
	p.neededFor = need
	return p
}

// Check reports whether the program is installed, and if not, how to install it.
func (p Program) Check() error {
	if _, err := exec.LookPath(p.name); err != nil {
		return fmt.Errorf("%s needs the program %s, which was not found; install it with %s",
			p.neededFor, p.name, p.install)
	}
	return nil
}

// Run is one run of a program.
type Run struct {
	*exec.Cmd
	name     string
	messages tailWriter
}

// Command prepares a run, which the context can kill.
func (p Program) Command(ctx context.Context, args ...string) *Run {
	r := &Run{Cmd: exec.CommandContext(ctx, p.name, args...), name: p.name}
	r.Stderr = &r.messages
	r.WaitDelay = time.Second
	return r
}

// Messages returns the end of what the finished program wrote to standard error.
func (r *Run) Messages() string { return strings.TrimSpace(string(r.messages)) }

// Failure returns err, if it is not nil, along with what the finished program had to say.
func (r *Run) Failure(err error) error {
	if err == nil {
		return nil
	}
	if r.Messages() == "" {
		return fmt.Errorf("%s failed (%w)", r.name, err)
	}
	return fmt.Errorf("%s failed (%w):\n%s", r.name, err, r.Messages())
}

// tailWriter keeps the end of what is written to it.
type tailWriter []byte

func (w *tailWriter) Write(data []byte) (int, error) {
	const most = 2000
	*w = append(*w, data...)
	*w = (*w)[max(len(*w)-most, 0):]
	return len(data), nil
}

// ReadSound prepares a run of ffmpeg that reads the sound of a file, and writes it as some arguments say. A playlist,
// which could name any other file or address, is not among the formats that it takes.
func ReadSound(ctx context.Context, path string, output ...string) *Run {
	const formats = "wav,w64,aiff,caf,flac,mp3,aac,ogg,mov,matroska,asf"
	input := []string{"-v", "error", "-nostdin", "-format_whitelist", formats, "-i", "file:" + path, "-map", "0:a:0"}
	return FFmpeg.Command(ctx, append(input, output...)...)
}
