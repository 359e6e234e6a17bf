// Package mistake describes errors in what a user wrote: where, what, and what to do.
package mistake

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Place is a stretch of one line of some input. Every field may be left zero.
type Place struct {
	File         string // a path, or a description such as "--set"
	Line, Column int    // from 1; columns count characters
	Width        int    // characters to underline
	Text         string // the whole line
}

// Mistake is an error that the user can mend.
type Mistake struct {
	Place
	What string
	Hint string // what to do about it
}

// New returns a mistake with no place yet.
func New(what, hint string) *Mistake { return &Mistake{What: what, Hint: hint} }

// Newf returns a mistake with a formatted description. Add the advice with [Mistake.Try].
func Newf(format string, args ...any) *Mistake { return New(fmt.Sprintf(format, args...), "") }

// Try sets the advice and returns m.
func (m *Mistake) Try(format string, args ...any) *Mistake {
	m.Hint = fmt.Sprintf(format, args...)
	return m
}

// From returns a copy of the mistake in err, or a new one with err's text.
func From(err error) *Mistake {
	if m, ok := errors.AsType[*Mistake](err); ok {
		return new(*m)
	}
	return New(err.Error(), "")
}

// At returns err as a mistake at the given place, unless it already names a file.
func At(place Place, err error) *Mistake {
	m := From(err)
	if m.File == "" {
		m.Place = place
	}
	return m
}

// Is reports whether err is a Mistake or a List.
func Is(err error) bool {
	_, ok := errors.AsType[*Mistake](err)
	return ok
}

// Report returns the report of every mistake in an error, or else its text.
func Report(err error) string {
	if list, ok := errors.AsType[List](err); ok {
		return list.Report()
	}
	return From(err).Report()
}

// Error returns the mistake on one line.
func (m *Mistake) Error() string {
	if m.Hint == "" {
		return m.heading()
	}
	return m.heading() + "; " + m.Hint
}

func (m *Mistake) heading() string {
	where := m.File
	switch {
	case m.Line > 0 && m.File == "":
		where = fmt.Sprintf("line %d, column %d", m.Line, max(m.Column, 1))
	case m.Line > 0:
		where = fmt.Sprintf("%s:%d:%d", m.File, m.Line, max(m.Column, 1))
	case where == "":
		return printable(m.What)
	}
	return printable(where + ": " + m.What)
}

// Report returns the mistake with its line quoted and the place underlined.
func (m *Mistake) Report() string {
	if m.Text == "" {
		if m.Hint == "" {
			return m.heading()
		}
		return m.heading() + "\n  " + printable(m.Hint)
	}
	line, column := m.excerpt()
	number := ""
	if m.Line > 0 {
		number = fmt.Sprint(m.Line)
	}
	width := max(1, min(m.Width, len(line)-column))
	marks := strings.Repeat(" ", column) + strings.Repeat("^", width)
	quoted := fmt.Sprintf("%3s | %s", number, string(line))
	advice := fmt.Sprintf("%*s | %s %s", max(3, len(number)), "", marks, printable(m.Hint))
	return m.heading() + "\n" + quoted + "\n" + strings.TrimRight(advice, " ")
}

// excerpt returns as much of the line as is shown, and where in that the mistake is, from 0.
func (m *Mistake) excerpt() (line []rune, column int) {
	const before, shown = 40, 100
	line = []rune(printable(m.Text))
	column = min(max(m.Column-1, 0), len(line))
	if len(line) > shown && column > before {
		line = append([]rune("…"), line[column-before:]...)
		column = before + 1
	}
	if len(line) > shown {
		line = append(line[:shown], '…')
	}
	return line, column
}

// printable keeps control characters in someone else's file from reaching the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// List is several mistakes reported together.
type List []*Mistake

// Err returns nil for an empty list, and otherwise the list in file order, without repeats.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	rank := map[string]int{}
	seen := map[Mistake]bool{}
	var distinct List
	for _, m := range l {
		if _, ok := rank[m.File]; !ok {
			rank[m.File] = len(rank)
		}
		if !seen[*m] {
			seen[*m] = true
			distinct = append(distinct, m)
		}
	}
	slices.SortStableFunc(distinct, func(a, b *Mistake) int {
		return cmp.Or(rank[a.File]-rank[b.File], a.Line-b.Line, a.Column-b.Column)
	})
	return distinct
}

// Error returns the mistakes, one to a line.
func (l List) Error() string { return l.join((*Mistake).Error, "\n") }

// Report returns the report of each mistake, with blank lines between.
func (l List) Report() string { return l.join((*Mistake).Report, "\n\n") }

// Unwrap lets errors.As find the mistakes.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, m := range l {
		errs[i] = m
	}
	return errs
}

func (l List) join(text func(*Mistake) string, separator string) string {
	const most = 50
	var parts []string
	for _, m := range l[:min(len(l), most)] {
		parts = append(parts, text(m))
	}
	if len(l) > most {
		parts = append(parts, fmt.Sprintf("and %d more", len(l)-most))
	}
	return strings.Join(parts, separator)
}

// Quote returns a user's text in quotes, shortened if it is long.
func Quote(text string) string {
	const most = 60
	if runes := []rune(text[:min(len(text), 4*most+4)]); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return `"` + text + `"`
}

// QuoteEscaped is [Quote] for a file's text in a warning, which is printed as it is.
func QuoteEscaped(text string) string {
	const longest = 256
	escaped := strconv.Quote(text[:min(len(text), longest)])
	return Quote(escaped[1 : len(escaped)-1])
}
