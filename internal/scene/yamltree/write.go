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

// written returns a node for the encoder, and about how long it would be on one line.
func (n *Node) written() (*yaml.Node, int) {
	const longestLine = 70
	result, children, length := &yaml.Node{Kind: yaml.SequenceNode}, slices.Clone(n.Items), 2
	switch {
	case n.Kind == Null:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}, len("null")
	case n.Kind == Scalar && strings.Contains(n.Text, "\n"):
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text, Style: yaml.LiteralStyle}, longestLine
	case n.Kind == Scalar && (slices.Contains([]string{"", "~", "null"}, strings.ToLower(n.Text)) || strings.Contains(n.Text, "#")):
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text, Style: yaml.DoubleQuotedStyle}, len(n.Text) + 2
	case n.Kind == Scalar:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Text}, len(n.Text)
	case n.Kind == Map:
		result.Kind = yaml.MappingNode
	}
	for _, pair := range n.Pairs {
		children = append(children, pair.Key, pair.Value)
	}
	for _, child := range children {
		item, more := child.written()
		result.Content, length = append(result.Content, item), length+more+2
	}
	if length <= longestLine {
		result.Style = yaml.FlowStyle
	}
	return result, length
}
