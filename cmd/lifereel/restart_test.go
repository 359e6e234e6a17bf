package main

import (
	"strings"
	"testing"
)

// Each round is one generation, paused from its start to its end, so two rounds sound its one note twice.
func TestAPauseThatEndsAtTheRestartKeepsItsStep(t *testing.T) {
	folder := newSceneFolder(t)
	pause := sceneTree{"generation": 0, "for": "1s"}
	folder.write(sceneTree{
		"version":  1,
		"seed":     "block",
		"time":     sceneTree{"length": "2s", "restart": "1s", "speed": 1, "pauses": pause},
		"canvas":   sceneTree{"size": "96x72"},
		"music":    sceneTree{"tracks": sceneTree{"play": "alive", "pitch": "C4"}},
		"overlays": sceneTree{"notes": true},
		"outputs":  []string{"out.gif", "out.mid"},
	})
	made := folder.run("render")
	if made.status != 0 || !strings.Contains(made.printed, " 2 notes") {
		t.Errorf("want 2 notes; status %d:\n%s", made.status, made.printed)
	}
}
