// Package atomicfile makes files appear whole or not at all: each is written beside its target
// and then renamed over it, so an older file survives any failure.
package atomicfile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is a file being written under a temporary name.
type File struct {
	target string
	temp   *os.File
	older  fs.FileInfo // the file that it will replace, or nil
	folder *Folder     // nil unless it was opened for this file alone
	size   int64
	closed bool
}

// Create starts a file, and makes its folder if need be.
func Create(path string) (*File, error) {
	folder, err := OpenFolder(path)
	if err != nil {
		return nil, err
	}
	f, err := create(path)
	if err != nil {
		folder.Close()
		return nil, err
	}
	f.folder = folder
	return f, nil
}

// create starts a file in a folder that is there. No more people can read it than can the one it replaces.
func create(path string) (*File, error) {
	const anyone, owner = fs.FileMode(0o666), fs.FileMode(0o600)
	f := &File{target: path}
	mode := anyone
	if older, err := os.Stat(path); err == nil {
		if older.IsDir() {
			return nil, fmt.Errorf("cannot write %s: a folder has that name", path)
		}
		f.older = older
		mode = owner
	}
	tempPath := filepath.Join(filepath.Dir(path), tempName())
	temp, err := os.OpenFile(tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, failure(path, err)
	}
	f.temp = temp
	return f, nil
}

// Write adds to the file.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.temp.Write(data)
	f.size += int64(n)
	if err != nil {
		return n, failure(f.target, err)
	}
	return n, nil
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

// Commit gives the file its real name, and the permissions of any that it replaces.
//
// A file that took long to make should be precious. Commit then waits for the disk, so that not even a power
// cut leaves a partial file, and if the name cannot be had it keeps the file under another, which the error gives.
func (f *File) Commit(precious bool) error {
	defer f.Discard()
	if precious {
		if err := f.temp.Sync(); err != nil {
			return failure(f.target, err)
		}
	}
	if f.older != nil {
		_ = f.temp.Chmod(f.older.Mode().Perm()) // some disks have no permissions
	}
	if err := f.temp.Close(); err != nil {
		return failure(f.target, err)
	}
	err := os.Rename(f.temp.Name(), f.target)
	if err == nil {
		f.closed = true
		return nil
	}
	err = replacementFailure(f.target, err)
	if !precious {
		return err
	}
	if spare, ok := f.keepAside(); ok {
		return fmt.Errorf("%w; the finished file is kept as %s", err, spare)
	}
	return err
}

// keepAside gives the finished file a name like its own that is free.
func (f *File) keepAside() (name string, ok bool) {
	const mostTries = 100
	extension := filepath.Ext(f.target)
	for number := 2; number < mostTries; number++ {
		name = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(f.target, extension), number, extension)
		if claim(name) != nil {
			continue
		}
		if os.Rename(f.temp.Name(), name) != nil {
			_ = os.Remove(name)
			return "", false
		}
		f.closed = true
		return name, true
	}
	return "", false
}

// claim makes an empty file, unless the name is taken. That works on every kind of disk; a hard link would not.
func claim(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}

// Discard removes the file, and any folder that was made for it, unless it has been committed.
func (f *File) Discard() {
	if f.closed {
		return
	}
	f.closed = true
	_ = f.temp.Close()
	_ = os.Remove(f.temp.Name())
	if f.folder != nil {
		f.folder.Close()
	}
}

// Write makes a whole file from what fill writes, and returns its size. See [File.Commit] for precious.
func Write(path string, precious bool, fill func(io.Writer) error) (int64, error) {
	f, err := Create(path)
	if err != nil {
		return 0, err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return 0, err
	}
	return f.size, f.Commit(precious)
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
	if err := claim(path); err != nil {
		return failure(path, err)
	}
	if err := f.Commit(true); err != nil {
		_ = os.Remove(path)
		return err
	}
	return nil
}
