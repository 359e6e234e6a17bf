package scene

import (
	"fmt"
	"strings"
)

// MaxFiles is the most that the variations of a project may make.
const MaxFiles = maxOutputs

// VariationName returns what messages call a variation, such as "variation 2 (seed.soup.seed: 7)".
func (p *Project) VariationName(variation int) string {
	_, values := p.variation(variation)
	var pairs []string
	for _, pair := range values {
		pairs = append(pairs, pair.Key.Text+": "+inWords(pair.Value))
	}
	return fmt.Sprintf("variation %d (%s)", variation+1, strings.Join(pairs, ", "))
}
