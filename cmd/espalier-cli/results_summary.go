package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// listedAtOnce keeps each list short enough to read at once.
const listedAtOnce = 10

// printSummary prints the progress of a round, what is to be settled in it, and the suspects of its failures.
func (r *resultsRun) printSummary(ctx context.Context, in *analysis.Inspection) error {
	s := summary{in, tree.OwnIDsOf(in.Suite), isCurrent(r.doc, r.shown), flagsFor(r.doc, r.shown)}
	suspects, err := s.suspects(ctx)
	if err != nil {
		return err
	}
	advice, err := s.advice(ctx)
	if err != nil {
		return err
	}
	parts := []string{
		s.progress(), verdictText(r.verdict), advice, s.conflicts(), s.outdated(), s.removedFailures(), suspects,
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	r.progress.clear()
	_, err = fmt.Println(strings.Join(parts, "\n\n"))
	return err
}

// summary writes the parts of the text on a round. A part with nothing to say is empty.
type summary struct {
	*analysis.Inspection
	ids       tree.OwnIDs
	isCurrent bool
	// scope has the flags that pick this round, so that the advice works as it is printed.
	scope string
}

func (s summary) progress() string {
	heading := s.Suite.Name + " · " + s.Round.Label()
	if !s.isCurrent {
		return heading + " · finished\n" + s.Progress.Summary()
	}
	return strings.TrimSpace(heading + "\n" + s.Progress.Summary() + "\n" + s.Progress.Outlook())
}

// advice names what has no test, and the best next step.
func (s summary) advice(ctx context.Context) (string, error) {
	unplanned, _, err := s.Omissions(ctx)
	if err != nil || !s.isCurrent {
		return "", err
	}
	var lines []string
	if !unplanned.IsEmpty() {
		lines = append(lines, "There is no test for "+unplanned.String())
	}
	steps, err := s.NextSteps(ctx)
	if len(steps) > 0 {
		lines = append(lines, "Best next step: "+steps[0].String())
	}
	return strings.Join(lines, "\n"), err
}

// list has a line for each of the first tests.
func (s summary) list(heading string, tests []tree.TestID, describe func(tree.TestID) string) string {
	var lines []string
	for _, id := range tests[:min(len(tests), listedAtOnce)] {
		lines = append(lines, wording.OneLine(s.ids.Of(id)+": "+describe(id)))
	}
	return listText(heading, lines, len(tests))
}

func (s summary) conflicts() string {
	tests := s.Conflicts()
	if len(tests) == 0 {
		return ""
	}
	list := s.list("In conflict, as nothing shows which run is later (the worst counts):", tests,
		func(id tree.TestID) string {
			return wording.List(s.Test(id).Conflict, listedAtOnce, func(run *tree.Run) string {
				return runs.Describe(run) + " in run " + string(run.ID)
			})
		})
	return list + fmt.Sprintf("\nTo settle one, use --pick RUN; to settle all, use%s --conflicts worst, "+
		"or the sheets with --conflicts last", s.scope)
}

func (s summary) outdated() string {
	tests := s.Outdated()
	if len(tests) == 0 {
		return ""
	}
	comparer := runs.NewComparer(s.Document, s.Index)
	text := s.list("Outdated (these tests count as not run):", tests, func(id tree.TestID) string {
		return describeOutdated(comparer, s.Test(id))
	})
	if slices.ContainsFunc(tests, func(id tree.TestID) bool { return s.Test(id).CanAccept() }) {
		text += fmt.Sprintf("\nTo let the runs count, use%s --accept-changed; --test ID picks a test", s.scope)
	}
	if _, restorable := s.Restore(tests...); len(restorable) > 0 && s.isCurrent {
		text += fmt.Sprintf("\nTo give the tests the classes that they ran with, use%s --as-run", s.scope)
	}
	return text
}

func describeOutdated(comparer *runs.Comparer, test *runs.Test) string {
	run := test.Outdated[len(test.Outdated)-1]
	text := runs.Describe(run) + ", but " + string(test.Change)
	gone := runs.ClassesLost(run, comparer.Version(test.Test, nil))
	if len(gone) > 0 && test.Change != runs.ExpectedChanged {
		text += "; it ran with " + wording.List(gone, listedAtOnce, wording.OneLine)
	}
	if !test.CanAccept() {
		text += "; it has to be run again"
	}
	return text
}

func (s summary) removedFailures() string {
	return s.list("Failed, and no longer in the suite:", s.RemovedFailures(), func(id tree.TestID) string {
		hasNotFailed := func(run *tree.Run) bool { return run.Status != tree.Failed }
		failed := slices.DeleteFunc(slices.Clone(s.Round.RunsOf(id)), hasNotFailed)
		return wording.List(failed, listedAtOnce, runs.Describe)
	})
}

func (s summary) suspects(ctx context.Context) (string, error) {
	found, err := s.Suspects(ctx)
	if err != nil {
		return "", err
	}
	var lines []string
	if found.Count > 0 {
		lines = append(lines, found.Heading()+":")
	}
	for i, suspect := range found.Suspects[:min(len(found.Suspects), listedAtOnce)] {
		lines = append(lines, fmt.Sprintf("%3d. %s (failed in %s)", i+1, suspect.Text, found.FailedIn(suspect)))
	}
	if len(found.Unexplained) > 0 {
		lines = append(lines, found.Note())
	}
	if !s.isCurrent {
		return strings.Join(lines, "\n"), nil
	}
	followUps, err := s.FollowUps(ctx, found)
	if len(followUps) > 0 {
		count := wording.Count(len(followUps), "test")
		lines = append(lines, fmt.Sprintf("To find the cause,%s --follow-up adds %s", s.scope, count))
	}
	return strings.Join(lines, "\n"), err
}
