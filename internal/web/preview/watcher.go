package preview

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settling is how long a save is given to finish, since one save is several events.
const settling = 40 * time.Millisecond

// watcher notices when some files are saved. It watches their folders, since many editors save by
// renaming a new file over the old one.
type watcher struct {
	events *fsnotify.Watcher
	files  sync.Map // by absolute path: whether it existed
}

func newWatcher() (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &watcher{events: events}, err
}

// add watches a file that may not exist yet, and whatever it links to.
func (w *watcher) add(path string) {
	target, err := filepath.EvalSymlinks(path)
	for _, file := range []string{path, target} {
		absolute, absErr := filepath.Abs(file)
		if file == "" || absErr != nil {
			continue
		}
		w.files.Store(absolute, err == nil && isRegularFile(absolute))
		_ = w.events.Add(filepath.Dir(absolute)) // a missing folder has already been reported as a missing file
	}
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (w *watcher) sawAFile() (saw bool) {
	for _, existed := range w.files.Range {
		saw = saw || existed == true
	}
	return saw
}

// wait returns true after a save, and false when the context ends.
func (w *watcher) wait(ctx context.Context) bool {
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.events.Events:
			_, watched := w.files.Load(filepath.Clean(event.Name))
			if watched && event.Op != fsnotify.Chmod {
				settled = time.After(settling)
			}
		case err := <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // a save may be among the events that were lost
				settled = time.After(settling)
			}
		case <-settled:
			return true
		case <-ctx.Done():
			return false
		}
	}
}

func (w *watcher) close() { _ = w.events.Close() }
