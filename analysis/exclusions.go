package analysis

import (
	"context"

	"github.com/dustin/go-humanize/english"

	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
)

// NotesOnImpossibleClasses tells which leaves no test can cover, and why.
func NotesOnImpossibleClasses(ctx context.Context, s *space.Space) ([]tree.Problem, error) {
	impossible := s.NewOracle(ctx).ImpossibleLeaves()
	if len(impossible) == 0 || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	explainer, err := s.NewExplainer(ctx)
	if err != nil {
		return nil, err
	}
	var notes []tree.Problem
	for _, leaf := range impossible[:min(len(impossible), MostNotesOfAKind)] {
		rules, err := explainer.RulesAgainst(leaf)
		if err != nil {
			return nil, err
		}
		cause := "every test with it needs a bad input, which masks it"
		if len(rules) > 0 {
			cause = "of " + theseRules(rules)
		}
		class := s.Index().Node(s.Class(leaf))
		note := class.Position.Problemf("no test can cover %s, because %s", s.Index().Describe(class.ID), cause)
		notes = append(notes, note)
	}
	if more := len(impossible) - len(notes); more > 0 {
		others := wording.Count(more, "more class")
		notes = append(notes, tree.Position{}.Problemf("and %s that no test can cover", others))
	}
	return notes, nil
}

// NotesOnIndirectExclusions tells which pairs are excluded although no single rule forbids them.
func NotesOnIndirectExclusions(ctx context.Context, doc *tree.Document, s *space.Space) ([]tree.Problem, error) {
	d := newDiagnoser(doc)
	if err := d.findExcluded(ctx, s, doc); err != nil {
		return nil, err
	}
	var notes []tree.Problem
	for i, finding := range d.Findings {
		if finding.Kind != IndirectExclusion {
			continue
		}
		rules := d.causes[i]
		place, cause := s.Index().Node(finding.Nodes[0]).Position, ""
		if len(rules) > 0 {
			place = rules[0].Position
			cause = ", through " + theseRules(rules)
		}
		notes = append(notes, place.Problemf("%s is excluded indirectly%s", finding.Text, cause))
	}
	if len(notes) == mostExplained && d.Truncated {
		const text = "more pairs may be excluded indirectly; only the first %d are listed"
		notes = append(notes, tree.Position{}.Problemf(text, mostExplained))
	}
	return notes, nil
}

func theseRules(rules []tree.Rule) string {
	return english.PluralWord(len(rules), "this rule", "these rules") + ":" + space.ListRules(rules)
}
