package sums

import (
	"slices"

	"github.com/lifereel/lifereel/life/internal/rules"
)

// The tables of a block. The first holds the sum of each row up to each cell. The others add those
// sums up further: down and to the left, straight down, and down and to the right.
const (
	alongRows = iota
	downLeft
	down
	downRight
	tableCount
)

// slope returns how far right a table's line moves with each row.
func slope(table int) int { return table - down }

// term is one lookup: a neighbourhood's count is the weighted sum of a few.
type term struct {
	table, dx, dy int
	weight        int32
}

// termsOf reduces a neighbourhood to lookups. A run of equal weights in a row is the difference of
// two row sums, and the ends of runs that lie in a straight line are the difference of two sums along
// that line. So a square takes 4 lookups and a diamond 8, whatever the range.
func termsOf(s *rules.Sum) []term {
	r := s.Range
	width := 2*r + 4
	ends := make([]int32, width*width)
	end := func(dx, dy int) *int32 { return &ends[(dy+r)*width+dx+r+2] }
	for dy := -r; dy <= r; dy++ {
		for dx := -r - 1; dx <= r; dx++ {
			*end(dx, dy) = int32(s.Weight(dx, dy) - s.Weight(dx+1, dy))
		}
	}
	var terms []term
	for dy := -r; dy <= r; dy++ {
		for dx := -r - 1; dx <= r; dx++ {
			weight := *end(dx, dy)
			if weight == 0 {
				continue
			}
			best, longest := alongRows, 2
			for table := downLeft; table <= downRight; table++ {
				length := 1
				for *end(dx+length*slope(table), dy+length) == weight {
					length++
				}
				if length > longest {
					best, longest = table, length
				}
			}
			if best == alongRows {
				terms = append(terms, term{alongRows, dx, dy, weight})
				continue
			}
			for i := range longest {
				*end(dx+i*slope(best), dy+i) = 0
			}
			lastOnLine := term{best, dx + (longest-1)*slope(best), dy + longest - 1, weight}
			beforeLine := term{best, dx - slope(best), dy - 1, -weight}
			terms = append(terms, lastOnLine, beforeLine)
		}
	}
	return terms
}

// uses reports whether any term looks in a table.
func uses(terms []term, table int) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return t.table == table })
}

// linesOf returns the tables other than alongRows in which the terms look.
func linesOf(terms []term) []int {
	return slices.DeleteFunc([]int{downLeft, down, downRight}, func(table int) bool { return !uses(terms, table) })
}
