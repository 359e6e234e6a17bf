package pattern_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life"
)

// gollyHeader is what bgolly must be told about a file.
type gollyHeader struct {
	algorithm  string // empty unless it is RuleLoader or JvN
	generation int64
}

var (
	namedRule       = regexp.MustCompile(`(?m)^(?:x ?=.*rule ?= ?|#R |#GOLLY )([^:\s]+)`)
	savedGeneration = regexp.MustCompile(`(?m)^(?:#CXRLE.*Gen=|#G )([\d,]+)`)
)

func headerOf(path string) (h gollyHeader) {
	data := Must(os.ReadFile(path))
	var r io.Reader = bytes.NewReader(data)
	if unpacked, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = unpacked
	}
	start := Must(io.ReadAll(io.LimitReader(r, 1<<16)))
	rule := namedRule.FindSubmatch(start)
	if rule == nil || strings.HasSuffix(path, ".zip") {
		return h
	}
	switch name := string(rule[1]); name {
	case "JvN29", "Nobili32", "Hutton32":
		h.algorithm = "JvN"
	default:
		if _, err := os.Stat(gollyRules + name + ".rule"); err == nil {
			h.algorithm = "RuleLoader"
		}
	}
	if m := savedGeneration.FindSubmatch(start); m != nil {
		h.generation = Must(strconv.ParseInt(strings.ReplaceAll(string(m[1]), ",", ""), 10, 64))
	}
	return h
}

func TestGollysAutomataAgreeWithGollyAtGeneration200(t *testing.T) {
	Heavy(t)
	NeedTool(t, "bgolly")
	found := 0
	err := filepath.WalkDir(gollyPatterns, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if header := headerOf(path); header.algorithm != "" {
			found++
			t.Run(entry.Name(), func(t *testing.T) {
				t.Parallel()
				compareWithGolly(t, path, header, 200)
			})
		}
		return nil
	})
	if err != nil {
		Missing(t, "Golly's pattern collection")
	}
	if found < 100 {
		t.Errorf("only %d files were found", found)
	}
}

func compareWithGolly(t *testing.T, path string, header gollyHeader, generations int64) {
	rule, seed, err := load(path)
	if err != nil {
		t.Fatal(err)
	}
	step := generations
	if rule.World() != (life.World{}) || header.generation%generations != 0 {
		step = 1
	}
	out := filepath.Join(t.TempDir(), "out.mc")
	Tool(t, "bgolly", "-q", "-q", "-s", gollyRules, "-a", header.algorithm,
		"-m", fmt.Sprint(header.generation+generations), "-i", fmt.Sprint(step), "-o", out, path)
	_, want, err := load(out)
	if err != nil {
		t.Fatal(err)
	}
	if got := Evolve(t, rule, seed, generations); !sameShape(got, want) {
		t.Errorf("the %v cells differ from Golly's %v", got.Population(), want.Population())
	}
}
