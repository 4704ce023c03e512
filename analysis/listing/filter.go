package listing

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// Filter lets through the tests that meet all of its parts. An empty part asks for nothing.
// A sequence meets the classes and the condition if one of its states does.
type Filter struct {
	// Classes asks, in each classification that it has classes of, for one of those.
	Classes []tree.NodeID
	// Statuses and Requirements each ask for one of theirs.
	Statuses     []tree.Status
	Requirements []string
	// Condition is in the rule language. An unfinished test meets it only if it does so however it is completed.
	Condition string
}

// IsZero reports whether the filter asks for nothing.
func (f Filter) IsZero() bool {
	return len(f.Classes)+len(f.Statuses)+len(f.Requirements) == 0 && !f.hasCondition()
}

func (f Filter) hasCondition() bool { return strings.TrimSpace(f.Condition) != "" }

// Check returns the error of the condition, which is a [*rule.Error], or nil.
func (f Filter) Check(index *tree.Index) error {
	_, err := f.condition(index)
	return err
}

// condition joins the classes and the condition.
func (f Filter) condition(index *tree.Index) (rule.Expr, error) {
	all := rule.Logic{Op: rule.And}
	for _, chosen := range f.choices(index) {
		all.Terms = append(all.Terms, chosen)
	}
	if f.hasCondition() {
		parsed, err := rule.Parse(f.Condition, index)
		if err != nil {
			return nil, err
		}
		all.Terms = append(all.Terms, parsed.Expr)
	}
	return all, nil
}

// choices groups the classes by classification, in the order of the tree.
func (f Filter) choices(index *tree.Index) []rule.Chosen {
	var choices []rule.Chosen
	for _, class := range index.InTreeOrder(f.Classes) {
		parent := index.Parent(class).ID
		at := slices.IndexFunc(choices, func(c rule.Chosen) bool { return c.Classification == parent })
		if at < 0 {
			at = len(choices)
			choices = append(choices, rule.Chosen{Classification: parent})
		}
		choices[at].Classes = append(choices[at].Classes, class)
	}
	return choices
}

func (f Filter) places(record *runs.Record) ([]int, error) {
	condition, err := f.condition(record.Index)
	if err != nil {
		return nil, err
	}
	choices := tree.NewSomeChoices(record.Index, rule.Classifications(condition)...)
	holdsIn := func(line tree.Test) bool {
		choices.Load(&line)
		return choices.Eval(condition) == rule.True
	}
	meetsCondition := func(test *tree.Test) bool {
		if test.IsSequence() {
			return slices.ContainsFunc(test.Lines(), holdsIn)
		}
		return holdsIn(*test)
	}
	hasRequirement := f.requirementCheck(record)
	places := []int{}
	for at := range record.Tests {
		test := &record.Tests[at]
		hasStatus := len(f.Statuses) == 0 || slices.Contains(f.Statuses, test.Result.Status)
		if hasStatus && meetsCondition(&test.Test) && hasRequirement(&test.Test) {
			places = append(places, at)
		}
	}
	return places, nil
}

func (f Filter) requirementCheck(record *runs.Record) func(*tree.Test) bool {
	if len(f.Requirements) == 0 {
		return func(*tree.Test) bool { return true }
	}
	texts, _ := script.New(record.Document, record.Index) // an error in the steps does not affect the tags
	isWanted := func(tag string) bool { return slices.Contains(f.Requirements, tag) }
	return func(test *tree.Test) bool { return slices.ContainsFunc(texts.Requirements(*test), isWanted) }
}

// Describe says in words what the filter asks for, as "Payment = Card or Cash; Failed".
func (f Filter) Describe(index *tree.Index) string {
	var parts []string
	for _, chosen := range f.choices(index) {
		var names []string
		for _, class := range chosen.Classes {
			names = append(names, index.Node(class).Name)
		}
		parts = append(parts, index.Path(chosen.Classification)+" = "+strings.Join(names, " or "))
	}
	if f.hasCondition() {
		parts = append(parts, strings.Join(strings.Fields(f.Condition), " "))
	}
	if len(f.Statuses) > 0 {
		var titles []string
		for _, status := range f.Statuses {
			titles = append(titles, status.Title())
		}
		parts = append(parts, "status "+strings.Join(titles, " or "))
	}
	if len(f.Requirements) > 0 {
		parts = append(parts, "requirement "+strings.Join(f.Requirements, " or "))
	}
	return strings.Join(parts, "; ")
}
