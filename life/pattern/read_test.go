package pattern_test

import (
	"bytes"
	"compress/gzip"
	"math/big"
	"strings"
	"testing"
	"unicode/utf16"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/life/pattern"
)

func read(t *testing.T, text string) pattern.Pattern {
	t.Helper()
	p, err := pattern.Read(strings.NewReader(text))
	if err != nil {
		t.Fatalf("Read(%q): %v", text, err)
	}
	return p
}

func asUTF16(text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		b = append(b, byte(unit), byte(unit>>8))
	}
	return string(b)
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	Must(w.Write([]byte(text)))
	Must(0, w.Close())
	return packed.String()
}

var gliders = map[string]string{
	"clean":                    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
	"tight header":             "x=3,y=3\nbo$2bo$3o!",
	"comma after the rule":     "x = 3, y = 3, rule = B3/S23,\nbo$2bo$3o!",
	"remark after the rule":    "x = 3, y = 3, rule = B3/S23 as usual\nbo$2bo$3o!",
	"rule by name":             "x = 3, y = 3, rule = Life\nbo$2bo$3o!",
	"upper-case header":        "X = 3, Y = 3, RULE = b3/s23\nbo$2bo$3o!",
	"header of zeros":          "x = 0, y = 0\nbo$2bo$3o!",
	"header too small":         "x = 1, y = 1\nbo$2bo$3o!",
	"no header":                "bo$2bo$3o!",
	"no header, with comments": "#N Glider\n#C x = 9! $\n\nbo$2bo$3o!",
	"no end mark":              "x = 3, y = 3\nbo$2bo$3o$",
	"no counts":                "$$bob$bbo$ooo$!",
	"text after the end":       "bo$2bo$3o! 5o$5o!\nx = 1, y = 1\no!",
	"comment between data":     "x = 3, y = 3\nbo$\n#C oo!\n2bo$3o!",
	"break after a count":      "x = 3, y = 3\nbo$2\nbo$3  \n  o!",
	"blanks between tokens":    "x = 3, y = 3\nb o $ 2b o $ 3o !",
	"indented":                 "    #N Glider\n    x = 3, y = 3\n\tbo$2bo$3o!\n",
	"leading zero":             "bo$02b0o$3o!",
	"x and y as cells":         "x = 3, y = 3\nbx$2by$\nxyo!",
	"z is skipped":             "x = 3, y = 3\nbzo$2bo$3o!",
	"multi-state symbols":      ".A$2.A$3A!",
	"old position is ignored":  "#C old\n#P 50 50\n#R 9 9\nx = 3, y = 3\nbo$2bo$3o!",
	"late Pos is ignored":      "#C first\n#CXRLE Pos=5,5\nx = 3, y = 3\nbo$2bo$3o!",
	"Latin-1 comment":          "#C 20\xd720\nx = 3, y = 3\nbo$2bo$3o!",
	"mixed line ends":          "#N Glider\rx = 3, y = 3\r\nbo$2bo$\n3o!\r",
	"byte-order mark":          "\ufeff#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
	"UTF-16":                   asUTF16("#N Glider\r\nx = 3, y = 3\r\nbo$2bo$3o!"),
	"plaintext":                "!Name: Glider\n!\n.O\n..O\nOOO\n",
	"plaintext with stars":     ".*.\n..*\n***",
	"plaintext with X":         ".X.\n..X\nXXX",
	"plaintext indented":       "!Glider\n.O.  \n    ..O\n    OOO\n",
	"old position comes first": "#P 50 50\nx = 3, y = 3\nbo$2bo$3o!",
	"History":                  "x = 3, y = 3, rule = LifeHistory\nBAD$2.C$AEA!",
	"Super":                    "x = 3, y = 3, rule = B3/S23Super\nXpA$2.G$3A!",
	"Life 1.05":                "#Life 1.05\n#D Glider\n#N\n#P -1 -1\n.*\n\n..*\n#P -1 1\n***",
	"Life 1.06":                "#Life 1.06\n1 0\n  0 -1\n-1 1\n0 1\n1 1\n1 1",
	"MCell":                    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 9\n#L .A$2\n#L .C$AaAA",
	"macrocell":                "[M2] (golly)\n#R B3/S23\n$$....*$.....*$...***$",
	"multi-state macrocell":    "[M2]\n1 0 0 0 0\n1 1 0 0 1\n1 0 1 0 0\n1 1 1 0 0\n2 1 2 3 4",
	"apgcode":                  "xq4_456",
	"gzip":                     gzipped("bo$2bo$3o!"),
	"plaintext with blanks":    " O\n  O\nOOO",
}

func TestEverySpellingOfAGlider(t *testing.T) {
	for name, text := range gliders {
		t.Run(name, func(t *testing.T) {
			p := read(t, text)
			Same(t, "cells", p.Seed(), Draw(".o/..o/ooo").Shift(-1, -1))
			if rule, err := p.Rule(); err != nil || rule.String() != "B3/S23" {
				t.Errorf("rule %v, %v", rule, err)
			}
		})
	}
}

func TestPlacement(t *testing.T) {
	tests := []struct {
		name, text string
		want       Cells
	}{
		{"a header that holds the data is the box", "x = 9, y = 5\no!", Draw("o").Shift(-4, -2)},
		{"a line break inside a count", "x = 0, y = 0\n1\n2o!", Draw("oooooooooooo").Shift(-6, 0)},
		{"an empty line is an empty row", "O\n\nO", Draw("o//o").Shift(0, -1)},
		{"Pos", "#CXRLE Pos=-5,7 Gen=120\nx = 3, y = 2\n$bo!", Draw("o").Shift(-4, 8)},
		{"bounded, centred by the header", "x = 5, y = 4, rule = B3/S23:T30,20\no!", Draw("o").Shift(-2, -2)},
		{"bounded, header of zeros", "x = 0, y = 0, rule = B3/S23:P30,21\nbo!", Draw("o").Shift(-14, -10)},
		{
			"bounded, cells past the grid are dropped",
			"x = 6, y = 3, rule = B3/S23:T4,2\n6o2$o!", Draw("oooo").Shift(-2, -1),
		},
		{"an endless side always fits", "x = 50, y = 2, rule = B3/S23:T0,20\no!", Draw("o").Shift(-25, -1)},
		{"far apart", "o999999999b$1000000000bo!", Cells{{X: -500000000, Y: -1}: 1, {X: 500000000, Y: 0}: 1}},
		{"empty", "x = 0, y = 0, rule = B3/S23\n!", Cells{}},
		{"MCell is centred on its board", "#MCell 4\n#BOARD 6x5\n#L 3A", Draw("ooo").Shift(-1, 0)},
		{"apgcode with gaps and strips", "xs4_1w1y01z1", Draw("o..o....o/////o").Shift(-4, -3)},
		{"one long line", strings.Repeat("bo", 50_000) + "!", Draw(strings.Repeat(".o", 50_000)).Shift(-50_000, 0)},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) { Same(t, "cells", read(t, tt.text).Seed(), tt.want) })
	}
}

func TestTheRuleOfAFile(t *testing.T) {
	for text, want := range map[string]string{
		"#r 23/36\no!": "B36/S23",
		"#r 23/36\nx = 1, y = 1, rule = B2/S\no!":    "B2/S",
		"x = 1, y = 1, rule = Day & Night\no!":       "B3678/S34678",
		"x = 1, y = 1, rule = b3/s23:T30,20, \no!":   "B3/S23:T30,20",
		"x = 1, y = 1, rule = Life without Death\no": "B3/S012345678",
	} {
		if rule, err := read(t, text).Rule(); err != nil || rule.String() != want {
			t.Errorf("%q has the rule %v, %v; want %s", text, rule, err, want)
		}
	}
	p := read(t, "#C\nx = 1, y = 1, rule = Nonesuch\no!")
	if _, err := p.Rule(); !p.HasRule() || err == nil || !strings.Contains(err.Error(), "line 2, column 22") {
		t.Errorf("an unknown rule gave %v", err)
	}
}

func TestBadFilesSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		"":                                         "empty",
		"#N Only a name\n":                         "no cells",
		"!Only a name\n":                           "no cells",
		"x = 3, y = 3\n":                           "no cells",
		"x = 3, y = three\no!":                     "line 1, column 1: cannot read this RLE header",
		"x = 3, y = 3 bo$2bo$3o!":                  "on a line of its own",
		"x = 3, y = 3\nbo$2b?$3o!":                 `line 2, column 6: '?' has no meaning`,
		"x = 3, y = 3, rule = B3/S23\nBO$2BO!":     "in lower case",
		"x = 3, y = 3\nbo$2bo$3":                   "cut short",
		"x = 1, y = 1\no\nx = 1, y = 1\no!":        "line 3, column 1: a header in the middle",
		"#CXRLE Pos=a,b\no!":                       "position",
		"99999999999999999999o!":                   "larger than 10^18",
		"900000000000000000b900000000000000000bo!": "from the origin",
		"999999999999o!":                           "too large",
		"x = 1, y = 1\nyX!":                        "highest state",
		"Dear reader":                              "not a cell",
		". O .\nO O O":                             "line 1, column 2: a blank",
		"…O\nOOO":                                  "ellipsis",
		"PK\x03\x04":                               "zip archive",
		"-- A script\nlocal g = golly()":           "script",
		"# A script\nimport golly as g":            "script",
		"@RULE Wires\n@TABLE":                      "a rule file, not a pattern",
		"GIF89a":                                   "picture",
		gzipped("bo$2bo$3o!")[:20]:                 "cut short",
		"#Life 1.06\n1 2 3":                        "line 2, column 1: cannot read this position",
		"#Life 1.05\n.*x":                          "line 2, column 3",
		"#MCell 4\n#RULE 23/3":                     "no cells",
		"[M2]\n*$\n5 1 0 0 0":                      "not an earlier node of level 4",
		"[M2]\n4 1 0 0 0":                          "not an earlier node",
		"[M2]\n*********$":                         "macrocell leaf",
		"xs5_33":                                   "do not match",
		"o$o$o":                                    "RLE or plaintext",
	} {
		if _, err := pattern.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%q): %v; want an error with %q", text, err, want)
		}
	}
}

func TestMirrorAndRotateTurnTheWholeBox(t *testing.T) {
	p := read(t, "x = 4, y = 2\n2o$o!")
	at := func(p pattern.Pattern) pattern.Pattern { return p.At(big.NewInt(10), big.NewInt(20)) }
	Same(t, "mirrored", at(p.Mirror()).Seed(), Draw("..oo/...o").Shift(10, 20))
	Same(t, "rotated", at(p.Rotate()).Seed(), Draw("oo/.o").Shift(10, 20))
	Same(t, "rotated where it lies", at(p).Rotate().Rotate().Seed(), Draw("...o/..oo").Shift(10, 20))
	Same(t, "rotated and centred", p.Rotate().Seed(), Draw("oo/.o").Shift(-1, -2))
}

func TestSoupIsTheDocumentedOne(t *testing.T) {
	soup := Must(pattern.Soup{Width: 8, Height: 3, Seed: 1}.Pattern())
	Same(t, "8x3", soup.Seed(), Draw("/o......o/....oo.o").Shift(-4, -1))
	for density, want := range map[int64]int64{0: 0, 1: 70 * 3} {
		soup := pattern.Soup{Width: 70, Height: 3, Density: big.NewRat(density, 1)}
		if got := Must(soup.Pattern()).Seed().Population(); got.Int64() != want {
			t.Errorf("density %d gave %v cells, want %d", density, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range gliders {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := pattern.Read(bytes.NewReader(data)); err == nil && !p.Box().Contains(p.Seed().Bounds()) {
			t.Errorf("the cells, %v, are outside the box, %v", p.Seed().Bounds(), p.Box())
		}
	})
}
