package scene_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/lifereel/lifereel/gallery"
	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/scene"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// validate checks a scene with an independent validator.
func validate(text string) error {
	compiler := jsonschema.NewCompiler()
	Must(0, compiler.AddResource("scene.json", Must(jsonschema.UnmarshalJSON(bytes.NewReader(Must(scene.Schema()))))))
	var value any
	Must(0, yaml.Unmarshal([]byte(regexp.MustCompile(`([{ ])(\d+): `).ReplaceAllString(text, `$1"$2": `)), &value))
	asJSON := Must(jsonschema.UnmarshalJSON(bytes.NewReader(Must(json.Marshal(value)))))
	return Must(compiler.Compile("scene.json")).Validate(asJSON)
}

func TestTheSchemaAcceptsTheGalleryAndRefusesMistakes(t *testing.T) {
	for _, example := range gallery.All() {
		if err := validate(example.Source); err != nil {
			t.Errorf("%s: %v", example.Name, err)
		}
	}
	for text, right := range map[string]bool{
		"style: {colour_by: neighbours}": true,
		"music:":                         true,
		"style: {color_by: height}":      false,
		"stile: {}":                      false,
		"camera: {region: [1, 2]}":       false,
		"world: {edges: dead}":           false,
		"style: {span: 0}":               false,
		"overlays: [{txt: a}]":           false,
	} {
		if err := validate("version: 1\nseed: block\n" + text); (err == nil) != right {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestTheSchemaLetsAnyListHoldTheSeed(t *testing.T) {
	for _, list := range []string{"shots", "panels", "layers"} {
		if err := validate("version: 2\n" + list + ": [{seed: glider}]"); err != nil {
			t.Errorf("%s: %v", list, err)
		}
	}
	if validate("version: 2") == nil {
		t.Error("a scene with no cells was accepted")
	}
}

func TestTheSchemaAcceptsUsersJobs(t *testing.T) {
	for _, job := range Must(filepath.Glob(filepath.Join(Shared(t, "jobs"), "*.yaml"))) {
		if err := validate(string(Must(os.ReadFile(job)))); err != nil {
			t.Errorf("%s: %v", job, err)
		}
	}
}

type schemaNode struct {
	Description string
	Properties  map[string]schemaNode
	AnyOf       []schemaNode
	Items       *schemaNode
}

// walk visits each key with a scene that has it, written as "{a: [{b: %s}]}".
func (n schemaNode) walk(around string, visit func(key, description, text string)) {
	for key, child := range n.Properties {
		inner := strings.Replace(around, "%s", "{"+key+": %s}", 1)
		visit(key, child.Description, inner)
		child.walk(inner, visit)
	}
	for _, other := range n.AnyOf {
		other.walk(around, visit)
	}
	if n.Items != nil {
		n.Items.walk(strings.Replace(around, "%s", "[%s]", 1), visit)
	}
}

func TestTheSchemaTheParserAndTheReferenceHaveTheSameKeys(t *testing.T) {
	reference := string(Must(os.ReadFile(filepath.Join(Root(), "docs", "scenes.md"))))
	inFolder(t)
	var root schemaNode
	Must(0, json.Unmarshal(Must(scene.Schema()), &root))
	keys := map[string]bool{}
	root.walk("%s", func(key, description, text string) {
		keys[key] = true
		_, err := tryLoad(strings.Replace(text, "%s", "1", 1))
		if description == "" || strings.Contains(err.Error(), "unknown key") {
			t.Errorf("%s, described as %q: %v", text, description, err)
		}
	})
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if key == yamltree.Canonical(key) && !regexp.MustCompile("[`.{ ]"+key+"[`:]").MatchString(reference) {
			t.Errorf("the reference lacks %s", key)
		}
	}
	// The first column of a table of keys has nothing else in code.
	keyInCode := regexp.MustCompile("`(?:\\w+\\.)?(\\w+)`")
	for _, table := range regexp.MustCompile(`(?m)^\| Key.*\n(\|.*\n)+`).FindAllString(reference, -1) {
		for _, row := range strings.Split(strings.TrimSpace(table), "\n") {
			for _, code := range keyInCode.FindAllStringSubmatch(strings.Split(row, "|")[1], -1) {
				if !keys[code[1]] {
					t.Errorf("the reference has %s, which is not a key", code[0])
				}
			}
		}
	}
}

func TestASceneWrittenBackIsTheSameScene(t *testing.T) {
	texts := []string{`{a: "null", b: "#f80", c: "x, y: z", d: "two\nlines\n", e: "", f: [" padded ", "{x}", "é"]}`}
	for _, example := range gallery.All() {
		texts = append(texts, example.Source)
	}
	for _, text := range texts {
		tree, _ := yamltree.Parse("a", text)
		var before, after any
		Must(0, yaml.Unmarshal([]byte(text), &before))
		Must(0, yaml.Unmarshal([]byte(Must(tree.YAML())), &after))
		if a, b := Must(json.Marshal(before)), Must(json.Marshal(after)); !bytes.Equal(a, b) {
			t.Errorf("%s became %s", a, b)
		}
	}
}
