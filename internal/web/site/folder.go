package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/output/atomicfile"
	"github.com/lifereel/lifereel/internal/web"
)

const (
	recordFile = ".lifereel-gallery.json"
	elsewhere  = "choose another folder with --out-dir"
)

// record is what one build tells the next.
type record struct {
	// Files has the SHA-256 of each file that was written, by its path from the gallery, with slashes.
	Files map[string]string `json:"files"`
	// Leftovers are the folders of removed exhibits that stayed, because they hold other files.
	Leftovers []string `json:"leftovers,omitempty"`
}

// folder is where a gallery is built. It knows which of the files there are lifereel's.
type folder struct {
	dir     string
	earlier record
	written map[string]string // by this build, in the form of record.Files
}

// openFolder refuses a folder whose front page is not a gallery's. It writes nothing.
func openFolder(dir string) (*folder, error) {
	index := filepath.Join(dir, pageFile)
	if exists(index) && !isGalleryPage(index) {
		return nil, mistake.Newf("%s exists, and is not part of a gallery", index).Try(elsewhere)
	}
	f := &folder{dir: filepath.Clean(dir), written: map[string]string{}}
	path := filepath.Join(dir, recordFile)
	if !exists(path) {
		return f, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(data, &f.earlier) != nil {
		return nil, mistake.Newf("%s, the list of the gallery's files, is damaged", path).
			Try("delete it, and remove any old pieces yourself")
	}
	return f, nil
}

// checkExhibit refuses to put an exhibit among files that a gallery did not make.
func (f *folder) checkExhibit(name string) error {
	dir := filepath.Join(f.dir, name)
	page := filepath.Join(dir, pageFile)
	entries, _ := os.ReadDir(dir)
	if len(entries) == 0 || isGalleryPage(page) || slices.Contains(f.earlier.Leftovers, name) && !exists(page) {
		return nil
	}
	return mistake.Newf("the folder %s exists, and is not part of a gallery", dir).Try(elsewhere)
}

// nameOf returns the name in a record of a path inside the gallery.
func (f *folder) nameOf(path string) string {
	name, _ := filepath.Rel(f.dir, path) // every such path starts with f.dir
	return filepath.ToSlash(name)
}

// write makes a file, and notes it.
func (f *folder) write(path string, fill func(io.Writer) error) error {
	if _, err := atomicfile.Write(path, false, fill); err != nil {
		return err
	}
	return f.note(path)
}

// note says that this build has written a file.
func (f *folder) note(path string) error {
	sum, err := checksum(path)
	if err == nil {
		f.written[f.nameOf(path)] = sum
	}
	return err
}

// takeBack deletes a file that this build has written. If that fails, the file stays on record.
func (f *folder) takeBack(path string) {
	if os.Remove(path) == nil {
		delete(f.written, f.nameOf(path))
	}
}

// isFree reports whether writing to a path would lose nothing: no file is there, or only what an
// earlier build wrote.
func (f *folder) isFree(path string) bool {
	if !exists(path) {
		return true
	}
	name := f.nameOf(path)
	return f.written[name] == "" && f.isUnchanged(name)
}

// isUnchanged reports whether a name still leads to the plain file that an earlier build wrote.
func (f *folder) isUnchanged(name string) bool {
	path := filepath.Join(f.dir, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	sum, err := checksum(path)
	return err == nil && sum == f.earlier.Files[name]
}

// saveRecord lists what has been written so far, by this build or an earlier one.
func (f *folder) saveRecord() error {
	files := map[string]string{}
	maps.Copy(files, f.earlier.Files)
	maps.Copy(files, f.written)
	_, err := atomicfile.Write(filepath.Join(f.dir, recordFile), true, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(record{Files: files, Leftovers: f.earlier.Leftovers})
	})
	return err
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func isGalleryPage(path string) bool {
	page, _ := os.ReadFile(path)
	return bytes.Contains(page, []byte(web.SiteMark))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
