package yamltree_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/lifereel/lifereel/internal/lifetest"
	"github.com/lifereel/lifereel/internal/mistake"
	"github.com/lifereel/lifereel/internal/scene/yamltree"
)

// describe returns a tree on one line, with each scalar in angle brackets.
func describe(n *yamltree.Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, describe(item))
	}
	for _, pair := range n.Pairs {
		parts = append(parts, pair.Name+"="+describe(pair.Value))
	}
	switch n.Kind {
	case yamltree.Null:
		return "null"
	case yamltree.Scalar:
		return "<" + n.Text + ">"
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func parse(t *testing.T, text string) *yamltree.Node {
	t.Helper()
	root, mistakes := yamltree.Parse("scene.yaml", text)
	if len(mistakes) > 0 {
		t.Fatal(mistakes)
	}
	return root
}

func TestTreesAreReadAndWrittenBack(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"nothing", "", "null"},
		{"values stay text", "a: [010, no, 1e3, ~, 'null', '']", "(a=(<010> <no> <1e3> null <null> <>))"},
		{"British keys", "Colour: Colour", "(color=<Colour>)"},
		{"own keys beat merged ones", "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", "(a=(x=<1> y=<2>) b=(y=<3> x=<1>))"},
		{"commas in a colour", "a: [rgb(1, 2, 3), red]", "(a=(<rgb(1, 2, 3)> <red>))"},
		{"a quoted colour", "a: '#fff'", "(a=<#fff>)"},
		{"a comment like a colour", "a: b - #bad", "(a=<b ->)"},
		{"a block", "a: |\n  b\n  c\n", "(a=<b\nc\n>)"},
		{"no-break spaces", "a:\n\u00a0\u00a0b:\u00a0'c,\u00a0d'", "(a=(b=<c,\u00a0d>))"},
		{"JSON's surrogates", `{"a": "\ud834\udd1e"}`, "(a=<𝄞>)"},
		{"a version", "%YAML 1.2\n---\na: b", "(a=<b>)"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			root := parse(t, tt.text)
			if got := describe(root); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
			written := Must(root.YAML())
			if got := describe(parse(t, written)); got != tt.want {
				t.Errorf("written as %q, it is %q", written, got)
			}
		})
	}
}

func TestMistakesSayWhereAndWhat(t *testing.T) {
	tests := []struct{ text, place, what string }{
		{"a: 1\nA: 2", "2:1", "given twice"},
		{"a: #ff0000", "1:4", "start of a comment"},
		{"a: 1\nb: é\xff", "2:5", "not in UTF-8"},
		{"a: \x01", "1:4", "control character"},
		{"a:\n\tb: 1", "2:1", "a tab"},
		{"a: [1, 2\nb: 3", "1:4", "list is not closed"},
		{"a: 'b", "1:4", "never closed"},
		{"a:1\nb: 2", "1:2", "touches its value"},
		{"a: b: c", "1:5", "colon cannot come here"},
		{"a: !b c", "1:4", "as a tag"},
		{"a: &a [*a]", "1:8", "contains it"},
		{"a: 1\n---\nb: 2", "3:1", "second document"},
		{strings.Repeat("[", 40) + strings.Repeat("]", 40), "1:34", "nested more than 32"},
	}
	for _, tt := range tests {
		_, mistakes := yamltree.Parse("scene.yaml", tt.text)
		if len(mistakes) != 1 {
			t.Errorf("%q has the mistakes %v, want one", tt.text, mistakes)
			continue
		}
		m := mistakes[0]
		if fmt.Sprintf("%d:%d", m.Line, m.Column) != tt.place || !strings.Contains(m.What, tt.what) {
			t.Errorf("%q: got %v, want %q at %s", tt.text, m, tt.what, tt.place)
		}
	}
}

func TestACommandLineHasNoComments(t *testing.T) {
	place := mistake.Place{File: "--set"}
	value, mistakes := yamltree.ParseValue("[#fff, No. #1]", place)
	if len(mistakes) > 0 {
		t.Fatal(mistakes)
	}
	if got := describe(value); got != "(<#fff> <No. #1>)" || value.Items[1].Place != place {
		t.Errorf("got %s at %v", got, value.Items[1].Place)
	}
}

func TestWithChangesOnlyACopy(t *testing.T) {
	text := func(words string) *yamltree.Node { return yamltree.Text(words, mistake.Place{}) }
	root := parse(t, "{a: 1, color: 2}")
	changed := root.With(text("colour"), text("3")).With(text("a"), nil).With(text("b"), text("4"))
	if got, want := describe(root)+describe(changed), "(a=<1> color=<2>)(color=<3> b=<4>)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
