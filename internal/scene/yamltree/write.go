package yamltree

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// YAML returns the tree as a document. Whatever is short enough goes on one line.
func (n *Node) YAML() (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	document, _ := n.written()
	document.Style &^= yaml.FlowStyle
	if err := encoder.Encode(document); err != nil {
		return "", err
	}
	err := encoder.Close()
	return text.String(), err
}

// longestLine is the length up to which a list or a map goes on one line.
const longestLine = 70

// written returns a node for the encoder, and about how long it would be on one line.
func (n *Node) written() (*yaml.Node, int) {
	result := &yaml.Node{Kind: yaml.SequenceNode}
	switch n.Kind {
	case Null:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}, len("null")
	case Scalar:
		return writtenScalar(n.Text)
	case Map:
		result.Kind = yaml.MappingNode
	}
	children := slices.Clone(n.Items)
	for _, pair := range n.Pairs {
		children = append(children, pair.Key, pair.Value)
	}
	length := len("[]")
	for _, child := range children {
		item, itemLength := child.written()
		result.Content = append(result.Content, item)
		length += itemLength + len(", ")
	}
	if length <= longestLine {
		result.Style = yaml.FlowStyle
	}
	return result, length
}

func writtenScalar(text string) (*yaml.Node, int) {
	result := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	readsAsNull := slices.Contains([]string{"", "~", "null"}, strings.ToLower(text))
	switch {
	case strings.Contains(text, "\n"):
		result.Style = yaml.LiteralStyle
		return result, longestLine
	case readsAsNull || strings.Contains(text, "#"):
		result.Style = yaml.DoubleQuotedStyle
		return result, len(text) + len(`""`)
	}
	return result, len(text)
}
