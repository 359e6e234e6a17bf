package pattern_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/pattern"
)

func TestCorpusGivesGollysAnswers(t *testing.T) {
	dir := Shared(t, "corpus")
	rows := strings.Split(strings.TrimSpace(string(Must(os.ReadFile(filepath.Join(dir, "expected.tsv"))))), "\n")[1:]
	for _, row := range rows {
		f := strings.Split(row, "\t")
		t.Run(f[0]+"@"+f[3], func(t *testing.T) {
			p, err := pattern.Read(bytes.NewReader(Must(os.ReadFile(filepath.Join(dir, f[0])))))
			if err != nil {
				t.Fatal(err)
			}
			rule, err := p.Rule()
			if err != nil {
				t.Fatal(err)
			}
			cells := Evolve(t, rule, p.Seed(), Must(strconv.ParseInt(f[3], 10, 64)))
			got := fmt.Sprint(rule, cells.Population(), cells.Bounds().Width, cells.Bounds().Height)
			if want := f[2] + " " + strings.Join(f[4:], " "); got != want {
				t.Errorf("rule, population, width and height are %s, want %s", got, want)
			}
		})
	}
}
