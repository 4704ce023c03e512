package native

import (
	"strconv"

	"go.yaml.in/yaml/v4"

	"espalier/format/sheet"
	"espalier/tree"
)

func (o *output) suites(index *tree.Index, suites []tree.Suite) {
	first := map[tree.TestID]*tree.Test{}
	var l line
	for at, suite := range suites {
		layout := sheet.NewLayout(index, suite)
		o.head(suiteHead(layout, suite), suite.Comments, "tests", len(suite.Tests))
		for i := range suite.Tests {
			test := &suite.Tests[i]
			if test.IsSequence() {
				o.sequence(line{}.with("id", test.ID.String()).withTest(test, ""), test, layout)
				continue
			}
			choices := joinCells(layout.Cells(*test))
			l = l[:0].with("id", test.ID.String())
			if earlier := first[test.ID]; earlier != nil && earlier.IsSameAs(test) {
				o.line(l.withAny("choices", choices), test.Comments)
				continue
			}
			l = l.withTest(test, choices)
			o.line(l, test.Comments)
			if at < len(suites)-1 && first[test.ID] == nil {
				first[test.ID] = test
			}
		}
	}
}

func (l line) withTest(test *tree.Test, choices string) line {
	if test.Was != 0 {
		l = l.with("was", test.Was.String())
	}
	l = l.
		with("name", test.Name).
		withFlag("pinned", test.Pinned).
		withFlag("follow_up", test.IsFollowUp).
		withFlag("generated", test.IsGenerated).
		with("duration", tree.FormatDuration(test.Duration))
	if !test.IsSequence() {
		l = l.withAny("choices", choices)
	}
	return l.
		with("description", test.Description).
		with("expected", test.Expected).
		withCells("requirements", test.Requirements)
}

func suiteHead(layout *sheet.Layout, suite tree.Suite) mapping {
	columns := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for i, column := range layout.Columns {
		header := text(layout.Headers[i])
		if column.IsExtra() {
			header = mapping{}.with("extra", header).flow()
		}
		columns.Content = append(columns.Content, header)
	}
	return mapping{}.
		with("name", text(suite.Name)).
		with("folder", optional(suite.Folder)).
		with("fingerprint", optional(string(suite.Fingerprint))).
		with("settings", settingsNode(suite.Settings)).
		with("columns", columns)
}

func settingsNode(s tree.Settings) *yaml.Node {
	if s == (tree.Settings{}) {
		return nil
	}
	item := mapping{}.
		with("method", literal(string(s.Method))).
		with("order", literal(string(s.Order))).
		with("strength", number(s.Strength)).
		with("cover", optional(s.Cover)).
		with("where", optional(s.Where)).
		with("weights", literal(string(s.Weights))).
		with("seed", number(s.Seed)).
		with("effort", literal(string(s.Effort))).
		with("time_limit", literal(tree.FormatDuration(s.TimeLimit))).
		with("each_class", flag(s.EachClass)).
		with("sequences", literal(string(s.Sequences))).
		with("max_states", number(s.MaxStates)).
		with("max_tests", number(s.MaxTests)).
		with("max_duration", literal(tree.FormatDuration(s.MaxDuration)))
	if s.Coverage > 0 {
		item = item.with("coverage", literal(strconv.FormatFloat(s.Coverage, 'f', -1, 64)))
	}
	return item.flow()
}
