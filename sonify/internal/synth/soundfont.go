package synth

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/output/outside"
)

// PlaySoundFont has fluidsynth play a MIDI file. [ReadPresets] must have accepted the SoundFont.
func PlaySoundFont(
	ctx context.Context, soundFont string, rate int, writeMIDI func(io.Writer) error,
) (*Recording, error) {
	soundFont, err := filepath.Abs(soundFont)
	if err != nil {
		return nil, err
	}
	if err := outside.FluidSynth.Check(); err != nil {
		return nil, err
	}
	return newRecording(func(path string) error {
		midiPath, settingsPath := path+".mid", path+".conf"
		midi, err := os.Create(midiPath)
		if err != nil {
			return err
		}
		// Without a settings file, fluidsynth reads the user's or the system's, which overrule its flags.
		if err := cmp.Or(writeMIDI(midi), midi.Close(), os.WriteFile(settingsPath, nil, 0o600)); err != nil {
			return err
		}
		run := outside.FluidSynth.Command(ctx, "-niq", "-f", settingsPath, "-r", strconv.Itoa(rate), "-g", "1.2",
			"-T", "raw", "-O", "float", "-E", "little", "-F", path, soundFont, midiPath)
		if err := run.Run(); err != nil {
			return run.Failure(err)
		}
		if _, err := os.Stat(path); err != nil || strings.Contains(strings.ToLower(run.Messages()), "error") {
			return run.Failure(errors.New("it could not play the SoundFont"))
		}
		return nil
	})
}
