package runs_test

import (
	"slices"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

const shop = `espalier: 1
tree:
  - classification: Payment
    classes: [Cash, {class: Card, values: ['4111']}, {class: Forged, invalid: true}]
  - {classification: Items, classes: [one, many]}
expected:
  - {when: Items = many, result: A discount}
suites:
  - name: S
    tests: [Card | many, Cash | one, Forged | one]
`

// The tests of the shop.
const (
	cardMany tree.TestID = iota + 1
	cashOne
	forgedOne
)

// shopper edits the shop, and runs its tests.
type shopper struct {
	t treetest.Fataler
	edit.State
}

func openShop(t treetest.Fataler) *shopper {
	return &shopper{t, edit.NewState(treetest.Parse(t, shop))}
}

func (s *shopper) do(e edit.Edit) {
	s.t.Helper()
	next, err := e.Apply(s.State)
	if err != nil {
		s.t.Fatalf("%s: %v", e.Label, err)
	}
	s.State = next
}

func (s *shopper) node(name string) tree.NodeID {
	s.t.Helper()
	for node := range s.Doc.Root.All() {
		if node.Name == name {
			return node.ID
		}
	}
	s.t.Fatalf("there is no node %q", name)
	return 0
}

func (s *shopper) delete(name string) { s.do(edit.Delete([]tree.NodeID{s.node(name)})) }

func (s *shopper) enter(test tree.TestID, status tree.Status) {
	s.do(edit.AddRuns([]tree.TestID{test}, tree.Result{Status: status}))
}

func (s *shopper) put(round tree.Round) { s.Doc = s.Doc.WithRound(round) }

func (s *shopper) round() tree.Round { return s.Doc.CurrentRound(s.Suite) }

func (s *shopper) test(id tree.TestID) *runs.Test { return s.Record().Test(id) }

// sheetRun is a run of a test as it is now, which follows no other.
func (s *shopper) sheetRun(test tree.TestID, id tree.RunID, status tree.Status, date string) *tree.Run {
	stored := s.CurrentSuite().Tests[slices.Index(tree.IDsOf(s.CurrentSuite().Tests), test)]
	return &tree.Run{
		ID:      id,
		Test:    test,
		Result:  tree.Result{Status: status, Date: date},
		Version: runs.NewComparer(s.Doc, s.Index).Version(stored, nil),
		Origin:  tree.FromSheet,
	}
}

func (s *shopper) merge(added ...*tree.Run) { s.put(withRuns(s.round(), added)) }

func withRuns(round tree.Round, added []*tree.Run) tree.Round {
	adder := runs.NewAdder(round)
	for _, run := range added {
		if adder.Find(run) == nil {
			adder.Add(run)
		}
	}
	return adder.Round()
}

// credit names the classes that a test counts for.
func (s *shopper) credit(id tree.TestID) string {
	var names []string
	for _, class := range s.Index.InTreeOrder(s.test(id).Classes) {
		names = append(names, s.Index.Node(class).Name)
	}
	return strings.Join(names, " ")
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// idsOf joins the IDs of runs, in ascending order.
func idsOf(list []*tree.Run) string {
	var ids string
	for _, id := range runs.IDsOf(list) {
		ids += string(id)
	}
	return ids
}
