package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"espalier/analysis"
	"espalier/format"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
	"espalier/workflow/results"
)

// resultsRun is one run of the results command. Each step changes doc, which is saved only after the last.
type resultsRun struct {
	*invocation
	resultsFlags
	hasRenames bool

	file tree.Position
	doc  *tree.Document
	// shown is the round that the command is about. It is empty while the document has no suite.
	shown tree.RoundID
	// merged is empty without sheets.
	merged  results.Merged
	verdict analysis.Verdict
}

func (r *resultsRun) run(ctx context.Context, path string) error {
	for _, returned := range r.sheets {
		if err := format.Table.CheckOverwrite(returned, r.outputs...); err != nil {
			return err
		}
	}
	r.renames.areAllowed = r.hasRenames
	opened, err := r.openInPlace(path)
	if err != nil {
		return err
	}
	r.file = tree.Position{File: path}
	r.doc = opened
	err = r.change(ctx)
	if err == nil {
		err = r.printAndSave(ctx, r.doc != opened || r.hasRenames)
	}
	if err == nil {
		return cmp.Or(r.leftOutError(""), r.gate()) // what was left out may be a failure
	}
	if r.doc != opened && ctx.Err() == nil { // the messages so far have told of changes
		r.say("No file was changed, because of this:")
	}
	return err
}

func (r *resultsRun) printAndSave(ctx context.Context, isChanged bool) error {
	subject, err := r.subjectOf(r.doc, r.shown)
	if err != nil {
		return err
	}
	if err := r.checkHasCriteria(subject.Document); err != nil {
		return err
	}
	in, err := r.job().Inspect(ctx, subject.Document, subject.ShownSuite(), r.terms)
	if err != nil {
		return err
	}
	subject.Violations = in.Violations
	r.verdict = in.Verdict()
	if err := r.print(ctx, in); err != nil {
		return err
	}
	return r.saveInPlace(ctx, r.file.File, isChanged, subject)
}

// change does to the document all that the sheets and the flags ask for.
func (r *resultsRun) change(ctx context.Context) error {
	if err := r.chooseRound(ctx); err != nil {
		return err
	}
	if err := r.merge(ctx); err != nil {
		return err
	}
	if err := r.nameRound(); err != nil {
		return err
	}
	if err := r.settle(); err != nil {
		return err
	}
	if err := r.noteOtherRounds(); err != nil {
		return err
	}
	return r.planNextTests(ctx)
}

func (r *resultsRun) apply(change edit.Edit, suite tree.Fingerprint) error {
	state := edit.State{Doc: r.doc, Index: tree.NewIndex(r.doc.Root)}
	state.Suite = suite
	state, err := change.Apply(state)
	if err != nil {
		return r.file.Problemf("%v", err)
	}
	r.doc = state.Doc
	return nil
}

// followsSheets reports whether the user has left it to the sheets which round the command is about.
func (r *resultsRun) followsSheets() bool {
	return len(r.sheets) > 0 && r.suite == "" && r.round == "" && !r.startsRound
}

func (r *resultsRun) chooseRound(ctx context.Context) error {
	if r.followsSheets() {
		r.shown = r.doc.CurrentRound(r.doc.LastSuite().Fingerprint).RoundID
		return nil
	}
	suite, err := r.pickSuite(r.file.File, r.doc)
	if err != nil {
		return err
	}
	if !r.startsRound {
		r.shown, err = r.pickRound(r.file.File, r.doc, suite)
		return err
	}
	started, err := r.job().StartRound(ctx, r.doc, suite, r.round, "")
	if err != nil {
		return err
	}
	r.doc = started
	r.shown = r.doc.CurrentRound(suite).RoundID
	return nil
}

func (r *resultsRun) merge(ctx context.Context) error {
	if len(r.sheets) == 0 {
		return nil
	}
	target := results.Target{Round: r.shown, IsFixed: !r.followsSheets()}
	merged, err := r.job().Merge(ctx, r.doc, target, r.encoding, r.sheets...)
	if err != nil {
		return err
	}
	r.merged = *merged
	r.doc = merged.Document
	r.sayFirst(merged.LeftOut, func(problem tree.Problem) { r.say(withAdvice(problem)) })
	if len(merged.LeftOut) > 0 && r.startsRound {
		return r.leftOutError(", so no round was started")
	}
	r.sayFirst(merged.Notes, r.note)
	for _, line := range merged.Summary() {
		r.say(line)
	}
	if r.round == "" && !r.startsRound { // a sheet may have brought a later round along
		r.shown = r.doc.CurrentRound(r.shown.Suite).RoundID
	}
	if r.followsSheets() && r.doc.HasSuite(merged.Last.Suite) {
		r.shown = merged.Last
	}
	if !r.doc.HasSuite(r.shown.Suite) {
		return r.file.Problemf("this is a model without tests, and the sheets brought none along")
	}
	return nil
}

// sayFirst tells about one screen of problems, and counts the others.
func (r *resultsRun) sayFirst(problems []tree.Problem, say func(tree.Problem)) {
	for _, problem := range problems[:min(len(problems), printedInFull)] {
		say(problem)
	}
	if more := len(problems) - printedInFull; more > 0 {
		r.say("and " + wording.Number(more) + " more")
	}
}

// leftOutError is nil if everything was merged.
func (r *resultsRun) leftOutError(consequence string) error {
	if len(r.merged.LeftOut) == 0 {
		return nil
	}
	return r.file.Problemf("%s listed above could not be merged%s",
		wording.Count(len(r.merged.LeftOut), "item"), consequence)
}

func (r *resultsRun) nameRound() error {
	old := r.doc.Round(r.shown)
	name, build := old.Name, old.Build
	if r.newName != nil {
		name = *r.newName
	}
	if r.build != nil {
		build = *r.build
	}
	if name == old.Name && build == old.Build {
		return nil
	}
	return r.apply(edit.NameRound(r.shown, name, build), r.shown.Suite)
}

// noteOtherRounds tells what is left to settle in the rounds that the sheets went to, and that are not shown.
func (r *resultsRun) noteOtherRounds() error {
	for _, merged := range r.merged.Rounds {
		if merged.RoundID == r.shown || !r.doc.HasSuite(merged.Suite) {
			continue
		}
		record, err := recordOf(r.doc, merged.RoundID)
		if err != nil {
			return err
		}
		if open := len(record.Conflicts()) + len(record.Outdated()); open > 0 {
			r.note(tree.Position{}.Problemf("%q (%s) has %s in conflict or outdated; see 'espalier-cli results %s%s'",
				record.Suite.Name, record.Round.Label(), wording.Count(open, "test"),
				r.file.File, flagsFor(r.doc, merged.RoundID)))
		}
	}
	return nil
}

// checkUnfinished refuses a flag that changes the tests of a round, if that round is finished.
func (r *resultsRun) checkUnfinished(round tree.RoundID, flag string) error {
	if isCurrent(r.doc, round) {
		return nil
	}
	finished := fmt.Sprintf("%q of %q", r.doc.Round(round).Title(), r.doc.Suite(round.Suite).Name)
	return r.file.Problemf("%s would change the tests of %s, which is finished; the current round is %q",
		flag, finished, r.doc.CurrentRound(round.Suite).Title())
}

// planNextTests adds follow-up tests, replans and reorders the suite, if the flags ask for that.
func (r *resultsRun) planNextTests(ctx context.Context) error {
	if r.followUp {
		if err := r.addFollowUps(ctx); err != nil {
			return err
		}
	}
	if r.replan {
		if err := r.replanRest(ctx); err != nil {
			return err
		}
	}
	if !r.reorder {
		return nil
	}
	if err := r.checkUnfinished(r.shown, "--reorder"); err != nil {
		return err
	}
	result, err := r.job().ReorderRemaining(ctx, r.doc, r.shown.Suite, r.terms)
	r.doc = result.Document
	return err
}

func (r *resultsRun) replanRest(ctx context.Context) error {
	if err := r.checkUnfinished(r.shown, "--replan"); err != nil {
		return err
	}
	replan, err := r.job().Replan(ctx, r.doc, r.shown.Suite, r.terms, r.rest)
	if err != nil {
		return err
	}
	r.doc = replan.Document
	r.say(replan.Tally())
	if len(replan.Removed) > 0 {
		r.say("Removed: " + analysis.ListIDs(replan.Removed))
	}
	if len(replan.Added) > 0 {
		r.say("New: " + analysis.ListIDs(replan.Added))
	}
	return nil
}

func (r *resultsRun) addFollowUps(ctx context.Context) error {
	if err := r.checkUnfinished(r.shown, "--follow-up"); err != nil {
		return err
	}
	result, added, err := r.job().AddFollowUps(ctx, r.doc, r.shown.Suite, r.terms)
	if errors.Is(err, workflow.ErrNoFollowUps) {
		r.note(tree.Problem{Message: err.Error()})
		return nil
	} else if err != nil {
		return err
	}
	r.doc = result.Document
	r.say(wording.Count(len(added), "follow-up test") + " added: " + analysis.ListIDs(tree.IDsOf(added)))
	return nil
}

func (r *resultsRun) print(ctx context.Context, in *analysis.Inspection) error {
	switch {
	case r.asJSON:
		return r.printJSON(ctx, in)
	case r.history != "":
		return r.printHistory(in.Record)
	default:
		return r.printSummary(ctx, in)
	}
}
