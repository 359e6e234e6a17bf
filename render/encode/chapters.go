package encode

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/number/bigint"
)

// Chapter is a named part of a video.
type Chapter struct {
	Title string
	Start *big.Rat // seconds
}

// writeChapters puts any chapters in a temporary file, for ffmpeg to read.
func (v *Video) writeChapters(chapters []Chapter, o VideoOptions) error {
	if len(chapters) == 0 {
		return nil
	}
	earliest := new(big.Rat)
	for _, c := range chapters {
		if c.Start == nil || c.Start.Cmp(earliest) < 0 {
			return errors.New("encode: chapters must be in order, and start from 0")
		}
		earliest = c.Start
	}
	if o.ProRes || !o.WebM { // QuickTime's chapters leave no gaps, so the first would move to the start
		chapters = slices.Concat([]Chapter{{v.animation.Title, new(big.Rat)}}, chapters)
	}
	file, err := os.CreateTemp("", "lifereel-chapters-")
	if err != nil {
		return err
	}
	v.chapterFile = file.Name()
	_, err = file.WriteString(chaptersAsMetadata(chapters, v.animation.Duration))
	if err = cmp.Or(err, file.Close()); err != nil {
		v.removeChapters()
	}
	return err
}

func (v *Video) removeChapters() {
	if v.chapterFile != "" {
		_ = os.Remove(v.chapterFile) // a failure only leaves it there
	}
}

// chaptersAsMetadata returns chapters in ffmpeg's own format. Times are rounded up, so that a player which seeks to
// one does not show the last frame of the chapter before.
func chaptersAsMetadata(chapters []Chapter, duration *big.Rat) string {
	milliseconds := func(seconds *big.Rat) int64 {
		return bigint.Ceil(bigint.Product(seconds, big.NewRat(1000, 1))).Int64()
	}
	var text strings.Builder
	text.WriteString(";FFMETADATA1\n")
	for i, c := range chapters {
		start, end := milliseconds(c.Start), milliseconds(duration)
		if i+1 < len(chapters) {
			end = min(end, milliseconds(chapters[i+1].Start))
		}
		if start < end {
			const format = "[CHAPTER]\nTIMEBASE=1/1000\nSTART=%d\nEND=%d\ntitle=%s\n"
			fmt.Fprintf(&text, format, start, end, escapeMetadata(c.Title))
		}
	}
	return text.String()
}

var metadataEscapes = strings.NewReplacer(
	`\`, `\\`, "=", `\=`, ";", `\;`, "#", `\#`, "\n", "\\\n", "\r", "\\\r", "\x00", "",
)

func escapeMetadata(text string) string {
	text = metadataEscapes.Replace(text)
	if strings.HasSuffix(text, `\`) { // ffmpeg would join the next line on, even though the backslash is escaped
		text += " "
	}
	return text
}
