package rules

import (
	"strings"
	"testing"
)

func TestEveryKnownNameGivesItsOwnRule(t *testing.T) {
	for _, known := range knownNames() {
		rule, err := ParseNamed(known.name)
		switch {
		case known.unsupported != "":
			if err == nil || !strings.Contains(err.Error(), known.unsupported) {
				t.Errorf("%s: %v; want an error with %q", known.name, err, known.unsupported)
			}
		case err != nil:
			t.Errorf("%s: %v", known.name, err)
		case rule.Name != known.notation:
			t.Errorf("%s is %s, want %s", known.name, rule.Name, known.notation)
		}
	}
}
