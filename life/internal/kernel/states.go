package kernel

// stepDecaying runs the table on the cells in state 1, and counts the others up toward state 0.
func (s *Stepper) stepDecaying(in *Around, phase int) {
	for i, planes := range in {
		first, end := 0, side
		switch i / 3 { // only the nearest row of a tile above or below is read
		case 0:
			first = last
		case 2:
			end = 1
		}
		rows := s.alive[i][0][first:end]
		copy(rows, planes[0][first:])
		for p := 1; p < len(planes); p++ {
			for y, dying := range planes[p][first:end] {
				rows[y] &^= dying
			}
		}
	}
	next, old := s.next, in[Self]
	s.apply(&next[0], &s.alive, phase)
	lastCount := uint64(s.rule.States - 2) // what the planes spell in the last state
	for y, wanted := range next[0] {
		occupied, alive := old[0][y], s.alive[Self][0][y]
		ageing := occupied &^ (alive & wanted)
		ending := occupied
		for p := 1; p < len(old); p++ {
			ending &^= old[p][y] ^ -(lastCount >> (p - 1) & 1)
		}
		next[0][y] = occupied&^ending | wanted&^occupied
		carry := ageing
		for p := 1; p < len(old); p++ {
			bit := old[p][y]
			next[p][y] = (bit ^ carry) &^ ending
			carry &= bit
		}
	}
}
