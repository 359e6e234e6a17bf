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
	dir     string
	file    *os.File
	samples *bufio.Reader
}

// PlaySoundFont has fluidsynth play a MIDI file. [ReadPresets] must have accepted the SoundFont.
func PlaySoundFont(ctx context.Context, soundFont string, writeMIDI func(io.Writer) error) (r *Recording, err error) {
	if soundFont, err = filepath.Abs(soundFont); err != nil {
		return nil, err
	}
	if err := outside.FluidSynth.Check(); err != nil {
		return nil, err
	}
	r = new(Recording)
	if r.dir, err = os.MkdirTemp("", "lifereel-"); err != nil {
		return nil, err
	}
	if err = r.record(ctx, soundFont, writeMIDI); err != nil {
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
	if err = run.Run(); err == nil && strings.Contains(strings.ToLower(run.Messages()), "error") {
		err = errors.New("it could not play the SoundFont")
	}
	if err == nil {
		r.file, err = os.Open(soundPath)
		r.samples = bufio.NewReaderSize(r.file, 1<<16)
	}
	return run.Failure(err)
}

// Fill reads the next block. After the end there is silence.
func (r *Recording) Fill(out *Block) error {
	var data [8 * blockSize]byte
	if _, err := io.ReadFull(r.samples, data[:]); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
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
