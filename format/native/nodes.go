package native

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"espalier/internal/lazyregexp"
)

// The functions here build YAML nodes. They return nil for what is to be left out.

// literal is a number or a word of the format, which needs no quotes.
func literal(value string) *yaml.Node {
	if value == "" {
		return nil
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: value}
}

func flag(set bool) *yaml.Node {
	if !set {
		return nil
	}
	return literal("true")
}

func number[T int | uint64](value T) *yaml.Node {
	if value == 0 {
		return nil
	}
	return literal(fmt.Sprint(value))
}

var plainInteger = lazyregexp.New(`^(0|-?[1-9]\d{0,14})$`)

// text is users' text, quoted where another YAML reader would change it.
func text(value string) *yaml.Node {
	if plainInteger.MatchString(value) {
		return literal(value)
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	if value == "<<" || strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsPrint(r) }) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// multiline is text that keeps its lines in the file, where that is safe.
func multiline(value string) *yaml.Node {
	n := text(value)
	oneLine := strings.ReplaceAll(value, "\n", " ")
	if oneLine != value && text(oneLine).Style == 0 && value == strings.TrimSpace(value) {
		n.Style = yaml.LiteralStyle
	}
	return n
}

func optional(value string) *yaml.Node {
	if value == "" {
		return nil
	}
	return text(value)
}

func prose(value string) *yaml.Node {
	if value == "" {
		return nil
	}
	return multiline(value)
}

func listOf[T any](items []T, build func(T) *yaml.Node) *yaml.Node {
	if len(items) == 0 {
		return nil
	}
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, build(item))
	}
	return list
}

func onOneLine(list *yaml.Node) *yaml.Node {
	if list != nil {
		list.Style = yaml.FlowStyle
	}
	return list
}

// comfortableWidth is the longest list or mapping, in bytes, that is easy to read on one line.
const comfortableWidth = 100

func onOneLineIfShort(list *yaml.Node) *yaml.Node {
	if list == nil {
		return nil
	}
	width := 0
	for _, item := range list.Content {
		width += len(item.Value) + len(", ")
		if width > comfortableWidth || item.Kind != yaml.ScalarNode || item.HeadComment+item.LineComment != "" {
			return list
		}
	}
	return onOneLine(list)
}

// mapping is keys and values in turn.
type mapping []*yaml.Node

func (m mapping) with(key string, value *yaml.Node) mapping {
	if value == nil {
		return m
	}
	return append(m, literal(key), value)
}

func (m mapping) block() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode, Content: m} }

func (m mapping) flow() *yaml.Node { return onOneLine(m.block()) }

// shortest is the only value by itself, or else one line if that reads well.
func (m mapping) shortest() *yaml.Node {
	width := 0
	for _, n := range m {
		width += len(n.Value) + len(": ")
	}
	needsLines := func(n *yaml.Node) bool { return isBlock(n) || n.Style == yaml.LiteralStyle }
	switch {
	case len(m) == 2:
		return m[1]
	case width > comfortableWidth || slices.ContainsFunc(m, needsLines):
		return m.block()
	default:
		return m.flow()
	}
}
