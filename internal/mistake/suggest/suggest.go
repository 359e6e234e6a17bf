// Package suggest matches what people type against lists of names, and words the advice when
// nothing matches.
package suggest

import (
	"fmt"
	"strings"
	"unicode"
)

// Fold reduces a name to its lower-case letters and digits, so that "Gosper Gun", "gosper_gun" and
// "gosper-gun" compare equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Nearest returns the name that typed is most likely a slip for, or "" if none is close.
func Nearest(typed string, names []string) string {
	want := []rune(Fold(typed))
	if len(want) == 0 || len(want) > 64 {
		return ""
	}
	mostSlips := min(3, (len(want)+2)/3)
	best, bestDistance := "", mostSlips+1
	for _, name := range names {
		if d := distance(want, []rune(Fold(name))); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	if best != "" || len(want) < 3 {
		return best
	}
	return shortestContaining(string(want), names)
}

// shortestContaining returns the shortest name that has some folded text in it, or "".
func shortestContaining(part string, names []string) string {
	best := ""
	for _, name := range names {
		if strings.Contains(Fold(name), part) && (best == "" || len(name) < len(best)) {
			best = name
		}
	}
	return best
}

// Hint returns `did you mean "x"?` for the nearest name, or else the fallback.
func Hint(typed string, names []string, fallback string) string {
	if name := Nearest(typed, names); name != "" {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return fallback
}

// Or joins names as "a, b or c".
func Or(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			if i == 0 || j == 0 {
				cost[i][j] = i + j
				continue
			}
			replace := cost[i-1][j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			cost[i][j] = min(replace, cost[i-1][j]+1, cost[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(a)][len(b)]
}
