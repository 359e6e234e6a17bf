package preview

import (
	"bytes"
	"fmt"
	"math/big"
	"sync"
)

// longestSound is in seconds. The sound is held in memory, at 10 MB a minute.
const longestSound = 900

// newSound returns a function that makes a take's WAV file when it is first asked for, or nil if it has none.
func newSound(t *take) func() ([]byte, error) {
	if !t.Audible() {
		return nil
	}
	if t.Clock.Duration().Cmp(big.NewRat(longestSound, 1)) > 0 {
		t.warn(fmt.Sprintf("the preview has no sound, since the piece lasts more than %d minutes", longestSound/60))
		return nil
	}
	return sync.OnceValues(func() ([]byte, error) {
		var file bytes.Buffer
		err := t.WriteWAV(t.ctx, &file)
		return file.Bytes(), err
	})
}
