package suggest_test

import (
	"strings"
	"testing"

	"github.com/lifereel/lifereel/internal/mistake/suggest"
)

func TestFoldKeepsOnlyLettersAndDigits(t *testing.T) {
	if got := suggest.Fold(" Kok's_Galaxy-É2"); got != "koksgalaxyé2" {
		t.Errorf("got %q", got)
	}
}

func TestNearestFindsWhatWasMeant(t *testing.T) {
	names := []string{"ember", "ink", "ocean", "Gosper glider gun", "Gosper gun"}
	tests := []struct{ name, typed, want string }{
		{"a letter dropped", "ocen", "ocean"},
		{"a letter added", "embers", "ember"},
		{"a swap is one slip", "ikn", "ink"},
		{"two slips in a short word", "axk", ""},
		{"the shortest name that contains it", "GOSP", "Gosper gun"},
		{"too short to be part of a name", "sp", ""},
		{"no letters", "--", ""},
	}
	for _, tt := range tests {
		if got := suggest.Nearest(tt.typed, names); got != tt.want {
			t.Errorf("%s: Nearest(%q) = %q, want %q", tt.name, tt.typed, got, tt.want)
		}
	}
}

func TestHintFallsBackWhenNothingIsNear(t *testing.T) {
	for typed, want := range map[string]string{"embre": `did you mean "ember"?`, "violet": "see the list"} {
		if got := suggest.Hint(typed, []string{"ember"}, "see the list"); got != want {
			t.Errorf("Hint(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestOrJoinsAnyNumberOfNames(t *testing.T) {
	for names, want := range map[string]string{"": "", "a": "a", "a b": "a or b", "a b c": "a, b or c"} {
		if got := suggest.Or(strings.Fields(names)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
