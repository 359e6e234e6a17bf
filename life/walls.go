package life

// WithWalls returns the rule as a History file with walls runs it. State 2 is a wall: it is not alive, it never
// changes, and a live cell that touches it dies. Only a two-state rule of range 1 that does not alternate can have
// walls. Any other comes back as it is, so see [Abilities.Walls].
func (r Rule) WithWalls() Rule {
	if walled := r.spec().WithWalls(); walled != nil {
		r.parsed = walled
	}
	return r
}
