package main

import (
	"context"
	"slices"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/workflow/results"
)

type resultsJSON struct {
	Document     string            `json:"document"`
	Suite        string            `json:"suite"`
	Fingerprint  tree.Fingerprint  `json:"fingerprint"`
	Round        string            `json:"round"`
	Tests        []standingJSON    `json:"tests"`
	Removed      []string          `json:"removed_failures"`
	Suspects     []suspectJSON     `json:"suspects"`
	Requirements []requirementJSON `json:"requirements"`
	Criteria     []criterionJSON   `json:"criteria,omitempty"`
	Rounds       []roundJSON       `json:"rounds"`
}

type criterionJSON struct {
	Key    string `json:"key"`
	IsMet  bool   `json:"met"`
	Goal   string `json:"wanted"`
	Figure string `json:"figure"`
	Detail string `json:"detail,omitempty"`
}

type standingJSON struct {
	ID       string       `json:"id"`
	Status   string       `json:"status"`
	Run      tree.RunID   `json:"run,omitempty"`
	Conflict []tree.RunID `json:"conflict,omitempty"`
	Outdated runs.Change  `json:"outdated,omitempty"`
	Invalid  string       `json:"invalid,omitempty"`
}

type suspectJSON struct {
	Classes  string   `json:"classes"`
	FailedIn []string `json:"failed_in"`
}

type requirementJSON struct {
	Tag    string     `json:"tag"`
	Tests  []string   `json:"tests"`
	Counts countsJSON `json:"counts"`
}

type countsJSON struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Blocked int `json:"blocked"`
	Skipped int `json:"skipped"`
	NotRun  int `json:"not_run"`
}

type roundJSON struct {
	ID        string     `json:"id"`
	Name      string     `json:"name"`
	Build     string     `json:"build"`
	Finished  bool       `json:"finished"`
	Counts    countsJSON `json:"counts"`
	Conflicts int        `json:"conflicts"`
	Outdated  int        `json:"outdated"`
	Coverage  sharesJSON `json:"coverage"`
	Runs      []runJSON  `json:"runs"`
}

type runJSON struct {
	ID       tree.RunID        `json:"id"`
	Test     string            `json:"test"`
	Status   string            `json:"status"`
	State    int               `json:"state,omitempty"`
	Tester   string            `json:"tester"`
	Date     string            `json:"date"`
	Defect   string            `json:"defect"`
	Comment  string            `json:"comment"`
	Extra    map[string]string `json:"extra,omitempty"`
	After    []tree.RunID      `json:"after,omitempty"`
	Origin   tree.Origin       `json:"origin,omitempty"`
	Ran      *versionJSON      `json:"ran"`
	Accepted *versionJSON      `json:"accepted_for,omitempty"`
}

type versionJSON struct {
	Classes  map[string]string `json:"classes"`
	Values   map[string]string `json:"values,omitempty"`
	Steps    string            `json:"steps"`
	Expected string            `json:"expected"`
}

func (r *resultsRun) printJSON(ctx context.Context, in *analysis.Inspection) error {
	report, err := in.Report(ctx)
	if err != nil {
		return err
	}
	out := shownRoundJSON(report)
	out.Document = r.doc.Name()
	out.Suite = r.doc.Suite(r.shown.Suite).Name
	for _, c := range r.verdict {
		out.Criteria = append(out.Criteria, criterionJSON{c.Key, c.IsMet, c.Goal, c.Figure, c.Detail})
	}
	for _, round := range r.doc.RoundsOf(r.shown.Suite) {
		measured := in
		if round.RoundID != r.shown {
			measured, err = r.inspectQuietly(ctx, round.RoundID)
			if err != nil {
				return err
			}
		}
		out.Rounds = append(out.Rounds, newRoundJSON(measured, !isCurrent(r.doc, round.RoundID)))
	}
	r.progress.clear()
	return printAsJSON(out)
}

// inspectQuietly measures a round that is not shown, so its notes would only confuse.
func (r *resultsRun) inspectQuietly(ctx context.Context, round tree.RoundID) (*analysis.Inspection, error) {
	view, err := results.AsOf(r.doc, round)
	if err != nil {
		return nil, err
	}
	job := r.job()
	job.Note = nil
	return job.Inspect(ctx, view, view.Suite(round.Suite), r.terms)
}

func shownRoundJSON(report *analysis.Report) resultsJSON {
	ids := tree.OwnIDsOf(report.Suite)
	out := resultsJSON{
		Fingerprint:  report.Round.Suite,
		Round:        report.Round.Number.String(),
		Tests:        []standingJSON{},
		Removed:      ids.OfAll(report.Removed),
		Suspects:     []suspectJSON{},
		Requirements: []requirementJSON{},
	}
	for _, test := range report.Tests {
		standing := standingJSON{
			ID:       ids.Of(test.ID),
			Status:   test.Result.Status.Title(),
			Conflict: runs.IDsOf(test.Conflict),
			Outdated: test.Change,
			Invalid:  report.Violations[test.ID],
		}
		if test.Shown != nil {
			standing.Run = test.Shown.ID
		}
		out.Tests = append(out.Tests, standing)
	}
	for _, suspect := range report.Suspects {
		out.Suspects = append(out.Suspects, suspectJSON{suspect.Text, ids.OfAll(suspect.Failed)})
	}
	for _, tagged := range report.Requirements {
		requirement := requirementJSON{tagged.Tag, ids.OfAll(tagged.Tests), newCountsJSON(tagged.Counts)}
		out.Requirements = append(out.Requirements, requirement)
	}
	return out
}

func newCountsJSON(c analysis.Counts) countsJSON {
	return countsJSON{c[tree.Passed], c[tree.Failed], c[tree.Blocked], c[tree.Skipped], c[tree.NotRun]}
}

func newRoundJSON(in *analysis.Inspection, isFinished bool) roundJSON {
	progress := in.Progress
	out := roundJSON{
		ID:        in.Round.Number.String(),
		Name:      in.Round.Title(),
		Build:     in.Round.Build,
		Finished:  isFinished,
		Counts:    newCountsJSON(progress.Counts),
		Conflicts: progress.Conflicts,
		Outdated:  progress.Outdated,
		Coverage:  sharesJSON{progress.Planned, progress.Executed, progress.Passed},
		Runs:      []runJSON{},
	}
	ids := tree.OwnIDsOf(in.Suite)
	for _, run := range in.Round.Runs {
		out.Runs = append(out.Runs, newRunJSON(run, ids.Of(run.Test)))
	}
	return out
}

func newRunJSON(run *tree.Run, test string) runJSON {
	out := runJSON{
		ID:       run.ID,
		Test:     test,
		Status:   run.Status.Title(),
		State:    run.FailedState,
		Tester:   run.Tester,
		Date:     run.Date,
		Defect:   run.Defect,
		Comment:  run.Comment,
		Extra:    map[string]string{},
		After:    run.After,
		Origin:   run.Origin,
		Ran:      newVersionJSON(run.Version, run.Unseen),
		Accepted: newVersionJSON(run.Accepted, run.Unseen),
	}
	for _, cell := range run.Extra {
		out.Extra[cell.Header] = cell.Text
	}
	return out
}

// newVersionJSON leaves out the classifications that the tester did not see.
func newVersionJSON(version *tree.Version, unseen []string) *versionJSON {
	if version == nil {
		return nil
	}
	out := &versionJSON{map[string]string{}, map[string]string{}, version.Steps, version.Expected}
	for i, key := range version.Classifications {
		if version.Classes[i] == "" || slices.Contains(unseen, key) {
			continue
		}
		out.Classes[key] = version.Classes[i]
		if version.Values != nil && version.Values[i] != "" {
			out.Values[key] = version.Values[i]
		}
	}
	return out
}
