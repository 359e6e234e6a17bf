package pattern

import (
	"strings"

	"github.com/lifereel/lifereel/life"
)

// savedRule returns how a saved pattern's header spells a rule, and any rule file that must follow its cells.
func savedRule(rule life.Rule) (spelling, file string) {
	spelling, file = rule.String(), rule.File()
	name, _, _ := strings.Cut(spelling, ":")
	if file == "" {
		return spelling, ""
	}
	if builtIn, err := life.ParseRule(name); err != nil || builtIn.File() == file {
		return spelling, file
	}
	// The name alone would load as another rule, which wins over any file.
	renamed := name + "-from-file"
	return strings.Replace(spelling, name, renamed, 1), strings.Replace(file, "@RULE "+name, "@RULE "+renamed, 1)
}
