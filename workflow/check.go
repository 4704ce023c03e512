package workflow

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/script"
)

// Facts describes a model in which nothing is wrong.
type Facts struct {
	Classifications, Classes, Rules int
	// Empty is the coverage of a suite without tests, which tells what there is to cover.
	Empty analysis.Coverage
	// LowerBound is a number of tests that no complete suite can do without.
	LowerBound int
}

func (f Facts) String() string {
	size := fmt.Sprintf("%s · %s · %s", wording.Count(f.Classifications, "classification"),
		wording.Count(f.Classes, "class"), wording.Count(f.Rules, "rule"))
	return fmt.Sprintf("%s · %s to cover, in at least %s", size,
		wording.Count(f.Empty.Total.Count, f.Empty.Noun()), wording.Count(f.LowerBound, "test"))
}

// Check fails if no suite can be generated from a document, and notes its impossible classes
// and the pairs that it excludes indirectly.
func (j Job) Check(ctx context.Context, doc *tree.Document, terms Terms) (Facts, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	s, err := j.compile(ctx, doc)
	if err != nil {
		return Facts{}, err
	}
	if _, err := script.New(doc, s.Index()); err != nil {
		return Facts{}, err
	}
	if err := j.noteImpossible(ctx, s); err != nil {
		return Facts{}, err
	}
	if err := j.noteIndirect(ctx, doc, s); err != nil {
		return Facts{}, err
	}
	rules, _ := doc.EnabledRules() // compile has reported any fault
	facts := Facts{Classifications: len(s.Index().Classifications()), Rules: len(rules)}
	for _, classification := range s.Index().Classifications() {
		facts.Classes += len(classification.Children)
	}
	if terms.Weights != "" {
		if err := s.Weights().Check(terms.Weights); err != nil {
			return Facts{}, err
		}
	}
	targets, err := j.targets(ctx, s, Terms{terms.Strength, tree.Unweighted})
	if err != nil {
		return Facts{}, err
	}
	facts.LowerBound, err = lowerBound(ctx, targets)
	if err != nil {
		return Facts{}, err
	}
	facts.Empty, err = j.coverage(ctx, targets, nil)
	return facts, err
}

// noteImpossible tells which leaves no test can cover, and why.
func (j Job) noteImpossible(ctx context.Context, s *space.Space) error {
	impossible := s.NewOracle(ctx).ImpossibleLeaves()
	if len(impossible) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	explainer, err := s.NewExplainer(ctx)
	if err != nil {
		return err
	}
	for _, leaf := range impossible[:min(len(impossible), namedInNotes)] {
		rules, err := explainer.RulesAgainst(leaf)
		if err != nil {
			return err
		}
		cause := "every test with it needs a bad input, which masks it"
		if len(rules) > 0 {
			cause = "of " + theseRules(rules)
		}
		class := s.Index().Node(s.Class(leaf))
		j.notef(class.Position, "no test can cover %s, because %s", s.Index().Describe(class.ID), cause)
	}
	if more := len(impossible) - namedInNotes; more > 0 {
		j.notef(tree.Position{}, "and %s that no test can cover", wording.Count(more, "more class"))
	}
	return nil
}

// noteIndirect tells which pairs are excluded although no single rule forbids them.
func (j Job) noteIndirect(ctx context.Context, doc *tree.Document, s *space.Space) error {
	d := newDiagnosis(doc)
	if err := d.findExcluded(ctx, s, doc); err != nil {
		return err
	}
	pairs := 0
	for _, finding := range d.Findings {
		if finding.Kind != IndirectExclusion {
			continue
		}
		var rules []tree.Rule
		for _, at := range finding.Rules {
			rules = append(rules, doc.Rules[at])
		}
		place := s.Index().Node(finding.Nodes[0]).Position
		cause := ""
		pairs++
		if len(rules) > 0 {
			place = rules[0].Position
			cause = ", through " + theseRules(rules)
		}
		j.notef(place, "%s is excluded indirectly%s", finding.Text, cause)
	}
	if pairs == explainedOfAKind && d.Truncated {
		j.notef(tree.Position{}, "more pairs may be excluded indirectly; only the first %d are listed", pairs)
	}
	return nil
}

func theseRules(rules []tree.Rule) string {
	return english.PluralWord(len(rules), "this rule", "these rules") + ":" + space.ListRules(rules)
}

// CheckRules fails if a rule of the document is faulty, or no test can satisfy them all.
func (j Job) CheckRules(ctx context.Context, doc *tree.Document) error {
	if len(doc.Rules) == 0 {
		return nil
	}
	_, err := j.compile(ctx, doc)
	return err
}
