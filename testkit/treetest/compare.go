package treetest

import (
	"fmt"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
)

// AwkwardNames are names that some format or program would change or run.
var AwkwardNames = []string{
	"007", "1-2", "=1+1", "@x", "</script>", "__f__", "_x0041_", "no", "null", "~", "010", "1.10",
	"2024-01-02", "Форма: очно", "a|b", `a\|b\`, "a, b", `"q"`, "'=x", "-1", "# c", "[x]",
	"{y}", "*", "!t", "&a", "<<", "日本語", "a;b", "- z", "?", "a\uFFFD",
}

// Describe writes the content of a document as text, without node ids and positions, so that two can be compared.
func Describe(doc *tree.Document) string {
	var text strings.Builder
	index := tree.NewIndex(doc.Root)
	var describe func(node *tree.Node, indent string)
	describe = func(n *tree.Node, indent string) {
		fmt.Fprintf(&text, "%s%s %q %q %v %v %v %v %q %v %q %q %q\n", indent, n.Kind, n.Name, n.Description,
			n.Usage, n.Error, n.Cost, n.Invalid, n.Aliases, n.TakesTurns, n.Values, n.Requirements, n.Was)
		if n.Number != "" {
			fmt.Fprintf(&text, "%snumber %s\n", indent, n.Number)
		}
		if !n.Changes.IsFree() {
			fmt.Fprintf(&text, "%schanges %+v\n", indent, n.Changes)
		}
		for _, child := range n.Children {
			describe(child, indent+"  ")
		}
	}
	describe(doc.Root, "")
	for _, r := range doc.Rules {
		fmt.Fprintf(&text, "rule %q %q enabled=%v hasError=%v\n", r.Name, r.Text, r.Enabled, r.Err != nil)
	}
	fmt.Fprintf(&text, "steps %q %v\n", doc.Steps.Text, doc.Duration)
	for _, e := range doc.Expectations {
		fmt.Fprintf(&text, "expected %q %q hasError=%v\n", e.When.Text, e.Result, e.When.Err != nil)
	}
	for _, group := range doc.Groups {
		fmt.Fprint(&text, "group ", group.Strength)
		for _, id := range group.Classifications {
			fmt.Fprintf(&text, " %q", index.Path(id))
		}
		fmt.Fprintln(&text)
	}
	for _, suite := range doc.Suites {
		layout := sheet.NewLayout(index, suite)
		fmt.Fprintf(&text, "suite %q %s %+v %q\n", suite.Name, suite.Fingerprint, suite.Settings, layout.Headers)
		for _, test := range suite.Tests {
			cells := layout.Cells(test)
			for at := range test.States {
				line := test.Line(at)
				fmt.Fprintf(&text, "  state %q %q %q %v\n",
					layout.Cells(line), line.Description, line.Expected, line.Duration)
			}
			test.States = nil
			test.Classes = nil
			test.Turns = nil
			test.Extra = nil
			test.Position = tree.Position{}
			test.Comments = nil
			fmt.Fprintf(&text, "  %q %+v\n", cells, test)
		}
	}
	fmt.Fprintf(&text, "former columns %q\n", doc.FormerColumns)
	for _, round := range doc.Rounds {
		describeRound(&text, round)
	}
	return text.String()
}

func describeRound(text *strings.Builder, round tree.Round) {
	fmt.Fprintf(text, "round %v %q %q deleted=%q frozen=%q\n",
		round.RoundID, round.Name, round.Build, round.Deleted, round.Frozen)
	for _, run := range round.Runs {
		fmt.Fprintf(text, "  %s %s %#v %q unseen=%q after=%q %q\n    ran %s\n    accepted %s\n",
			run.ID, run.Test, run.Result, run.Extra, run.Unseen, run.After, run.Origin,
			describeVersion(run.Version), describeVersion(run.Accepted))
	}
}

// describeVersion leaves out the classifications without a class, as they mean nothing.
func describeVersion(version *tree.Version) string {
	if version == nil {
		return "nothing"
	}
	classes := runs.ClassesRun(&tree.Run{Version: version})
	slices.Sort(classes)
	return fmt.Sprintf("%s %q %q %q", version.Digest, classes, version.Steps, version.Expected)
}

// Shape writes a tree as {composition}, [classification] and class.
func Shape(nodes []*tree.Node) string {
	var parts []string
	for _, node := range nodes {
		brackets := map[tree.Kind]string{tree.Composition: "{}", tree.Classification: "[]", tree.Class: "()"}[node.Kind]
		if node.Kind == tree.Class && len(node.Children) == 0 {
			parts = append(parts, node.Name)
		} else {
			parts = append(parts, brackets[:1]+node.Name+": "+Shape(node.Children)+brackets[1:])
		}
	}
	return strings.Join(parts, " ")
}
