package site

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// clearAway deletes each file that an earlier build wrote and this one did not, unless it has been changed
// since or this build read it. It warns of what stays.
func (f *folder) clearAway(read []string, warn func(string)) error {
	root, err := os.OpenRoot(f.dir) // whatever the record or a link says, nothing outside can be deleted
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	exhibits := slices.Clone(f.earlier.Leftovers)
	undeleted := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(f.earlier.Files)) {
		path := filepath.Join(f.dir, name)
		if f.written[name] != "" || !filepath.IsLocal(name) {
			continue
		}
		exhibits = append(exhibits, exhibitOf(name))
		if !exists(path) || f.isInUse(name, read) {
			continue
		}
		if !f.isUnchanged(name) {
			warn(path + " is no longer part of the gallery, but it has been changed, so it stays")
			continue
		}
		if err := removeWithEmptyFolders(root, filepath.FromSlash(name)); err != nil {
			warn(fmt.Sprintf("%s is no longer part of the gallery, but cannot be deleted: %v", path, err))
			undeleted[name] = f.earlier.Files[name]
		}
	}
	f.earlier = record{Files: undeleted, Leftovers: f.leftovers(exhibits)}
	for _, name := range f.earlier.Leftovers {
		warn(filepath.Join(f.dir, name) + " is no longer part of the gallery, but holds files that may be yours;" +
			" delete it if you do not want to upload it")
	}
	return f.saveRecord()
}

// exhibitOf returns the exhibit's folder that a recorded name is in.
func exhibitOf(name string) string {
	dir, _, _ := strings.Cut(name, "/")
	return dir
}

// isInUse reports whether this build read a file, or wrote it under another name. On many disks, names
// that differ in their letter case are one file.
func (f *folder) isInUse(name string, read []string) bool {
	isIt := func(path string) bool { return sameFile(path, filepath.Join(f.dir, name)) }
	for other, sum := range f.written {
		mayBeIt := sum == f.earlier.Files[name] || strings.EqualFold(other, name)
		if mayBeIt && isIt(filepath.Join(f.dir, other)) {
			return true
		}
	}
	return slices.ContainsFunc(read, isIt)
}

func removeWithEmptyFolders(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil {
		return err
	}
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		if info, err := root.Lstat(dir); err == nil && info.IsDir() {
			_ = root.Remove(dir) // this fails unless it is empty
		}
	}
	return nil
}

// leftovers returns the folders that are no longer the gallery's: those of some earlier exhibits, and any
// that has a gallery's page but no record.
func (f *folder) leftovers(earlierExhibits []string) (names []string) {
	current := map[string]bool{}
	for name := range f.written {
		current[strings.ToLower(exhibitOf(name))] = true
	}
	entries, _ := os.ReadDir(f.dir) // a folder that cannot be listed has nothing to warn of
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() || current[strings.ToLower(name)] {
			continue
		}
		if slices.Contains(earlierExhibits, name) || isGalleryPage(filepath.Join(f.dir, name, pageFile)) {
			names = append(names, name)
		}
	}
	return names
}
