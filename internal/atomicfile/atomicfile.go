// Package atomicfile makes files appear whole or not at all: each is written beside its target
// and then renamed over it, so an older file survives any failure.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"syscall"
)

// File is a file being written under a temporary name.
type File struct {
	target string
	temp   *os.File
	size   int64
	closed bool
}

// Create starts a file, and makes its folder if need be.
func Create(path string) (*File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".lifereel-%016x.tmp", rand.Uint64()))
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	temp, err := os.OpenFile(name, flags, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			temp, err = os.OpenFile(name, flags, 0o666)
		}
	}
	if err != nil {
		return nil, failure(path, err)
	}
	return &File{target: path, temp: temp}, nil
}

// failure words an error with the name that the user knows, not the temporary one.
func failure(path string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	advice := ""
	switch {
	case errors.Is(err, syscall.ENOSPC):
		advice = "; free some space, or choose another disk with --out-dir"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		advice = "; choose a folder that you may write to with --out-dir"
	case isFolder(path):
		advice = "; a folder has that name"
	case errors.Is(err, syscall.ENOTDIR):
		advice = "; a file has the name of one of its folders"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, err, advice)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Write adds to the file.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.temp.Write(data)
	if f.size += int64(n); err != nil {
		err = failure(f.target, err)
	}
	return n, err
}

// TempName returns the file's temporary name, for another program to write to or read from.
func (f *File) TempName() string { return f.temp.Name() }

// Size returns how many bytes the file holds.
func (f *File) Size() int64 {
	if info, err := f.temp.Stat(); err == nil {
		return info.Size()
	}
	return f.size
}

// Commit gives the file its real name. With durable set it first waits for the disk, so that not
// even a power cut leaves a partial file; that costs more than drawing a frame does.
func (f *File) Commit(durable bool) error {
	var err error
	if durable {
		err = f.temp.Sync()
	}
	if err == nil {
		err = f.temp.Close()
	}
	if err == nil {
		err = os.Rename(f.temp.Name(), f.target)
	}
	if err != nil {
		f.Discard()
		return failure(f.target, err)
	}
	f.closed = true
	return nil
}

// Discard removes the file, unless it has been committed.
func (f *File) Discard() {
	if !f.closed {
		f.closed = true
		_ = f.temp.Close()
		_ = os.Remove(f.temp.Name())
	}
}

// Write makes a whole file from what fill writes, and returns its size.
func Write(path string, durable bool, fill func(io.Writer) error) (int64, error) {
	f, err := Create(path)
	if err != nil {
		return 0, err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return 0, err
	}
	return f.size, f.Commit(durable)
}

// WriteNew makes a small file that must not exist yet. If it does, the error is fs.ErrExist.
func WriteNew(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	// Claiming the name first works on every kind of disk; a hard link would not.
	claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failure(path, err)
	}
	_ = claim.Close()
	if err = f.Commit(true); err != nil {
		_ = os.Remove(path)
	}
	return err
}
