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

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/outside"
	"github.com/lifereel/lifereel/internal/textfile"
)

// CheckSoundFont reports whether a file is a SoundFont with all three of its parts.
func CheckSoundFont(path string) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	var head [12]byte
	if _, err := file.ReadAt(head[:], 0); err != nil || string(head[:4]) != "RIFF" || string(head[8:]) != "sfbk" {
		return mistake.Newf("%q is not a SoundFont", path).Try("name a .sf2 or .sf3 file, unpacked from any archive")
	}
	at := int64(len(head))
	for _, part := range []string{"INFO", "sdta", "pdta"} {
		_, err = file.ReadAt(head[:], at)
		at += 8 + int64(binary.LittleEndian.Uint32(head[4:]))
		if _, lastErr := file.ReadAt(head[:1], at-1); err != nil || lastErr != nil || string(head[8:]) != part {
			return mistake.Newf("the SoundFont %q is damaged or cut short", path).Try("fetch it again")
		}
	}
	return nil
}

// Recording is what fluidsynth played, in a temporary file.
type Recording struct {
	dir     string
	file    *os.File
	samples *bufio.Reader
}

// PlaySoundFont has fluidsynth play a MIDI file.
func PlaySoundFont(ctx context.Context, soundFont string, writeMIDI func(io.Writer) error) (r *Recording, err error) {
	if soundFont, err = filepath.Abs(soundFont); err != nil {
		return nil, err
	}
	if err := cmp.Or(CheckSoundFont(soundFont), outside.FluidSynth.Check()); err != nil {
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
	// Its samples are floats, so they cannot clip before the limiter has them.
	run := outside.FluidSynth.Command(ctx, "-niq", "-r", strconv.Itoa(Rate), "-g", "1.2", "-T", "raw", "-O", "float", "-E", "little", "-F", soundPath, soundFont, midiPath)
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
