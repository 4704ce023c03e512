package edit_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/rule"
)

func drawNode(t *rapid.T, s edit.State) *tree.Node {
	nodes := slices.Collect(s.Doc.Root.All())
	return nodes[rapid.IntRange(0, len(nodes)-1).Draw(t, "node")]
}

func drawName(t *rapid.T) string {
	names := append([]string{"1", "2", "x", "X", "C1", "C2", "C5", "in", "a b"}, treetest.AwkwardNames...)
	return rapid.SampledFrom(names).Draw(t, "name")
}

func drawMove(t *rapid.T, s edit.State) edit.Edit {
	parent := drawNode(t, s)
	node := drawNode(t, s)
	at := rapid.IntRange(0, len(parent.Children)).Draw(t, "at")
	return edit.Move([]tree.NodeID{node.ID}, edit.Place{Parent: parent.ID, At: at})
}

// drawEdit returns any edit, which may be one that is refused.
func drawEdit(t *rapid.T, s edit.State) edit.Edit {
	node := drawNode(t, s)
	ids := []tree.NodeID{node.ID, drawNode(t, s).ID}
	edits := []edit.Edit{
		edit.Add(edit.Inside(node), edit.ChildKind(node.Kind)), edit.Add(edit.Inside(node), tree.Composition),
		edit.Rename(node.ID, drawName(t)), edit.Describe(node.ID, drawName(t)),
		edit.Delete(ids[:1]), edit.Duplicate(ids), drawMove(t, s), edit.SetBadInput(ids, true),
		edit.PasteText(node.ID, "p\n  q\n  r"), edit.NeverTogether(ids), edit.Requires(ids),
		edit.AddTest(), edit.DuplicateTests(), edit.DeleteTests(), edit.MoveTests(2), edit.Pin(s.Tests, true),
		edit.AddSuite("S"), edit.RenameSuite(drawName(t)), edit.DeleteSuite(), edit.CutSuite(2),
		edit.PutRule(0, drawName(t), drawName(t)),
	}
	if node.Kind == tree.Class {
		usage := edit.WeightCell{Class: node.ID, Figure: tree.Usage, Text: "12,5%"}
		edits = append(edits, edit.SetWeights(usage), edit.AddTest(node.ID), edit.RenameSameClass(node.ID, drawName(t)))
		for _, test := range s.SelectedTests() {
			only := []tree.TestID{test.ID}
			edits = append(edits,
				edit.Toggle(test, node.ID),
				edit.NameTests(only, drawName(t)), edit.DescribeTests(only, drawName(t)),
				edit.SetExpected(only, drawName(t)),
				edit.AddRuns(only, tree.Result{Comment: drawName(t)}),
				edit.AddRuns(only, tree.Result{Status: rapid.SampledFrom(tree.Statuses).Draw(t, "status")}))
		}
	}
	if len(s.Doc.Rules) > 0 {
		edits = append(edits, edit.EnableRule(s.Doc.Rules[0].ID, false), edit.DeleteRule(s.Doc.Rules[0].ID))
	}
	if record := s.Record(); len(record.Round.Runs) > 0 {
		edits = append(edits,
			edit.DeleteRun(record.Round.Runs[0].ID), edit.NameRound(record.Round.RoundID, drawName(t), drawName(t)),
			edit.PutRound("accept", record.Accept(record.Outdated()...)), edit.RestoreClasses(record.Outdated()))
	} else {
		edits = append(edits, edit.AddRuns(tree.IDsOf(record.Suite.Tests), tree.Result{Status: tree.Failed}))
	}
	return edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]
}

func withSomeTests(m *treetest.Model) *tree.Document {
	suite := tree.Suite{Name: "Given"}
	all := m.AllTests()
	for i := 0; i < len(all); i += len(all)/6 + 1 {
		suite.Tests = append(suite.Tests, all[i].Test())
	}
	return m.Doc.WithSuite(suite)
}

func TestEditsCanBeUndoneAndSaved(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) { checkUndoAndSave(t, withSomeTests(treetest.Draw(t)), drawEdit) })
}

func checkUndoAndSave(t *rapid.T, doc *tree.Document, draw func(*rapid.T, edit.State) edit.Edit) {
	history := edit.NewHistory(doc)
	states := []string{treetest.Describe(history.State().Doc)}
	for range rapid.IntRange(5, 25).Draw(t, "edits") {
		e := draw(t, history.State())
		next, err := e.Apply(history.State())
		if treetest.Describe(history.State().Doc) != states[len(states)-1] {
			t.Fatalf("%s changed the document that it was given", e.Label)
		} else if err != nil {
			continue
		}
		history.Push(e.Label, next)
		states = append(states, treetest.Describe(next.Doc))
		checkReopens(t, e.Label, next.Doc)
	}
	lastTest := history.State().Doc.LastTest
	expect := func(step int) {
		diff := cmp.Diff(states[step], treetest.Describe(history.State().Doc))
		if diff != "" || history.State().Doc.LastTest != lastTest {
			t.Fatalf("at step %d: %s", step, diff)
		}
	}
	for step := len(states) - 2; step >= 0; step-- {
		history.Undo()
		expect(step)
	}
	for step := 1; step < len(states); step++ {
		history.Redo()
		expect(step)
	}
}

func TestRenamesAndMovesBreakNoRuleAndNoTest(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := edit.NewState(withSomeTests(treetest.Draw(t)))
		for range 15 {
			e := drawMove(t, s)
			if rapid.Bool().Draw(t, "rename") {
				e = edit.Rename(drawNode(t, s).ID, drawName(t))
			}
			next, err := e.Apply(s)
			if err != nil {
				continue
			}
			for i, r := range next.Doc.Rules {
				old := s.Doc.Rules[i]
				// A name such as "C1" has no certain number, which is an error. The rule must still find its nodes.
				lacksNumber := r.Err != nil && noNumber.MatchString(r.Err.Error())
				if r.Err != nil && !lacksNumber || !slices.Equal(namedClasses(s, old), namedClasses(next, r)) {
					t.Fatalf("%s turned %s into %s: %v", e.Label, old.Text, r.Text, r.Err)
				}
			}
			for i, test := range next.CurrentSuite().Tests {
				checkConsistent(t, next.Index, test)
				if old := s.CurrentSuite().Tests[i]; e.Label == "rename" && !slices.Equal(old.Classes, test.Classes) {
					t.Fatalf("a rename changed %v into %v", old.Classes, test.Classes)
				}
			}
			s = next
		}
	})
}

var noNumber = regexp.MustCompile(`has no certain number|no class of .* has a number`)

func namedClasses(s edit.State, r tree.Rule) []tree.NodeID {
	isOther := func(id tree.NodeID) bool { return s.Index.Node(id).Kind != tree.Class }
	return slices.Sorted(slices.Values(slices.DeleteFunc(rule.Mentioned(r.Text, s.Index), isOther)))
}

func checkConsistent(t *rapid.T, index *tree.Index, test tree.Test) {
	seen := map[*tree.Node]bool{}
	for _, class := range test.Classes {
		if above := index.ClassAbove(class); seen[index.Parent(class)] || above != nil && !test.Has(above.ID) {
			t.Fatalf("%s does not fit into %v", index.Describe(class), test.Classes)
		}
		seen[index.Parent(class)] = true
	}
}

// workbench applies edits to a document, and finds its nodes by name.
type workbench struct {
	*testing.T
	edit.State
}

func open(t *testing.T, text string) *workbench {
	return &workbench{t, edit.NewState(treetest.Parse(t, text))}
}

func (w *workbench) do(e edit.Edit) {
	w.Helper()
	next, err := e.Apply(w.State)
	if err != nil {
		w.Fatal(err)
	}
	w.State = next
}

func (w *workbench) ids(names ...string) (ids []tree.NodeID) {
	for _, name := range names {
		for node := range w.Doc.Root.All() {
			if node.Name == name {
				ids = append(ids, node.ID)
			}
		}
	}
	return ids
}

func (w *workbench) expectRules(want ...string) {
	w.Helper()
	var got []string
	for _, r := range w.Doc.Rules {
		got = append(got, r.Text)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.Error(diff)
	}
}

const browsers = "OS: win, mac, linux\nBrowser: edge, safari\n"

func TestRulesFollowTheTree(t *testing.T) {
	w := open(t, browsers+`if OS = win then [Browser] <> "safari"; OS NOT IN {mac, linux} NAND edge;`)
	w.do(edit.Rename(w.ids("OS")[0], "Operating system"))
	w.do(edit.Rename(w.ids("win")[0], "Win 10/11"))
	w.do(edit.Rename(w.ids("safari")[0], "Safari"))
	w.expectRules(
		`if Operating system = "Win 10/11" then [Browser] <> "Safari"`,
		`Operating system NOT IN {mac, linux} NAND edge`)

	before := w.State
	w.do(edit.Move(w.ids("linux"), edit.Place{Parent: w.ids("Browser")[0]}))
	w.expectRules(before.Doc.Rules[0].Text, `NOT ([linux] OR [Operating system] IN {"mac"}) NAND edge`)

	w.State = before
	w.do(edit.Delete(w.ids("linux", "Safari")))
	w.expectRules(before.Doc.Rules[0].Text, `[Operating system] NOT IN {"mac"} NAND edge`)
	effects := edit.EffectsOf(before, w.State)
	if len(effects.BrokenRules) != 1 || len(effects.Shortened) != 1 || !w.Doc.Rules[0].Enabled {
		t.Errorf("got %+v", effects)
	}
}

func TestRulesFromASelection(t *testing.T) {
	w := open(t, browsers)
	w.do(edit.NeverTogether(w.ids("safari", "win", "linux")))
	w.do(edit.Requires(w.ids("edge", "win")))
	w.expectRules("IF Browser = safari THEN OS NOT IN {win, linux}", "IF Browser = edge THEN OS = win")
}

func TestPastedTextBecomesASubtree(t *testing.T) {
	for text, want := range map[string]string{
		"Pay\n\tCash\n\tCard\n\t\tBrand\n\t\t\tVisa\n":       "[Pay: Cash (Card: [Brand: Visa])]",
		"- Pay\r\n  * Cash\r\n\r\n  * Card\r\n    1. Visa":   "[Pay: Cash (Card: [Card type: Visa])]",
		"Context\n  Channel\n    Web\n  Items: 1, 2":         "{Context: [Channel: Web] [Items: 1 2]}",
		"Time:\n•\t10:30\n•\t-1\n":                           "[Time: 10:30 -1]",
		"Pay\t\t\n\tCash\t\n":                                "[Pay: Cash]",
		"Release 4\n\nOS\tSize\nwin\t1\nmac\t1\nlinux\t\t\n": "[OS: win mac linux] [Size: 1]",
	} {
		w := &workbench{t, edit.NewState(edit.Blank("New"))}
		w.do(edit.PasteText(w.Doc.Root.ID, text))
		if treetest.Shape(w.Doc.Root.Children) != want {
			t.Errorf("%q: got %s, want %s", text, treetest.Shape(w.Doc.Root.Children), want)
		}
	}
	w := open(t, browsers)
	w.do(edit.PasteText(w.ids("edge")[0], "firefox\nsafari"))
	if treetest.Shape(w.Doc.Root.Children[1:]) != "[Browser: edge firefox safari 2 safari]" {
		t.Error(treetest.Shape(w.Doc.Root.Children))
	}
}

func TestPastedWeights(t *testing.T) {
	for text, want := range map[string]string{ // usage/error of mac, linux and edge
		"70%\r\n0,2\r\n":                              "0.7/ 0.2/ /",
		"Visits\n1200\n\n30\n":                        "1200/ / 30/",
		"5\t0.1\n6\t1%":                               "5/0.1 6/0.01 /",
		"Name\tCount\nedge\t9\n\nMAC\t4":              "4/ / 9/",
		"Classification\tClass\tError\nOS\tlinux\t.5": "/ /0.5 /",
	} {
		w := open(t, browsers)
		rows := w.ids("mac", "linux", "edge")
		w.do(edit.PasteWeights(rows, tree.Usage, text, edit.PasteOptions{}))
		var got []string
		for _, id := range rows {
			got = append(got, w.Index.Node(id).Usage.String()+"/"+w.Index.Node(id).Error.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"1\n2\n3": "only 2 classes",
		"1\n-2":   "OS = linux: usage must not be negative",
		"linx\t1": `did you mean "linux"`,
	} {
		w := open(t, browsers)
		_, err := edit.PasteWeights(w.ids("mac", "linux"), tree.Usage, text, edit.PasteOptions{}).Apply(w.State)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestBoundaryClasses(t *testing.T) {
	for r, want := range map[edit.Range]string{
		{Min: "1", Max: "100", Inner: true, Outer: true}: "~0 1 2 50 99 100 ~101",
		{Min: "0,1", Max: "0.30", Outer: true}:           "~0.09 0.10 0.20 0.30 ~0.31",
		{Min: "-5", Max: "5", Step: "5", Inner: true}:    "-5 0 5",
		{Min: "3", Max: "3", Inner: true}:                "3",
		{Min: "2", Max: "1"}:                             "the minimum is above the maximum",
		{Min: "1", Max: "1,000"}:                         "the maximum 1,000 is ambiguous; write 1000 or 1.000",
	} {
		classes, err := edit.BoundaryClasses(r, nil)
		var got []string
		for _, class := range classes {
			got = append(got, map[bool]string{true: "~"}[class.Invalid]+class.Name)
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%+v: got %q, want %q", r, got, want)
		}
	}
}

func TestMovedTestsKeepTheirOrder(t *testing.T) {
	s := edit.NewState(edit.Blank("D").WithSuite(tree.Suite{Name: "S", Tests: make([]tree.Test, 5)}))
	s.Tests = []tree.TestID{4, 2}
	for before, want := range map[int][]tree.TestID{
		-1: {2, 4, 1, 3, 5},
		1:  {1, 2, 4, 3, 5},
		2:  {1, 2, 4, 3, 5},
		3:  {1, 3, 2, 4, 5},
		9:  {1, 3, 5, 2, 4},
	} {
		moved, err := edit.MoveTests(before).Apply(s)
		if got := tree.IDsOf(moved.CurrentSuite().Tests); err != nil || !slices.Equal(got, want) {
			t.Errorf("moving before place %d gives %v, %v; want %v", before, got, err, want)
		}
	}
}

func TestEmptySuitesGetFingerprintsOfTheirOwn(t *testing.T) {
	w := open(t, browsers)
	w.do(edit.AddSuite("S"))
	w.do(edit.AddSuite("S"))
	if suites := w.Doc.Suites; len(suites) != 2 || suites[0].Fingerprint == suites[1].Fingerprint {
		t.Errorf("got %+v", suites)
	}
}
