package analysis

import (
	"context"
	"fmt"

	"espalier/internal/abandon"
	"espalier/internal/wording"
	"espalier/tree"
)

// Facts describes a model in which nothing is wrong.
type Facts struct {
	Classifications, Classes, Rules int
	// Empty is the coverage of a suite without tests, which tells what there is to cover.
	Empty Coverage
	// LowerBound is [Goal.FewestTests].
	LowerBound int
}

func (f Facts) String() string {
	size := fmt.Sprintf("%s · %s · %s", wording.Count(f.Classifications, "classification"),
		wording.Count(f.Classes, "class"), wording.Count(f.Rules, "rule"))
	text := fmt.Sprintf("%s · %s to cover", size, wording.Count(f.Empty.Total.Count, f.Empty.Noun()))
	if f.LowerBound > 0 {
		text += ", in at least " + wording.Count(f.LowerBound, "test")
	}
	return text
}

// FactsOf counts what a document has, and what there is to cover.
func FactsOf(ctx context.Context, doc *tree.Document, g Goal) (Facts, error) {
	targets := g.Targets
	rules, err := doc.EnabledRules()
	if err != nil {
		return Facts{}, err
	}
	classifications := targets.Space.Index().Classifications()
	facts := Facts{Classifications: len(classifications), Rules: len(rules) + len(doc.SequenceRules())}
	for _, classification := range classifications {
		facts.Classes += len(classification.Children)
	}
	facts.LowerBound, err = LowerBound(ctx, g)
	if err != nil {
		return Facts{}, err
	}
	facts.Empty, err = g.Measure(ctx, nil)
	return facts, err
}

// LowerBound is [Goal.FewestTests]. It can be stopped, as it takes seconds with thousands of bad-input classes.
func LowerBound(ctx context.Context, g Goal) (int, error) {
	return abandon.OnCancel(ctx, func() (int, error) { return g.FewestTests(), nil })
}
