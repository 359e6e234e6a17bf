package encode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"strconv"
	"sync"

	"github.com/lifereel/lifereel/internal/lazyregexp"
	"github.com/lifereel/lifereel/internal/output/outside"
)

// MaxVideoSide is the most pixels that a video can have on a side.
const MaxVideoSide = 16384

// VideoOptions says how a video is encoded. The zero value is an MP4 of high quality.
type VideoOptions struct {
	WebM  bool   // VP9 and Opus, which can be transparent, instead of H.264 and AAC
	Sound string // the path of a WAV file that is as long as the video, if any
	// Loss is added to the encoder's CRF, which is otherwise 18 for MP4 and 24 for WebM. 6 about halves the file.
	Loss  int
	Hurry bool // encode as fast as possible
	// ProRes makes a QuickTime file for editing, whatever WebM says: ProRes 4444, which can be transparent, and PCM.
	// Loss is then added to its quantiser, which is otherwise 2.
	ProRes bool
	// Brisk makes an MP4 in about half the time, with x264's preset veryfast at a CRF of 16 in place of medium at 18.
	Brisk bool
}

func (o VideoOptions) encoders() outside.Encoders {
	encoders := outside.MP4
	switch {
	case o.ProRes:
		encoders = outside.MOV
	case o.WebM:
		encoders = outside.WebM
	}
	return encoders.Needed(o.Sound != "")
}

// Video streams frames to ffmpeg. Colours are converted and tagged so that they play as a PNG shows them.
type Video struct {
	animation Animation
	alpha     bool
	fullColor bool // every pixel has its own colour samples, of 10 bits
	ffmpeg    *outside.Run
	pipe      io.WriteCloser
	path      string
	written   int64
	buffers   sync.Pool
	end       func() error

	chapterFile string // "" if there are no chapters
}

// NewVideo starts ffmpeg, which overwrites the file at path. If the video fails, the caller should
// remove that. Cancelling the context kills ffmpeg; Close must be called either way.
func NewVideo(ctx context.Context, path string, a Animation, options VideoOptions) (*Video, error) {
	return NewVideoWithChapters(ctx, path, a, options, nil)
}

// NewVideoWithChapters is [NewVideo] for a video with chapters, which must be in order. Each lasts until the next
// or the end, and one that lasts no time is left out.
func NewVideoWithChapters(
	ctx context.Context, path string, a Animation, options VideoOptions, chapters []Chapter,
) (*Video, error) {
	if err := cmp.Or(a.check("a video", MaxVideoSide), options.encoders().Check()); err != nil {
		return nil, err
	}
	v := &Video{animation: a, fullColor: options.ProRes, path: path}
	v.alpha = (options.WebM || options.ProRes) && a.transparent()
	err := v.writeChapters(chapters, options)
	if err != nil {
		return nil, err
	}
	v.ffmpeg = outside.FFmpeg.Command(ctx, v.arguments(options)...)
	v.pipe, err = v.ffmpeg.StdinPipe()
	if err == nil {
		err = v.ffmpeg.Start()
	}
	if err != nil {
		v.removeChapters()
	}
	v.end = sync.OnceValue(func() error {
		defer v.removeChapters()
		_ = v.pipe.Close()
		return v.ffmpeg.Failure(v.ffmpeg.Wait())
	})
	return v, v.ffmpeg.Failure(err)
}

// colorTags describe what Convert makes. Older versions of ffmpeg tag a file only as its output is told to,
// and newer ones as its frames are, converting them if the two differ; so both are told.
var colorTags = []string{
	"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv",
}

func (v *Video) arguments(o VideoOptions) []string {
	size := v.paddedSize()
	encoders := o.encoders()
	args := []string{"-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", v.pixelFormat()}
	args = append(args, colorTags...)
	args = append(args, "-s", fmt.Sprintf("%dx%d", size.X, size.Y))
	args = append(args, "-framerate", v.animation.FPS.RatString(), "-i", "pipe:0")
	if o.Sound != "" {
		args = append(args, "-f", "wav", "-i", "file:"+o.Sound)
	}
	if v.chapterFile != "" { // ffmpeg copies the chapters of the first input that has any
		args = append(args, "-f", "ffmetadata", "-i", "file:"+v.chapterFile)
	}
	if o.Sound != "" {
		args = append(args, "-map", "0:v", "-map", "1:a", "-c:a", encoders.Sound, "-b:a", "192k")
	}
	args = append(args, colorTags...)
	args = append(args, "-c:v", encoders.Picture)
	args = append(args, o.threadArguments(size)...)
	args = append(args, o.encoderArguments()...)
	if v.animation.Title != "" {
		args = append(args, "-metadata", "title="+v.animation.Title)
	}
	if v.animation.Description != "" {
		args = append(args, "-metadata", "description="+v.animation.Description)
	}
	return append(args, "-fflags", "+bitexact", "file:"+v.path)
}

// threadArguments do not follow the machine, since what x264 writes depends on how many threads it has.
func (o VideoOptions) threadArguments(size image.Point) []string {
	const largeFrame = 4_000_000
	if o.Brisk && !o.WebM && !o.ProRes && size.X*size.Y > largeFrame {
		// x264 holds frames for each thread and for looking ahead, which at 4K would pass 1 GB. So its threads share
		// one frame, and it looks only a little ahead.
		return []string{"-threads", "4", "-x264-params", "sliced-threads=1:sync-lookahead=0:rc-lookahead=5"}
	}
	return []string{"-threads", "6"}
}

func (o VideoOptions) encoderArguments() []string {
	deadline, preset, crf := "good", "medium", 18
	switch {
	case o.Hurry:
		deadline, preset = "realtime", "superfast"
	case o.Brisk:
		preset, crf = "veryfast", 16
	}
	switch {
	case o.ProRes:
		// A fixed quantiser keeps sharp edges, and spares the encoder its slow search for one.
		quantiser := strconv.Itoa(min(max(2+o.Loss, 1), 32))
		return []string{"-profile:v", "4444", "-vendor", "apl0", "-qscale:v", quantiser, "-f", "mov"}
	case o.WebM:
		return []string{
			"-crf", strconv.Itoa(24 + o.Loss), "-b:v", "0", "-row-mt", "1", "-auto-alt-ref", "0",
			"-deadline", deadline, "-cpu-used", "5", "-f", "webm",
		}
	}
	return []string{"-crf", strconv.Itoa(crf + o.Loss), "-preset", preset, "-movflags", "+faststart", "-f", "mp4"}
}

// pixelFormat returns ffmpeg's name for what Convert makes.
func (v *Video) pixelFormat() string {
	planes := "yuv"
	if v.alpha {
		planes = "yuva"
	}
	if v.fullColor {
		return planes + "444p10le"
	}
	return planes + "420p"
}

// Write adds the next frame, and shows it for so many frames in all. The frame cannot be used again.
func (v *Video) Write(frame VideoFrame, count int) error {
	defer v.buffers.Put(frame.planes)
	for range count {
		if _, err := v.pipe.Write(*frame.planes); err != nil {
			return cmp.Or(v.end(), v.ffmpeg.Failure(err))
		}
		v.written++
	}
	return nil
}

// Close waits for ffmpeg to finish the file.
func (v *Video) Close() error {
	// ffmpeg reports success on a video that is cut short, and some versions do on a full disk.
	if err := cmp.Or(v.end(), v.animation.checkCount(v.written)); err != nil {
		return err
	}
	info, err := os.Stat(v.path)
	if err != nil || info.Size() == 0 || troubleWriting.MatchString(v.ffmpeg.Messages()) {
		return v.ffmpeg.Failure(errors.New("the file is not whole"))
	}
	return nil
}

var troubleWriting = lazyregexp.New(`Error (writing|closing)|No space left`)
