package preview

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// lookEvery is also how long a save is given to finish.
const lookEvery = 30 * time.Millisecond

// watcher notices when some files are saved. It looks at each by its path, which costs little for so few, and so
// follows a link that is changed and a folder that is made again, as a system's notifications do not.
type watcher struct {
	files sync.Map // by absolute path: its os.FileInfo when last seen, which is nil if it was missing
}

// add watches a file that may not exist yet.
func (w *watcher) add(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		info, _ := os.Stat(absolute) // nil stands for a missing file
		w.files.LoadOrStore(absolute, info)
	}
}

// has reports whether a file is watched, and is there.
func (w *watcher) has(absolute string) bool {
	info, _ := w.files.Load(absolute)
	return info != nil && info.(os.FileInfo).Mode().IsRegular()
}

// look reports whether any file has changed since the last time.
func (w *watcher) look() (changed bool) {
	for path, seen := range w.files.Range {
		before, _ := seen.(os.FileInfo)
		now, _ := os.Stat(path.(string))
		if !unchanged(before, now) {
			changed = true
			w.files.Store(path, now)
		}
	}
	return changed
}

// unchanged compares two sights of a path, each of which is nil if the file was missing.
func unchanged(before, now os.FileInfo) bool {
	if before == nil || now == nil {
		return before == nil && now == nil
	}
	return os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// wait returns true once a save is over, and false when the context ends.
func (w *watcher) wait(ctx context.Context) bool {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for saving := false; ; {
		select {
		case <-ticker.C:
			changed := w.look()
			if saving && !changed {
				return true
			}
			saving = changed
		case <-ctx.Done():
			return false
		}
	}
}
