package goal

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"espalier/tree"
	"espalier/tree/rule"
)

// Error says why a cover expression or the condition of a suite cannot be used.
type Error struct {
	// Text is the whole expression or condition, and What says which of the two.
	What, Text string
	Cause      *rule.Error
}

func (e *Error) Error() string {
	const quoted = 200 // so that a huge text does not bury the cause
	character := utf8.RuneCountInString(e.Text[:e.Cause.Offset]) + 1
	return fmt.Sprintf("in the %s \"%.*s\", at character %d: %s", e.What, quoted, e.Text, character, e.Cause.Message)
}

// IsIn reports whether the error is in the goal that some settings store.
func (e *Error) IsIn(settings tree.Settings) bool {
	return e.Text == settings.Cover || e.Text == settings.Where
}

func described(what, text string, err error) error {
	if cause, ok := errors.AsType[*rule.Error](err); ok {
		return &Error{what, text, cause}
	}
	return err
}

// Of returns the targets of some settings: their cover expression, or else their strength. Its error is an [*Error].
func Of(index *tree.Index, cover string, strength int) (Expr, error) {
	if cover == "" {
		return OfStrength(index, strength, nil), nil
	}
	expr, err := Parse(cover, index)
	return expr, described("cover expression", cover, err)
}

// ParseWhere reads the condition of a suite. Its error is a [*rule.Error].
func ParseWhere(source string, index *tree.Index) (rule.Parsed, error) {
	parsed, err := rule.Parse(source, index)
	if err != nil {
		return rule.Parsed{}, err
	}
	if err := index.CheckNoOutputs(parsed.Expr); err != nil {
		return rule.Parsed{}, errorAt(0, "%v", err)
	}
	return parsed, nil
}

// Restrict returns a document in which the condition of a suite is one more rule. Its error is an [*Error].
func Restrict(doc *tree.Document, where string) (*tree.Document, error) {
	if where == "" {
		return doc, nil
	}
	parsed, err := ParseWhere(where, tree.NewIndex(doc.Root))
	if err != nil {
		return nil, described("condition", where, err)
	}
	restricted := *doc
	condition := tree.Rule{Name: "of this suite", Text: where, Enabled: true, Expr: parsed.Expr}
	restricted.Rules = append(slices.Clip(doc.Rules), condition)
	return &restricted, nil
}

// Check returns the first [*Error] in the goal of a suite.
func Check(index *tree.Index, settings tree.Settings) (err error) {
	if settings.Cover != "" {
		_, err = Of(index, settings.Cover, settings.Strength)
	}
	if settings.Where != "" && err == nil {
		_, err = ParseWhere(settings.Where, index)
		err = described("condition", settings.Where, err)
	}
	return err
}

// Broken is a suite whose goal has an error.
type Broken struct {
	Suite tree.Fingerprint
	// Problem names the suite and the error.
	Problem tree.Problem
}

// ProblemIn says that the stored goal of a suite has an error.
func ProblemIn(suite tree.Suite, err error) tree.Problem {
	problem := tree.Position{}.Problemf("the goal of the suite %q has an error %v", suite.Name, err)
	return problem.WithRemedy(tree.ChangeGoal)
}

// BrokenIn lists the suites of a document whose goals have an error.
func BrokenIn(doc *tree.Document, index *tree.Index) (broken []Broken) {
	for _, suite := range doc.Suites {
		if err := Check(index, suite.Settings); err != nil {
			broken = append(broken, Broken{suite.Fingerprint, ProblemIn(suite, err)})
		}
	}
	return broken
}
