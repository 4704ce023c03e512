package workflow

import (
	"context"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/tree"
	"espalier/tree/goal"
	"espalier/tree/script"
)

// Check fails if no suite can be generated from a document, and notes its impossible classes
// and the pairs that it excludes indirectly.
func (j Job) Check(ctx context.Context, doc *tree.Document, terms analysis.Terms) (analysis.Facts, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	s, err := j.compile(ctx, doc)
	if err != nil {
		return analysis.Facts{}, err
	}
	if _, err := script.New(doc, s.Index()); err != nil {
		return analysis.Facts{}, err
	}
	notes, err := analysis.NotesOnExclusions(ctx, doc, s)
	if err != nil {
		return analysis.Facts{}, err
	}
	j.note(notes...)
	if terms.Weights != "" {
		if err := s.Weights().Check(terms.Weights); err != nil {
			return analysis.Facts{}, err
		}
	}
	for _, broken := range goal.BrokenIn(doc, s.Index()) {
		j.note(broken.Problem)
	}
	return j.Count(ctx, doc, terms)
}

// noteImpossible leaves out what only the condition of a suite excludes, as that is meant.
func (j Job) noteImpossible(ctx context.Context, doc *tree.Document, g analysis.Goal) (err error) {
	s := g.Targets.Space
	if g.Restricted != doc {
		s, err = space.Compile(ctx, doc, j.memory())
		if err != nil {
			return err
		}
	}
	notes, err := analysis.NotesOnImpossibleClasses(ctx, s)
	j.note(notes...)
	return err
}

// CheckRules fails if a rule of the document has an error, or no test can satisfy them all.
func (j Job) CheckRules(ctx context.Context, doc *tree.Document) error {
	if len(doc.Rules) == 0 {
		return nil
	}
	_, err := j.compile(ctx, doc)
	return err
}

// Diagnose lists all that is wrong with a model, or worth knowing about it.
func (j Job) Diagnose(ctx context.Context, doc *tree.Document) (analysis.Diagnosis, error) {
	return analysis.Diagnose(ctx, doc, j.memory())
}
