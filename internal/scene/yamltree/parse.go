package yamltree

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/lifereel/lifereel/internal/mistake"
)

const (
	maxDepth = 32
	// maxNodes counts a value again each time an alias repeats it.
	maxNodes = 200_000
)

// Parse reads one document, whose lines end in LF. It returns nil if it cannot be read at all, and
// otherwise the tree along with any mistakes that leave it usable.
func Parse(file, text string) (*Node, mistake.List) {
	p := &parser{file: file, lines: strings.Split(text, "\n")}
	return p.parse(text)
}

// ParseValue reads a value from the command line, where # begins no comment. Every node has the given place.
func ParseValue(text string, place mistake.Place) (*Node, mistake.List) {
	p := &parser{fixed: &place}
	return p.parse("value: " + strings.ReplaceAll(text, "\n", "\n  "))
}

type parser struct {
	file     string
	lines    []string
	fixed    *mistake.Place // of every node, if the text is from the command line
	mistakes mistake.List
	done     map[*yaml.Node]converted
	// misread says that a stand-in turned a real comment into part of a value.
	misread bool
}

type converted struct {
	node *Node // nil while it is being converted
	size int   // how many values it holds, with itself
}

func (p *parser) parse(text string) (*Node, mistake.List) {
	if m := p.checkCharacters(text); m != nil {
		return nil, mistake.List{m}
	}
	text = anyMinorVersion(text)
	text = joinSurrogates(text)
	text = replaceNoBreakSpaces(text)
	text = markColourCommas(text)
	if p.fixed != nil {
		root := p.load(strings.ReplaceAll(text, "#", hashStandIn))
		return root.Get("value"), p.mistakes
	}
	marked := markColourHashes(text)
	root := p.load(marked)
	if (root == nil || p.misread) && marked != text {
		// What seemed a colour may be a comment after all.
		unmarked := &parser{file: p.file, lines: p.lines}
		if root := unmarked.load(text); root != nil {
			return root, unmarked.mistakes
		}
	}
	return root, p.mistakes
}

func (p *parser) load(text string) *Node {
	var first, second yaml.Node
	loader, err := yaml.NewLoader(strings.NewReader(text))
	if err == nil {
		err = loader.Load(&first)
	}
	if errors.Is(err, io.EOF) {
		return &Node{Place: p.place(1, 1, 1)}
	}
	if err == nil {
		err = loader.Load(&second)
	}
	if err == nil && len(second.Content) > 0 && second.Content[0].ShortTag() != "!!null" {
		p.fail(second.Content[0],
			mistake.New("a second document starts here", "keep one scene to a file, and remove the --- line"))
		return nil
	}
	if err != nil && !errors.Is(err, io.EOF) {
		p.mistakes = append(p.mistakes, p.explain(err))
		return nil
	}
	p.done = map[*yaml.Node]converted{}
	return p.convert(first.Content[0], 0).node
}

func (p *parser) place(line, column, width int) mistake.Place {
	if p.fixed != nil {
		return *p.fixed
	}
	line = min(max(line, 1), len(p.lines))
	return mistake.Place{File: p.file, Line: line, Column: column, Width: width, Text: p.lines[line-1]}
}

func (p *parser) placeOf(n *yaml.Node) mistake.Place {
	width := utf8.RuneCountInString(n.Value)
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		width += 2
	}
	return p.place(n.Line, n.Column, width)
}

func (p *parser) fail(at *yaml.Node, m *mistake.Mistake) converted {
	p.mistakes = append(p.mistakes, mistake.At(p.placeOf(at), m))
	return converted{}
}

// convert returns a nil node after a mistake that makes the tree unusable.
func (p *parser) convert(n *yaml.Node, depth int) converted {
	if n.Kind == yaml.AliasNode {
		if earlier, ok := p.done[n.Alias]; ok && earlier.node == nil {
			return p.fail(n, mistake.New("this alias refers to a value that contains it", "remove it"))
		}
		n = n.Alias
	}
	if earlier, ok := p.done[n]; ok {
		return earlier
	}
	if depth > maxDepth {
		return p.fail(n, mistake.Newf("values are nested more than %d deep", maxDepth).
			Try("no scene needs that; check the brackets"))
	}
	p.done[n] = converted{}
	result := converted{&Node{Place: p.placeOf(n)}, 1}
	children := make([]*Node, len(n.Content))
	for i, child := range n.Content {
		c := p.convert(child, depth+1)
		if c.node == nil {
			return c
		}
		children[i] = c.node
		result.size += c.size
		if result.size > maxNodes {
			tooMany := mistake.Newf("the scene has more than %d values, counting those that aliases repeat", maxNodes)
			return p.fail(child, tooMany.Try("make it smaller"))
		}
	}
	switch n.Kind {
	case yaml.SequenceNode:
		result.node.Kind = List
		result.node.Items = children
	case yaml.MappingNode:
		p.fillMap(result.node, children)
	default:
		p.fillScalar(result.node, n)
	}
	if n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!") {
		p.fail(n, mistake.New("YAML reads a word that starts with ! as a tag, and drops it", "put the value in quotes"))
	}
	p.done[n] = result
	return result
}

func (p *parser) fillScalar(node *Node, n *yaml.Node) {
	if n.ShortTag() == "!!null" {
		return
	}
	node.Kind = Scalar
	node.Text = standIns.Replace(n.Value)
	node.Block = n.Style&yaml.LiteralStyle != 0
	if n.Style != 0 || p.fixed != nil {
		return
	}
	switch at := strings.Index(n.Value, hashStandIn); {
	case at > 0:
		p.misread = true
	case at == 0:
		p.fail(n, mistake.Newf("YAML reads %s as the start of a comment, not as a colour", node.Text).
			Try(`put it in quotes: "%s"`, node.Text))
	}
}

func (p *parser) fillMap(node *Node, keysAndValues []*Node) {
	node.Kind = Map
	seen := map[string]*Node{}
	var inherited []Pair
	for i := 0; i+1 < len(keysAndValues); i += 2 {
		key, value := keysAndValues[i], keysAndValues[i+1]
		name := Canonical(key.Text)
		switch {
		case key.Kind != Scalar:
			p.mistakes = append(p.mistakes, mistake.At(key.Place,
				mistake.New("expected the name of a key here", "text that starts with { or [ needs quotes")))
		case name == "<<" && (value.Kind == Map || value.Kind == List):
			for _, source := range append([]*Node{value}, value.Items...) {
				inherited = append(inherited, source.Pairs...)
			}
		case seen[name] != nil:
			twice := mistake.Newf("%s is given twice", mistake.Quote(key.Text)).
				Try("it is also on line %d; keep one", seen[name].Place.Line)
			p.mistakes = append(p.mistakes, mistake.At(key.Place, twice))
		default:
			seen[name] = key
			node.Pairs = append(node.Pairs, Pair{name, key, value})
		}
	}
	for _, pair := range inherited {
		if seen[pair.Name] == nil {
			seen[pair.Name] = pair.Key
			node.Pairs = append(node.Pairs, pair)
		}
	}
}
