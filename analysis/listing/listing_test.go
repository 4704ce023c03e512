package listing_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/analysis/listing"
	"espalier/format/sheet"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
)

// randomSuite is some tests of a random model, with what is true of each.
type randomSuite struct {
	*treetest.Model
	record  *runs.Record
	choices []treetest.Choices
}

var tags = []string{"R1", "R2", "R3"}

func drawSuite(t *rapid.T) randomSuite {
	s := randomSuite{Model: treetest.Draw(t)}
	s.choices = rapid.SliceOfN(rapid.SampledFrom(s.AllTests()), 1, 20).Draw(t, "tests")
	suite := tree.Suite{Name: "S"}
	for _, choices := range s.choices {
		test := choices.Test()
		test.Requirements = rapid.SliceOfN(rapid.SampledFrom(tags), 0, 2).Draw(t, "tags")
		suite.Tests = append(suite.Tests, test)
	}
	s.record = edit.NewState(s.Doc.WithSuite(suite)).Record()
	for i := range s.record.Tests {
		s.record.Tests[i].Result.Status = rapid.SampledFrom(tree.Statuses).Draw(t, "status")
	}
	return s
}

func (s randomSuite) nodes(kind tree.Kind) []*tree.Node {
	return slices.DeleteFunc(slices.Collect(s.Doc.Root.All()), func(n *tree.Node) bool { return n.Kind != kind })
}

func (s randomSuite) passes(at int, filter listing.Filter) bool {
	isMet := map[*tree.Node]bool{}
	for _, id := range filter.Classes {
		parent := s.record.Index.Parent(id)
		isMet[parent] = isMet[parent] || s.choices[at][parent] == s.record.Index.Node(id)
	}
	test := s.record.Tests[at]
	isWanted := func(tag string) bool { return slices.Contains(filter.Requirements, tag) }
	return !slices.Contains(slices.Collect(maps.Values(isMet)), false) &&
		(len(filter.Statuses) == 0 || slices.Contains(filter.Statuses, test.Result.Status)) &&
		(len(filter.Requirements) == 0 || slices.ContainsFunc(test.Requirements, isWanted))
}

func TestFiltersAndSortingAgreeWithBruteForce(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		s := drawSuite(t)
		filter := listing.Filter{
			Statuses:     rapid.SliceOfN(rapid.SampledFrom(tree.Statuses), 0, 4).Draw(t, "statuses"),
			Requirements: rapid.SliceOfN(rapid.SampledFrom(tags), 0, 2).Draw(t, "requirements"),
		}
		for _, class := range rapid.SliceOfN(rapid.SampledFrom(s.nodes(tree.Class)), 0, 3).Draw(t, "classes") {
			filter.Classes = append(filter.Classes, class.ID)
		}
		holds := func(treetest.Choices) bool { return true }
		if at := rapid.IntRange(-1, len(s.Holds)-1).Draw(t, "rule"); at >= 0 {
			filter.Condition = s.Doc.Rules[at].Text
			holds = s.Holds[at]
		}
		by := rapid.SampledFrom(s.nodes(tree.Classification)).Draw(t, "column")
		sort := listing.Sort{By: listing.ByClassification(by.ID), Descending: rapid.Bool().Draw(t, "descending")}
		classes := slices.Clone(by.Children)
		if sort.Descending {
			slices.Reverse(classes)
		}
		var want []int
		for _, class := range append(classes, nil) {
			for at, choices := range s.choices {
				if choices[by] == class && holds(choices) && s.passes(at, filter) {
					want = append(want, at)
				}
			}
		}
		got, err := listing.View{Filter: filter, Sort: sort}.Places(listing.Source{Record: s.record})
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%+v gives %v, %v; want %v", filter, got, err, want)
		}
	})
}

const wheels = `espalier: 2
tree:
  - {classification: Speed, classes: [200, 50, {class: 130, requirements: [R7]}]}
  - {classification: Road, classes: [dry, wet]}
  - classification: Warning
    output: true
    classes:
      - {class: Red, when: Speed > 100 AND Road = wet}
      - Silent
suites:
  - name: S
    tests:
      - {id: T10, choices: 50 | wet, name: case 10, duration: 90s}
      - {id: T2, choices: 130 | wet, name: Case 9, duration: 1h}
      - {id: T3, choices: 200 | dry}
      - {id: T4, choices: 200 |, name: "-1.5", duration: 5m}
`

func TestViewsOfASmallSuite(t *testing.T) {
	state := edit.NewState(treetest.Parse(t, wheels))
	for id, status := range map[tree.TestID]tree.Status{2: tree.Passed, 3: tree.Failed} {
		state, _ = edit.AddRuns([]tree.TestID{id}, tree.Result{Status: status}).Apply(state)
	}
	for _, c := range []struct {
		filter     listing.Filter
		sort, want string
	}{
		{sort: "id", want: "T2 T3 T4 T10"},
		{sort: "Name", want: "T4 T2 T10 T3"},
		{sort: "-Name", want: "T10 T2 T4 T3"},
		{sort: "duration", want: "T10 T4 T2 T3"},
		{sort: "Status", want: "T3 T2 T10 T4"},
		{sort: "speed", want: "T3 T4 T10 T2"},
		{sort: "-Warning", want: "T10 T3 T2 T4"},
		{sort: "Requirements", want: "T2 T10 T3 T4"},
		{filter: listing.Filter{Condition: "Warning = Red"}, want: "T2"},
		{filter: listing.Filter{Condition: "Road <> wet"}, want: "T3"}, // the unfinished T4 may yet be wet
		{filter: listing.Filter{Requirements: []string{"R7"}}, want: "T2"},
	} {
		view := listing.View{Filter: c.filter}
		var err error
		if name, isDescending := strings.CutPrefix(c.sort, "-"); name != "" {
			view.Sort.Descending = isDescending
			view.Sort.By, err = listing.ColumnNamed(name, state.Index, state.CurrentSuite())
		}
		places, _ := view.Places(listing.Source{Record: state.Record()})
		ids := listing.Rows{Tests: state.CurrentSuite().Tests, Places: places}.IDs()
		if got := strings.Join(tree.OwnIDs{}.OfAll(ids), " "); err != nil || got != c.want {
			t.Errorf("%+v gives %s, %v", c, got, err)
		}
	}
}

func TestExtraColumnsSortAsPeopleRead(t *testing.T) {
	doc := treetest.Parse(t, wheels)
	suite := tree.Suite{Name: "Own", Columns: []tree.Column{{Extra: "Case no"}}}
	for _, cell := range []string{"TC-10", "", "tc-9", "10", "TC-009b", "9.5"} {
		suite.Tests = append(suite.Tests, tree.Test{Extra: []string{cell}})
	}
	state := edit.NewState(doc.WithSuite(suite))
	by, err := listing.ColumnNamed(string(sheet.ID), state.Index, suite)
	places, _ := listing.View{Sort: listing.Sort{By: by}}.Places(listing.Source{Record: state.Record()})
	if want := []int{5, 3, 2, 4, 0, 1}; err != nil || !slices.Equal(places, want) {
		t.Errorf("got %v, %v; want %v", places, err, want)
	}
}
