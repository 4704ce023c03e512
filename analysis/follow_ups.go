package analysis

import (
	"context"
	"slices"

	"espalier/engine/verify"
	"espalier/generator"
	"espalier/prioritizer"
	"espalier/tree"
	"espalier/tree/runs"
)

const (
	// mostFollowUps keeps the extra work small; a further round can narrow the suspects down more.
	mostFollowUps = 8
	// followUpSeed is fixed, so that the same results always give the same follow-ups.
	followUpSeed = 1
)

// FollowUps returns a few new tests whose results tell the suspects apart. They have no IDs yet.
// A suite of sequences gets none, as a single state may be out of reach.
func (in *Inspection) FollowUps(ctx context.Context, found SuspectList) ([]tree.Test, error) {
	if len(found.leaves) == 0 || in.Sequences != nil {
		return nil, nil
	}
	s := in.Targets.Space
	var failed []tree.Test
	for _, e := range in.evidence() {
		if len(e.suspect) > 0 {
			failed = append(failed, prioritizer.Apply(e.suspect, in.Tests[e.place].Lines())...)
		}
	}
	starts, err := generator.Finish(ctx, in.Targets, failed, nil, followUpSeed)
	if err != nil {
		return nil, err
	}
	rows, err := generator.SeparateSuspects(ctx, s, found.leaves, starts, mostFollowUps)
	if err != nil {
		return nil, err
	}
	var tests []tree.Test
	for _, row := range rows {
		if test := s.TestOf(row); !in.wasRunOrOffered(test) {
			test.Name = "Follow-up"
			test.IsFollowUp = true
			takeNames(s.Index(), &test, failed)
			tests = append(tests, test)
		}
	}
	_, err = verify.NewChecker(in.Restricted, s.Index()).Suite(ctx, tests, verify.Goal{})
	return tests, err
}

// takeNames lets a follow-up call its classes as a failed test does, since the fault may depend on the name.
func takeNames(index *tree.Index, followUp *tree.Test, failed []tree.Test) {
	for _, id := range followUp.Classes {
		if at := slices.IndexFunc(failed, func(test tree.Test) bool { return test.Has(id) }); at >= 0 {
			followUp.Call(index.Node(id), index.NameIn(failed[at], index.Node(id)))
		}
	}
}

func (in *Inspection) wasRunOrOffered(test tree.Test) bool {
	return slices.ContainsFunc(in.Tests, func(old runs.Test) bool {
		return (old.Result.Status.IsExecuted() || old.IsFollowUp) && slices.Equal(old.Classes, test.Classes)
	})
}
