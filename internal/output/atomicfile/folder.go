package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is a folder that files are being written into. Any goroutine may write to it.
type Folder struct {
	made []string // those of it and its parents that were not there, deepest first
}

// OpenFolder makes the folder of a file if need be, and clears away what killed programs left in it.
func OpenFolder(file string) (*Folder, error) {
	dir := filepath.Dir(file)
	f := &Folder{}
	for missing := dir; isMissing(missing) && missing != filepath.Dir(missing); missing = filepath.Dir(missing) {
		f.made = append(f.made, missing)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		f.Close()
		return nil, failure(file, err)
	}
	sweep(dir)
	return f, nil
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// WriteFile makes a whole file from what fill writes, and returns its size. The path must be in the folder.
// It fails if the folder has gone.
func (*Folder) WriteFile(path string, fill func(io.Writer) error) (int64, error) {
	f, err := create(path)
	if err != nil {
		return 0, err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return 0, err
	}
	return f.size, f.Commit(false)
}

// Close removes the folders that were made, if nothing is in them. Close folders in the reverse order of opening.
func (f *Folder) Close() {
	for _, dir := range f.made {
		if os.Remove(dir) != nil {
			return
		}
	}
}
