package scene

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/textfile"
)

// Every file that a scene reads comes through here: from the request's file system, or else from the disk.

func (c *checker) stat(path string) (fs.FileInfo, error) {
	if c.request.Files == nil {
		return os.Stat(path)
	}
	return fs.Stat(c.request.Files, filepath.ToSlash(path))
}

func (c *checker) readDir(path string) ([]fs.DirEntry, error) {
	if c.request.Files == nil {
		return os.ReadDir(path)
	}
	return fs.ReadDir(c.request.Files, filepath.ToSlash(path))
}

// openFile opens a regular file, or explains why it cannot.
func (c *checker) openFile(path string) (file fs.File, err error) {
	if c.request.Files == nil {
		file, err = textfile.Open(path)
	} else {
		file, err = openIn(c.request.Files, filepath.ToSlash(path))
	}
	if err != nil {
		return nil, c.withNearbyFile(path, err)
	}
	return file, nil
}

func openIn(files fs.FS, path string) (fs.File, error) {
	if !fs.ValidPath(path) {
		return nil, mistake.Newf("%q lies outside the files that the scene was loaded from", path).
			Try("move it in among them")
	}
	if info, err := fs.Stat(files, path); err != nil || !info.Mode().IsRegular() {
		return nil, mistake.Newf("there is no file %q", path).Try("check the name and the folder")
	}
	return files.Open(path)
}
