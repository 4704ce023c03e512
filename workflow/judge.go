package workflow

import (
	"context"
	"errors"

	"espalier/analysis"
	"espalier/engine/space"
	"espalier/tree"
)

// Judgement is the judgement of a suite, with the better suites that it is compared with.
type Judgement struct {
	*analysis.Judgement
	// Reordered has the same tests in a better order, and Regenerated a new suite for the tree.
	// They are nil if the suite is too large for that.
	Reordered, Regenerated *Result
}

// Judge measures a suite, and compares it with a reordered and with a new one.
// What terms leaves open comes from the suite's settings.
func (j Job) Judge(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, terms analysis.Terms,
) (*Judgement, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	j = j.WithoutNotesOnTests()
	in, err := j.Inspect(ctx, doc, doc.Suite(id), terms)
	if err != nil {
		return nil, err
	}
	j.stage("Measuring at each strength")
	alone, err := in.Judge(ctx)
	if err != nil {
		return nil, err
	}
	judgement := &Judgement{Judgement: alone}
	err = j.quiet().compareWithReordered(ctx, doc, id, judgement)
	if err == nil {
		err = j.quiet().compareWithNew(ctx, doc, judgement)
	}
	if errors.As(err, new(*space.MemoryError)) {
		judgement.Notes = append(judgement.Notes, "Some of the comparison is left out: "+err.Error()+".")
	} else if err != nil {
		return nil, err
	}
	return judgement, nil
}

func (j Job) compareWithReordered(
	ctx context.Context, doc *tree.Document, id tree.Fingerprint, judgement *Judgement,
) error {
	if !judgement.IsQuickToReorder() {
		judgement.Notes = append(judgement.Notes, "Reordering and the search for redundant tests are left out, "+
			"as they would take long for a suite of this size. Run them separately.")
		return nil
	}
	needed, err := judgement.Needed(ctx, j.stage("Finding redundant tests"))
	if err != nil {
		return err
	}
	judgement.FlagRedundant(needed)
	reordered, err := j.reorder(ctx, doc, id, judgement.CheckedSuite, tree.OrderPPS, DefaultSeed)
	if err != nil {
		return err
	}
	judgement.Reordered = &reordered
	judgement.Better = append(judgement.Better, analysis.Series{Name: "Reordered", Coverage: reordered.Coverage})
	return nil
}

func (j Job) compareWithNew(ctx context.Context, doc *tree.Document, judgement *Judgement) error {
	if !judgement.IsQuickToRegenerate() {
		judgement.Notes = append(judgement.Notes,
			"The comparison with a new suite is left out, as generating one would take long for a tree of this size.")
		return nil
	}
	settings := tree.Settings{Effort: tree.Quick, Seed: DefaultSeed}
	regenerated, err := j.Generate(ctx, doc, requestOn(judgement.Terms, settings))
	if err != nil {
		return err
	}
	judgement.Regenerated = &regenerated
	judgement.Better = append(judgement.Better, analysis.Series{Name: "Regenerated", Coverage: regenerated.Coverage})
	return nil
}
