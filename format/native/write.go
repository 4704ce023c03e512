package native

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v4"

	"espalier/format/sheet"
	"espalier/tree"
)

// Encode returns the file of a document. It fails rather than make one that could not be opened.
func Encode(doc *tree.Document) (string, error) {
	if doc.Source != nil {
		now := *doc
		now.Source = nil
		if reflect.DeepEqual(now, doc.Source.Document) {
			return string(doc.Source.Bytes), nil
		}
	}
	var written parts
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

// parts collects a file without the copying of a growing buffer, and fails as soon as it is too large.
type parts struct {
	texts []string
	size  int
}

func (p *parts) Write(data []byte) (int, error) {
	p.size += len(data)
	if p.size > MaxFileSize {
		return 0, fmt.Errorf("the document would be larger than the limit of %s; remove a suite",
			humanize.IBytes(MaxFileSize))
	}
	p.texts = append(p.texts, string(data))
	return len(data), nil
}

// testsAtOnce bounds the memory for YAML nodes, which is many times that of the tests.
const testsAtOnce = 100

// WriteUnchecked writes a document without the reading back that makes [Encode] slow.
// Suites end the file and tests end a suite, so their lists can be continued piece by piece.
func WriteUnchecked(w io.Writer, doc *tree.Document) error {
	const suiteIndent, testIndent = "  ", "      "
	out := pieces{w: w}
	index := tree.NewIndex(doc.Root)
	if len(doc.Suites) == 0 {
		out.write("", documentNode(doc, index, nil))
	}
	for i, suite := range doc.Suites {
		layout := sheet.NewLayout(index, suite)
		first := min(len(suite.Tests), testsAtOnce)
		testNodes := func(tests []tree.Test) *yaml.Node {
			return listOf(tests, func(test tree.Test) *yaml.Node { return testNode(layout, test) })
		}
		item := suiteNode(layout, suite, testNodes(suite.Tests[:first]))
		start := &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{item}}
		if i == 0 {
			out.write("", documentNode(doc, index, start))
		} else {
			out.write(suiteIndent, start)
		}
		for tests := range slices.Chunk(suite.Tests[first:], testsAtOnce) {
			out.write(testIndent, testNodes(tests))
			if out.err != nil {
				break
			}
		}
	}
	if comment := doc.Root.Comments[endKey].Above; comment != "" && out.err == nil {
		_, out.err = io.WriteString(w, "\n"+comment+"\n")
	}
	return out.err
}

// pieces writes YAML nodes one below the other, until it fails.
type pieces struct {
	w              io.Writer
	err            error
	text, indented bytes.Buffer
}

func (p *pieces) write(indent string, piece *yaml.Node) {
	if p.err != nil {
		return
	}
	p.text.Reset()
	p.indented.Reset()
	dumper, err := yaml.NewDumper(&p.text,
		yaml.WithV4Defaults(), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	if err == nil {
		err = errors.Join(dumper.Dump(piece), dumper.Close())
	}
	for line := range bytes.Lines(p.text.Bytes()) {
		if line[0] != '\n' {
			p.indented.WriteString(indent)
		}
		p.indented.Write(line)
	}
	p.err = err
	if err == nil {
		_, p.err = p.w.Write(p.indented.Bytes())
	}
}

func documentNode(doc *tree.Document, index *tree.Index, suites *yaml.Node) *yaml.Node {
	groups := listOf(doc.Groups, func(group tree.StrengthGroup) *yaml.Node { return groupNode(index, group) })
	top := mapping{}.
		with("espalier", number(version)).
		with("name", optional(doc.Name())).
		with("description", prose(doc.Root.Description)).
		with("tree", listOf(doc.Root.Children, treeNode)).
		with("rules", listOf(doc.Rules, ruleNode)).
		with("groups", groups).
		with("steps", prose(doc.Steps.Text)).
		with("expected", listOf(doc.Expectations, expectationNode)).
		with("duration", literal(tree.FormatDuration(doc.Duration)))
	if doc.LastTest > 0 {
		top = top.with("last_test", text(doc.LastTest.String()))
	}
	return withComments(top.with("suites", suites).block(), doc.Root.Comments)
}

func treeNode(node *tree.Node) *yaml.Node {
	item := mapping{}.with(string(node.Kind), text(node.Name)).with("description", prose(node.Description))
	children := listOf(node.Children, treeNode)
	switch node.Kind {
	case tree.Classification:
		return withComments(item.with("classes", onOneLineIfShort(children)).block(), node.Comments)
	case tree.Composition:
		return withComments(item.with("tree", children).block(), node.Comments)
	}
	for _, figure := range tree.Figures {
		item = item.with(string(figure), literal(node.Weight(figure).String()))
	}
	item = item.
		with("invalid", flag(node.Invalid)).
		with("aliases", onOneLine(listOf(node.Aliases, text))).
		with("values", onOneLine(listOf(node.Values, text))).
		with("requirements", onOneLine(listOf(node.Requirements, text))).
		with("tree", children)
	return withComments(item.shortest(), node.Comments)
}

func ruleNode(r tree.Rule) *yaml.Node {
	item := mapping{}.with("name", optional(r.Name)).with("rule", multiline(r.Text))
	if !r.Enabled {
		item = item.with("enabled", literal("false"))
	}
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

func suiteNode(layout *sheet.Layout, suite tree.Suite, tests *yaml.Node) *yaml.Node {
	columns := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for i, column := range layout.Columns {
		header := text(layout.Headers[i])
		if column.IsExtra() {
			header = mapping{}.with("extra", header).flow()
		}
		columns.Content = append(columns.Content, header)
	}
	item := mapping{}.
		with("name", text(suite.Name)).
		with("fingerprint", optional(string(suite.Fingerprint))).
		with("settings", settingsNode(suite.Settings)).
		with("columns", columns).
		with("tests", tests)
	return withComments(item.block(), suite.Comments)
}

func testNode(layout *sheet.Layout, test tree.Test) *yaml.Node {
	former := listOf(test.Former, func(c tree.FormerClass) *yaml.Node {
		return mapping{}.with("classification", text(c.Classification)).with("class", text(c.Class)).flow()
	})
	item := mapping{}.
		with("id", literal(test.ID.String())).
		with("name", optional(test.Name)).
		with("pinned", flag(test.Pinned)).
		with("duration", literal(tree.FormatDuration(test.Duration))).
		with("choices", text(joinCells(layout.Cells(test)))).
		with("removed", onOneLine(former)).
		with("description", optional(test.Description)).
		with("expected", optional(test.Expected)).
		with("status", literal(string(test.Result.Status))).
		with("tester", optional(test.Result.Tester)).
		with("date", optional(test.Result.Date)).
		with("defect", optional(test.Result.Defect)).
		with("comment", optional(test.Result.Comment))
	return withComments(item.flow(), test.Comments)
}

func settingsNode(s tree.Settings) *yaml.Node {
	if s == (tree.Settings{}) {
		return nil
	}
	item := mapping{}.
		with("method", literal(string(s.Method))).
		with("order", literal(string(s.Order))).
		with("strength", number(s.Strength)).
		with("weights", literal(string(s.Weights))).
		with("seed", number(s.Seed)).
		with("effort", literal(string(s.Effort))).
		with("time_limit", literal(tree.FormatDuration(s.TimeLimit))).
		with("max_tests", number(s.MaxTests)).
		with("max_duration", literal(tree.FormatDuration(s.MaxDuration)))
	if s.Coverage > 0 {
		item = item.with("coverage", literal(strconv.FormatFloat(s.Coverage, 'f', -1, 64)))
	}
	return item.flow()
}
