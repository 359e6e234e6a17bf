package synth

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/lifereel/lifereel/internal/output/outside"
)

// Recording is what fluidsynth played, in a temporary file.
type Recording struct {
	dir  string
	file *os.File
}

// PlaySoundFont has fluidsynth play a MIDI file. [ReadPresets] must have accepted the SoundFont.
func PlaySoundFont(ctx context.Context, soundFont string, writeMIDI func(io.Writer) error) (*Recording, error) {
	soundFont, err := filepath.Abs(soundFont)
	if err != nil {
		return nil, err
	}
	if err := outside.FluidSynth.Check(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "lifereel-")
	if err != nil {
		return nil, err
	}
	r := &Recording{dir: dir}
	if err := r.record(ctx, soundFont, writeMIDI); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Recording) record(ctx context.Context, soundFont string, writeMIDI func(io.Writer) error) error {
	midiPath, soundPath := filepath.Join(r.dir, "score.mid"), filepath.Join(r.dir, "sound.raw")
	midi, err := os.Create(midiPath)
	if err != nil {
		return err
	}
	if err := cmp.Or(writeMIDI(midi), midi.Close()); err != nil {
		return err
	}
	// Without a settings file, fluidsynth reads the user's or the system's, which overrule its flags.
	settingsPath := filepath.Join(r.dir, "empty.conf")
	if err := os.WriteFile(settingsPath, nil, 0o600); err != nil {
		return err
	}
	// Its samples are floats, so they cannot clip before the limiter has them.
	run := outside.FluidSynth.Command(ctx, "-niq", "-f", settingsPath, "-r", strconv.Itoa(Rate), "-g", "1.2",
		"-T", "raw", "-O", "float", "-E", "little", "-F", soundPath, soundFont, midiPath)
	if err := run.Run(); err != nil {
		return run.Failure(err)
	}
	if strings.Contains(strings.ToLower(run.Messages()), "error") {
		return run.Failure(errors.New("it could not play the SoundFont"))
	}
	r.file, err = os.Open(soundPath)
	if err != nil {
		return run.Failure(err)
	}
	return nil
}

// Play returns the recording from its start. It may be played several times at once.
func (r *Recording) Play() Source {
	return playback{bufio.NewReaderSize(io.NewSectionReader(r.file, 0, math.MaxInt64), 1<<16)}
}

type playback struct{ samples *bufio.Reader }

// Fill reads the next block. After the end there is silence.
func (r playback) Fill(out *Block) error {
	var data [8 * blockSize]byte
	_, err := io.ReadFull(r.samples, data[:])
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	for i := range 2 * blockSize {
		out[i%2][i/2] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return nil
}

// Close removes the recording.
func (r *Recording) Close() {
	_ = r.file.Close()
	_ = os.RemoveAll(r.dir)
}
