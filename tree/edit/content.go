package edit

import (
	"errors"
	"slices"
	"strings"
	"time"

	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/script"
)

// items splits a typed list, and leaves out empty and repeated items.
func items(text, separators string) []string {
	var list []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		item = strings.TrimSpace(item)
		if item != "" && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// SetValues gives a class its concrete values, one on each line of text.
func SetValues(class tree.NodeID, text string) Edit {
	return Edit{"values", func(s State) (State, error) {
		return s.withFigures(updated(s.Doc.Root, class, func(n *tree.Node) { n.Values = items(text, "\r\n") }))
	}}
}

// SetRequirements gives the classes among the nodes the tags that text lists.
func SetRequirements(ids []tree.NodeID, text string) Edit {
	return Edit{"requirements", func(s State) (State, error) {
		tags := items(text, ",;\r\n")
		return s.withFigures(updatedClasses(s, ids, func(n *tree.Node) { n.Requirements = tags }))
	}}
}

// SetSteps sets the step template. One with an error is kept and flagged, so that nothing typed is lost.
func SetSteps(text string) Edit {
	return Edit{"steps", func(s State) (State, error) {
		return s.changing(func(doc *tree.Document) { doc.Steps = tree.Template{Text: strings.TrimSpace(text)} }), nil
	}}
}

var errExpectationGone = errors.New("this expected result is no longer in the document")

// PutExpectation sets an expectation. With the ID zero, it adds one at the end. One with an error is kept.
func PutExpectation(id tree.RuleID, when, result string) Edit {
	return Edit{"expected result", func(s State) (State, error) {
		if strings.TrimSpace(result) == "" {
			return State{}, errors.New("say what is expected")
		}
		at := s.Doc.PlaceOfExpectation(id)
		if id != 0 && at < 0 {
			return State{}, errExpectationGone
		}
		return s.changing(func(doc *tree.Document) {
			doc.Expectations = slices.Clone(doc.Expectations)
			if id == 0 {
				at = len(doc.Expectations)
				doc.Expectations = append(doc.Expectations, tree.Expectation{When: tree.Rule{ID: doc.NewRuleID()}})
			}
			e := &doc.Expectations[at]
			e.When = tree.Rule{ID: e.When.ID, Text: strings.TrimSpace(when), Enabled: true, Comments: e.When.Comments}
			e.Result = strings.TrimSpace(result)
			if !e.IsFallback() {
				e.When.Parse(rule.Parse, s.Index, nowhere)
			}
		}), nil
	}}
}

// DeleteExpectation removes an expectation.
func DeleteExpectation(id tree.RuleID) Edit {
	return Edit{"delete expected result", func(s State) (State, error) {
		at := s.Doc.PlaceOfExpectation(id)
		if at < 0 {
			return State{}, errExpectationGone
		}
		return s.changing(func(doc *tree.Document) {
			doc.Expectations = slices.Delete(slices.Clone(doc.Expectations), at, at+1)
		}), nil
	}}
}

// respellScript makes the steps and the expected results name the same nodes as before.
func respellScript(doc *tree.Document, before, after *tree.Index) {
	doc.Steps.Text = script.Respell(doc.Steps.Text, before, after)
	doc.Expectations = slices.Clone(doc.Expectations)
	for i := range doc.Expectations {
		e := &doc.Expectations[i]
		e.Result = script.Respell(e.Result, before, after)
		if !e.IsFallback() {
			e.When.Text = rule.Respell(e.When.Text, before, after)
			e.When.Parse(rule.Parse, after, nowhere)
		}
	}
}

// SetUsualDuration says how long a test takes that has no duration of its own.
func SetUsualDuration(text string) Edit {
	return Edit{"duration", func(s State) (State, error) {
		duration, err := optionalDuration(text)
		return s.changing(func(doc *tree.Document) { doc.Duration = duration }), err
	}}
}

func optionalDuration(text string) (time.Duration, error) {
	if strings.TrimSpace(text) == "" {
		return 0, nil
	}
	return tree.ParseDuration(text, time.Minute)
}

// NameTests sets the name of tests.
func NameTests(ids []tree.TestID, name string) Edit {
	return ChangeTests("name", ids, func(_ *tree.Index, t *tree.Test) { t.Name = strings.TrimSpace(name) })
}

// DescribeTests sets the description of tests.
func DescribeTests(ids []tree.TestID, text string) Edit {
	return ChangeTests("description", ids, func(_ *tree.Index, t *tree.Test) {
		t.Description = strings.TrimSpace(text)
	})
}

// SetExpected gives tests an expected result of their own.
func SetExpected(ids []tree.TestID, text string) Edit {
	return ChangeTests("expected result", ids, func(_ *tree.Index, t *tree.Test) {
		t.Expected = strings.TrimSpace(text)
	})
}

// SetDuration says how long tests take.
func SetDuration(ids []tree.TestID, text string) Edit {
	return Edit{"duration", func(s State) (State, error) {
		duration, err := optionalDuration(text)
		if err != nil {
			return State{}, err
		}
		return ChangeTests("", ids, func(_ *tree.Index, t *tree.Test) { t.Duration = duration }).Apply(s)
	}}
}
