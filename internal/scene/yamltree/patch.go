package yamltree

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/lifereel/lifereel/internal/lazyregexp"
)

// Patch returns a document's text, changed to hold another tree. It changes only the values that differ, so comments,
// order and quoting survive. Where it cannot, as at an alias, it rewrites whatever holds the value, and at worst all.
func Patch(text string, want *Node) (string, error) {
	const deepest, mostEdits = 6, 200
	for depth := deepest; depth > 0; depth-- {
		patched := text
		for range mostEdits {
			have, mistakes := Parse("", patched)
			if have == nil || mistakes != nil {
				break
			}
			if Equal(have, want) {
				return patched, nil
			}
			next, ok := newSource(patched).firstEdit(have, want, depth, false)
			if !ok || next == patched {
				break
			}
			patched = next
		}
	}
	return want.YAML()
}

// Equal reports whether two trees, which may be nil, say the same. The order of keys does not matter.
func Equal(a, b *Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	differs := func(pair Pair) bool { return !Equal(pair.Value, b.Get(pair.Name)) }
	return a.Kind == b.Kind && a.Text == b.Text && slices.EqualFunc(a.Items, b.Items, Equal) &&
		len(a.Pairs) == len(b.Pairs) && !slices.ContainsFunc(a.Pairs, differs)
}

// firstEdit returns the text with the first difference between two maps, or two lists of maps, mended.
func (s source) firstEdit(have, want *Node, depth int, inFlow bool) (_ string, ok bool) {
	inFlow = inFlow || strings.IndexAny(s.text[s.offset(have):], "{[") == 0
	for i, item := range have.Items {
		if !Equal(item, want.Items[i]) {
			return s.firstEdit(item, want.Items[i], depth, inFlow)
		}
	}
	if len(have.Pairs) == 0 {
		return "", false
	}
	for _, pair := range want.Pairs {
		if have.Get(pair.Name) == nil {
			return s.withPair(have.Pairs[len(have.Pairs)-1], pair, inFlow), true
		}
	}
	for _, pair := range have.Pairs {
		switch value := want.Get(pair.Name); {
		case Equal(pair.Value, value):
		case value == nil:
			return s.withoutPair(pair, inFlow), true
		case depth > 1 && canEnter(pair.Value, value):
			return s.firstEdit(pair.Value, value, depth-1, inFlow)
		default:
			return s.withValue(pair, value, inFlow), true
		}
	}
	return "", false
}

// canEnter reports whether one value can become another by changes to keys inside it.
func canEnter(have, want *Node) bool {
	if have.Kind == List && want.Kind == List {
		return slices.EqualFunc(have.Items, want.Items, func(a, b *Node) bool { return Equal(a, b) || canEnter(a, b) })
	}
	return len(have.Pairs) > 0 && len(want.Pairs) > 0
}

func (s source) withValue(pair Pair, value *Node, inFlow bool) string {
	start, end := s.valueSpan(pair.Key, inFlow)
	old := strings.TrimLeft(s.text[start:end], " ")
	written := value.flow(s.isJSON)
	switch {
	case value.Kind != Scalar || strings.Contains(value.Text, "\n"):
	case strings.HasPrefix(old, `"`):
		written = doubleQuoted(value.Text)
	case strings.HasPrefix(old, `'`):
		written = `'` + strings.ReplaceAll(value.Text, `'`, `''`) + `'`
	}
	if old == "" || old[0] == '\n' || old[0] == '#' {
		return s.text[:start] + " " + written + s.text[end:]
	}
	return s.text[:end-len(old)] + written + s.text[end:]
}

// withPair adds one after the last of a map.
func (s source) withPair(last, pair Pair, inFlow bool) string {
	_, end := s.valueSpan(last.Key, inFlow)
	written := pair.flow(s.isJSON)
	if inFlow {
		return s.text[:end] + ", " + written + s.text[end:]
	}
	end = s.lineEnd(end)
	return s.text[:end] + "\n" + strings.Repeat(" ", last.Key.Place.Column-1) + written + s.text[end:]
}

var commaAhead, commaBehind = lazyregexp.New(`^\s*, *`), lazyregexp.New(`,\s*$`)

func (s source) withoutPair(pair Pair, inFlow bool) string {
	start := s.offset(pair.Key)
	_, end := s.valueSpan(pair.Key, inFlow)
	before, after := s.text[:start], s.text[end:]
	lineStart := s.lines[pair.Key.Place.Line-1]
	switch {
	case inFlow && commaAhead.MatchString(after):
		return before + commaAhead.ReplaceAllString(after, "")
	case inFlow:
		return commaBehind.ReplaceAllString(before, "") + after
	case strings.TrimSpace(s.text[lineStart:start]) != "": // the next key takes its place after a list's dash
		return before + strings.TrimLeft(s.text[s.lineEnd(end):], " \n")
	}
	return s.text[:lineStart] + strings.TrimPrefix(s.text[s.lineEnd(end):], "\n")
}

// Flow returns the value on one line.
func (n *Node) Flow() string { return n.flow(false) }

var (
	plainText = lazyregexp.New(`^(?:[\pL\pN.]|-[\d.])(?:[\pL\pN ./_+^$!%()=-]*[\pL\pN./_+^$!%)])?$`)
	plainJSON = lazyregexp.New(`^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$`)
)

func (n *Node) flow(isJSON bool) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, item.flow(isJSON))
	}
	for _, pair := range n.Pairs {
		parts = append(parts, pair.flow(isJSON))
	}
	switch {
	case n.Kind == Null:
		return "null"
	case n.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.Kind == Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case plainJSON.MatchString(n.Text):
		return n.Text
	case !isJSON && plainText.MatchString(n.Text) && !strings.EqualFold(n.Text, "null"):
		return n.Text
	}
	return doubleQuoted(n.Text)
}

func (p Pair) flow(isJSON bool) string {
	key := p.Key.flow(false)
	if isJSON {
		key = doubleQuoted(p.Key.Text)
	}
	return key + ": " + p.Value.flow(isJSON)
}

func doubleQuoted(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always can be
	return strings.TrimSpace(quoted.String())
}
