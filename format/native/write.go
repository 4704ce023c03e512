package native

import (
	"bufio"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// Encode returns the file of a document. It fails rather than make one that could not be opened.
func Encode(doc *tree.Document) (string, error) {
	if doc.Source != nil {
		now := *doc
		now.Source = nil
		now.LastRule = doc.Source.Document.LastRule // it is not saved, and undo does not wind it back
		if reflect.DeepEqual(now, doc.Source.Document) {
			return string(doc.Source.Bytes), nil
		}
	}
	var written pieces
	if err := WriteUnchecked(&written, doc); err != nil {
		return "", err
	}
	text := strings.Join(written.texts, "")
	written.texts = nil
	if _, _, err := Read(&tree.Node{ID: 1, Kind: tree.Composition}, text, nil); err != nil {
		return "", fmt.Errorf("the document could not be opened again: %w", err)
	}
	return text, nil
}

// pieces collects a file without the copying of a growing buffer, and fails as soon as it is too large.
type pieces struct {
	texts []string
	size  int
}

func (p *pieces) Write(data []byte) (int, error) {
	p.size += len(data)
	if p.size > MaxFileSize {
		return 0, fmt.Errorf("the document would be larger than the limit of %s; remove a suite",
			humanize.IBytes(MaxFileSize))
	}
	p.texts = append(p.texts, string(data))
	return len(data), nil
}

// WriteUnchecked writes a document without the reading back that makes [Encode] slow.
// The long lists end the file, so they can be written piece by piece.
func WriteUnchecked(w io.Writer, doc *tree.Document) error {
	const bufferSize = 64 << 10
	out := &output{Writer: bufio.NewWriterSize(w, bufferSize)}
	index := tree.NewIndex(doc.Root)
	shared := sharedBy(doc.Rounds)
	lists := slices.DeleteFunc([]longList{
		{"suites", len(doc.Suites), func() { out.suites(index, doc.Suites) }},
		{"rounds", len(doc.Rounds), func() { out.rounds(doc.Rounds, shared) }},
		{"versions", len(shared.groups), func() { out.versions(shared) }},
		{"frozen", len(shared.frozen), func() { out.frozen(shared) }},
	}, func(list longList) bool { return list.length == 0 })
	comments := doc.Root.Comments
	for _, list := range lists {
		comments = withoutKey(comments, list.key)
	}
	out.node("", withComments(modelNode(doc, index), comments))
	for _, list := range lists {
		out.key("", list.key, doc.Root.Comments)
		list.write()
	}
	if comment := comments[endKey].Above; comment != "" {
		out.texts("\n", comment, "\n")
	}
	return out.finish()
}

type longList struct {
	key    string
	length int
	write  func()
}

func modelNode(doc *tree.Document, index *tree.Index) *yaml.Node {
	groups := listOf(doc.Groups, func(group tree.StrengthGroup) *yaml.Node { return groupNode(index, group) })
	parts, w := partsNode(doc, index)
	top := mapping{}.
		with("espalier", number(version)).
		with("name", optional(doc.Name())).
		with("description", prose(doc.Root.Description)).
		with("parts", parts).
		with("tree", listOf(doc.Root.Children, w.node)).
		with("rules", rulesNode(doc.Rules, "")).
		with("groups", groups).
		with("steps", prose(doc.Steps.Text)).
		with("expected", listOf(doc.Expectations, expectationNode)).
		with("duration", literal(tree.FormatDuration(doc.Duration))).
		with("criteria", criteriaNode(doc.Criteria)).
		with("mark_bad_input", flag(doc.MarksBadInput))
	if doc.LastTest > 0 {
		top = top.with("last_test", text(doc.LastTest.String()))
	}
	if doc.LastExported > 0 {
		top = top.with("last_exported", text(doc.LastExported.String()))
	}
	top = top.with("former_columns", onOneLine(listOf(doc.FormerColumns, text)))
	return top.withEvidence(index, doc.Root.Evidence).block()
}

func (w treeWriter) node(node *tree.Node) *yaml.Node {
	item := mapping{}.with(string(node.Kind), text(node.Name))
	item = item.with("when", prose(node.When))
	if node.Kind != tree.Composition && !w.isInPart {
		item = item.with("was", onOneLine(listOf(node.Was, text)))
	}
	item = item.with("description", prose(node.Description))
	if node.IsUse() {
		return withComments(w.use(item, node), node.Comments)
	}
	children := listOf(node.Children, w.node)
	switch node.Kind {
	case tree.Classification:
		item = item.
			with("output", flag(node.IsOutput)).
			with("setup", literal(tree.FormatDuration(node.Setup))).
			with("classes", onOneLineIfShort(children)).
			with("start", optional(node.Changes.Start)).
			with("transitions", transitionsNode(node))
		return withComments(item.block(), node.Comments)
	case tree.Composition:
		return withComments(item.with("tree", children).block(), node.Comments)
	}
	item = item.with("number", literal(node.Number))
	for _, figure := range tree.Figures {
		item = item.with(string(figure), literal(node.Weight(figure).String()))
	}
	item = item.
		with("invalid", flag(node.Invalid)).
		with("aliases", onOneLine(listOf(node.Aliases, text))).
		with("take_turns", flag(node.TakesTurns)).
		with("values", onOneLine(listOf(node.Values, text))).
		with("requirements", onOneLine(listOf(node.Requirements, text))).
		with("tree", children)
	return withComments(item.shortest(), node.Comments)
}

// rulesNode lists the rules of one part, or with no name those of the document.
func rulesNode(rules []tree.Rule, part string) *yaml.Node {
	return listOf(slices.DeleteFunc(slices.Clone(rules), func(r tree.Rule) bool { return r.Part != part }), ruleNode)
}

func ruleNode(r tree.Rule) *yaml.Node {
	item := mapping{}.with("name", optional(r.Name)).with("rule", multiline(r.Text))
	if !r.Enabled {
		item = item.with("enabled", literal("false"))
	}
	item = item.with("requirements", onOneLine(listOf(r.Requirements, text)))
	return withComments(item.shortest(), r.Comments)
}

func expectationNode(e tree.Expectation) *yaml.Node {
	item := mapping{}.with("when", prose(e.When.Text)).with("result", multiline(e.Result))
	return withComments(item.shortest(), e.When.Comments)
}

func groupNode(index *tree.Index, group tree.StrengthGroup) *yaml.Node {
	names := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, id := range group.Classifications {
		names.Content = append(names.Content, text(index.Path(id)))
	}
	item := mapping{}.with("strength", number(group.Strength)).with("classifications", names)
	return withComments(item.flow(), group.Comments)
}
