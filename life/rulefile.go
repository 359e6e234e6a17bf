package life

import (
	"io"

	"github.com/lifereel/lifereel/internal/life/automaton/rulefile"
	"github.com/lifereel/lifereel/internal/scene/textfile"
	"github.com/lifereel/lifereel/life/internal/rules"
)

const maxRuleFileBytes = 100 << 20

// ReadRule reads one of Golly's rule files: a .rule, or a bare .table or .tree. The rule runs on the infinite plane.
// name is for a file that does not give one.
func ReadRule(r io.Reader, name string) (Rule, error) {
	data, err := textfile.ReadAll(r, maxRuleFileBytes)
	if err != nil {
		return Rule{}, err
	}
	a, err := rulefile.Read(textfile.Clean(data), name)
	if err != nil {
		return Rule{}, err
	}
	return Rule{parsed: rules.OfAutomaton(a)}, nil
}
