package scene_test

import (
	"strings"
	"testing"
)

func TestWarningsAboutRules(t *testing.T) {
	inFolder(t, "f.rle", "x = 1, y = 1, rule = Fredkin\no!")
	for text, want := range map[string]string{
		"seed: {file: f.rle}":                                    `"Fredkin" runs as B13/S13V`,
		"seed: {file: f.rle}\nrule: B1357/S02468":                "",
		"seed: glider\nrule: Fredkin":                            "",
		"seed: glider\nrule: Immigration\noutputs: [a.rle]":      "",
		"seed: glider\nrule: epidemic\noutputs: [a.rle]":         "nothing to chance",
		"seed: glider\nrule: QuadLife\noutputs: [a.png]":         "",
		"seed: glider\nrule: Star Wars\noutputs: [a.rle]":        "",
		"seed: glider\nrule: Bosco\noutputs: [a.rle]":            "",
		"seed: glider\nrule: R2,C0,M1,S3,5,B3\noutputs: [a.rle]": "without M1",
	} {
		got := strings.Join(load(t, text).Warnings, "\n")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q has the warnings %q, want %q", text, got, want)
		}
	}
}
