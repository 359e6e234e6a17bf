package web

import "testing"

func TestEveryShowcasedNameIsAnExample(t *testing.T) {
	for i, scene := range Showcase() {
		if scene.Name != showcased[i] {
			t.Errorf("there is no example called %s", showcased[i])
		}
	}
}
