package run_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestAPlanFindsWhatASoundFontLacks(t *testing.T) {
	const generalMIDI = "/usr/share/sounds/sf2/TimGM6mb.sf2"
	NeedTool(t, "fluidsynth")
	data, err := os.ReadFile(generalMIDI)
	if err != nil {
		Missing(t, generalMIDI)
	}
	// Move every drum kit to the next bank. A preset's header has 38 bytes, with its bank at 22.
	headers := data[bytes.LastIndex(data, []byte("phdr"))+8 : bytes.LastIndex(data, []byte("pbag"))]
	for at := 22; at < len(headers); at += 38 {
		if headers[at] == 128 {
			headers[at]++
		}
	}
	noDrums := filepath.Join(t.TempDir(), "a.sf2")
	Must(0, os.WriteFile(noDrums, data, 0o666))
	tests := []struct{ soundFont, output, want string }{
		{generalMIDI, "a.wav", "<nil>"},
		{noDrums, "a.wav", `no standard drum kit for track "drums"`},
		{noDrums, "a.mid", "<nil>"},
	}
	for _, tt := range tests {
		const text = "seed: blinker\nmusic: {tracks: [{instrument: harp}, {instrument: drums}]}"
		r, err := plan(t, text, 1, "music.soundfont="+tt.soundFont, "outputs="+tt.output)
		if !strings.Contains(fmt.Sprint(err), tt.want) || r.warnings != nil {
			t.Errorf("%s with %s: got %v and %q, want %s", tt.output, tt.soundFont, err, r.warnings, tt.want)
		}
	}
}
