package gallery_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifereel/lifereel/gallery"
	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestEverySceneFileIsListedInOrder(t *testing.T) {
	var paths []string
	for _, scene := range gallery.All() {
		path := filepath.Join("scenes", scene.Audience, scene.Name+".yaml")
		if scene.Source != string(Must(os.ReadFile(path))) {
			t.Errorf("%s does not have the text of %s", scene.Name, path)
		}
		if scene.Description == "" || !strings.HasPrefix(scene.Source, "# "+scene.Description) {
			t.Errorf("%s is described as %q, which is not its first comment", scene.Name, scene.Description)
		}
		paths = append(paths, path)
	}
	if want := Must(filepath.Glob("scenes/*/*")); !slices.Equal(paths, want) {
		t.Errorf("got %v, want %v", paths, want)
	}
}

func TestEachSceneIsFoundByItsNameInAnyCase(t *testing.T) {
	for _, want := range gallery.All() {
		if got, ok := gallery.Named(strings.ToUpper(want.Name)); !ok || got != want {
			t.Errorf("%s/%s is not found", want.Audience, want.Name)
		}
	}
	if _, ok := gallery.Named("no-such-scene"); ok {
		t.Error("a scene that does not exist was found")
	}
}
