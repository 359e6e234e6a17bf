package site

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/picture/surface"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/internal/scene/units"
	"github.com/lifereel/lifereel/internal/web"
	"github.com/lifereel/lifereel/sonify"
)

// writeSource writes the scene, unless the gallery is being built from that very file.
func (e *exhibit) writeSource() error {
	if sameFile(e.source, filepath.Join(e.dir, e.SourceFile)) {
		return nil
	}
	return e.write(e.SourceFile, func(w io.Writer) error {
		_, err := io.WriteString(w, e.Source)
		return err
	})
}

// copyInputs offers the patterns, rules and images that the scene reads. Fonts and SoundFonts are only
// named, since their licences seldom let them be published.
func (e *exhibit) copyInputs() error {
	byName := func(a, b string) int { return strings.Compare(e.inputName(a), e.inputName(b)) }
	for _, path := range slices.SortedStableFunc(slices.Values(e.read), byName) {
		if err := e.copyInput(path); err != nil {
			return err
		}
	}
	return nil
}

func (e *exhibit) copyInput(path string) error {
	name := e.inputName(path)
	if sonify.CheckSoundFont(path) == nil {
		e.Withheld = append(e.Withheld, name)
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if _, err := surface.ParseFont(data); err == nil {
		e.Withheld = append(e.Withheld, name)
		return nil
	}
	if string(textfile.Clean(data)) == e.Source {
		return nil // it is the scene's own file
	}
	place := e.placeFor(name, path)
	size := units.FileSize(int64(len(data)))
	e.Inputs = append(e.Inputs, web.Download{Name: name, Address: web.Address(place), Size: size})
	if sameFile(path, filepath.Join(e.dir, place)) {
		return nil
	}
	return e.write(place, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// inputName returns the way from the scene to a file, with slashes. One outside the scene's folder has
// only its own name.
func (e *exhibit) inputName(path string) string {
	name, err := filepath.Rel(filepath.Dir(e.source), path)
	if err != nil || !filepath.IsLocal(name) {
		return filepath.Base(path)
	}
	return filepath.ToSlash(name)
}

// placeFor returns where in the exhibit's folder an input goes. That is its name, so that the scene renders
// from there, unless another file has it.
func (e *exhibit) placeFor(name, path string) string {
	place := name
	for n := 1; !e.canHold(place, path); n++ {
		place = fmt.Sprintf("%s-%d/%s", inputsFolder, n, filepath.Base(path))
	}
	return place
}

func (e *exhibit) canHold(place, input string) bool {
	path := filepath.Join(e.dir, place)
	// A scene's outputs replace whatever is in their folder.
	isOutput := strings.HasPrefix(strings.ToLower(place), filesFolder+"/")
	return sameFile(path, input) || !isOutput && e.out.isFree(path)
}
