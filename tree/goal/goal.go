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
func Restrict(doc *tree.Document, index *tree.Index, where string) (*tree.Document, error) {
	if where == "" {
		return doc, nil
	}
	parsed, err := ParseWhere(where, index)
	if err != nil {
		return nil, described("condition", where, err)
	}
	restricted := *doc
	condition := tree.Rule{Name: "of this suite", Text: where, Enabled: true, Expr: parsed.Expr}
	restricted.Rules = append(slices.Clip(doc.Rules), condition)
	return &restricted, nil
}

// Check returns the first [*Error] in the goal of a suite.
func Check(index *tree.Index, settings tree.Settings) error {
	if settings.Cover != "" {
		if _, err := Of(index, settings.Cover, 0); err != nil {
			return err
		}
	}
	_, err := Restrict(&tree.Document{}, index, settings.Where)
	return err
}
