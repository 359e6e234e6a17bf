package preview

import (
	"bytes"
	"fmt"
	"math/big"
	"sync"
)

// longestSound is in seconds. The sound is held in memory, at 10 MB a minute.
const longestSound = 900

// newSound returns a function that makes the WAV file when it is first asked for, or nil if there is no sound.
func newSound(rev *revision) func() ([]byte, error) {
	if !rev.Audible() {
		return nil
	}
	if rev.Time.Duration().Cmp(big.NewRat(longestSound, 1)) > 0 {
		rev.warn(fmt.Sprintf("the preview has no sound, since the piece lasts more than %d minutes", longestSound/60))
		return nil
	}
	return sync.OnceValues(func() ([]byte, error) {
		var file bytes.Buffer
		err := rev.WriteWAV(rev.ctx, &file)
		return file.Bytes(), err
	})
}
