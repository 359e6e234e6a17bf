package outside

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// Encoders names the encoders with which ffmpeg writes a kind of video. Sound is "" for a silent one.
type Encoders struct{ Picture, Sound string }

// The encoders of each kind of video.
var (
	MP4  = Encoders{Picture: "libx264", Sound: "aac"}
	WebM = Encoders{Picture: "libvpx-vp9", Sound: "libopus"}
	MOV  = Encoders{Picture: "prores_ks", Sound: "pcm_s16le"}
)

// Needed returns the encoders that a video needs, with or without sound.
func (e Encoders) Needed(withSound bool) Encoders {
	if !withSound {
		e.Sound = ""
	}
	return e
}

// encodersFound holds what each ffmpeg is known to have, so that a thousand variations ask once. A lack is
// not kept, since a preview can outlast the installing of a fuller ffmpeg.
var encodersFound sync.Map

// Check reports whether ffmpeg is installed and has the encoders, and if not, what to do.
func (e Encoders) Check() error {
	path, err := exec.LookPath(FFmpeg.name)
	if err != nil {
		return FFmpeg.Check()
	}
	question := [...]string{path, e.Picture, e.Sound}
	if _, found := encodersFound.Load(question); found {
		return nil
	}
	listed, err := listEncoders()
	if err != nil {
		return err
	}
	for _, name := range []string{e.Picture, e.Sound} {
		if name != "" && !listed[name] {
			return fmt.Errorf("the ffmpeg at %s lacks the encoder %s; install a full one with %s",
				path, name, FFmpeg.install)
		}
	}
	encodersFound.Store(question, true)
	return nil
}

// listEncoders reads ffmpeg's list, in which a line is an encoder's flags, its name and a description.
func listEncoders() (map[string]bool, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	run := FFmpeg.Command(ctx, "-hide_banner", "-encoders")
	list, err := run.Output()
	listed := map[string]bool{}
	for line := range strings.Lines(string(list)) {
		if words := strings.Fields(line); len(words) > 1 {
			listed[words[1]] = true
		}
	}
	return listed, run.Failure(err)
}
