package replay

import (
	"math/big"

	"github.com/lifereel/lifereel/life"
)

// RuleFrom returns the rule that gives the generation after some other. In a chain it may not be the present one.
func (c *Cursor) RuleFrom(generation *big.Int) life.Rule { return c.source.ruleFrom(generation) }
