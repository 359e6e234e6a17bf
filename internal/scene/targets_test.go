package scene_test

import (
	"os"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
)

func TestOutputsStayInTheirFolderAndHarmNothing(t *testing.T) {
	inFolder(t, "in/7.png", "o!")
	outside := t.TempDir()
	Must(0, os.Symlink(outside, "link"))
	for text, want := range map[string]string{
		"outputs: ../a.png":                                   "outside",
		`outputs: a\..\..\a.png`:                              "outside",
		"outputs: '" + outside + "/a.png'":                    "outside",
		"outputs: link/a.png":                                 "outside",
		"vary: {title: [in, link]}\noutputs: '{title}/a.png'": "outside",
		"outputs: in/7.png":                                   "overwrite the input",
		"outputs: in/%d.png":                                  "overwrite the input",
		"outputs: [a.png, ./A.PNG]":                           "overwrite the output",
		"outputs: [f%d.png, f12.png]":                         "overwrite the output",
		"outputs: [z.png, z.png/a.png]":                       "needs a folder",
		"vary: {title: [a/b, 'a:b']}\noutputs: '{title}.png'": "overwrite the output",
	} {
		_, err := tryLoad("version: 1\nseed: {file: in/7.png}\n" + text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	path := load(t, "seed: block\nvary: {title: [../../up]}\noutputs: '{title}.png'").Outputs[0].Path
	if path != "----up.png" {
		t.Errorf("a varied value makes the path %s", path)
	}
}
