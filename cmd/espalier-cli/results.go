package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"espalier/analysis"
	"espalier/export"
	"espalier/format"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
	"espalier/workflow/results"
)

// resultsRun is the flags and arguments of the results command.
type resultsRun struct {
	*invocation
	sheets                                         []string
	conflicts                                      results.Policy
	acceptChanged, asRun, followUp, reorder, clear bool
}

func (s *invocation) resultsCommand() *cobra.Command {
	r := &resultsRun{invocation: s}
	command := s.command(&cobra.Command{
		Use:   "results",
		Short: "Merge returned workbooks or CSV files into a document, and show the progress",
		Long: `Merge returned workbooks or CSV files into a document, by the columns ID and Status
(and Tester, Date, Defect and Comment). Then show the progress and the suspects.
Without sheets, nothing is merged.

An empty cell never erases a result. Conflicts, unknown IDs, tests whose classes
were changed, and sheets of another suite are listed and left out. In that case,
everything else is merged and saved, and the exit status is 1.`,
		Example: `  espalier-cli results checkout.espalier ann.xlsx bob.xlsx
  espalier-cli results checkout.espalier retest.csv --conflicts last
  espalier-cli results checkout.espalier --follow-up --reorder -o next.xlsx`,
	}, "DOCUMENT [SHEET]...", r.run)
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("results takes a document, and then any sheets to merge into it")
		}
		r.sheets = args[1:]
		return nil
	}
	flags := command.Flags()
	flags.StringVar(&s.suite, "suite", "",
		"`name` of the suite (default: the one that the sheets were exported from, or the last)")
	flags.Var(choice(&r.conflicts, "policy", results.Policies[results.Conflict]), "conflicts",
		"in a conflict, take the status of the last sheet, or the worst status")
	flags.BoolVar(&r.acceptChanged, "accept-changed", false,
		"accept results even if the sheet shows other classes, as after a rename")
	flags.BoolVar(&r.asRun, "as-run", false, "accept such results, and give their tests the classes in the sheet")
	command.MarkFlagsMutuallyExclusive("accept-changed", "as-run")
	flags.BoolVar(&r.followUp, "follow-up", false, "add tests that check each suspect separately")
	flags.BoolVar(&r.reorder, "reorder", false, "order the remaining tests by what is still uncovered")
	flags.BoolVar(&r.clear, "clear", false, "first clear all results, for another round")
	s.dryRunFlag(flags)
	s.termFlags(flags)
	s.outputFlag(flags)
	return command
}

func (r *resultsRun) run(ctx context.Context, path string) error {
	for _, returned := range r.sheets {
		if err := format.Table.CheckOverwrite(returned, r.outputs...); err != nil {
			return err
		}
	}
	opened, err := r.openInPlace(path)
	if err != nil {
		return err
	}
	doc := opened
	at := len(opened.Suites) - 1
	var notMerged error
	if r.suite != "" || len(r.sheets) == 0 || r.clear || at < 0 {
		at, err = r.pickSuite(path, doc)
		if err != nil {
			return err
		}
	}
	if r.clear {
		state := edit.State{Doc: doc, Selection: edit.Selection{Suite: at}}
		cleared, _ := edit.ClearResults().Apply(state) // it cannot fail
		doc = cleared.Doc
	}
	if len(r.sheets) > 0 {
		merge, err := r.job().ReadResults(ctx, doc, at, r.suite != "" || r.clear, r.encoding, r.sheets...)
		if err != nil {
			return err
		}
		doc = r.apply(merge)
		at = merge.Suite
		notMerged = notMergedError(path, merge)
	}
	doc, err = r.planNextRound(ctx, doc, at)
	if err != nil {
		return err
	}
	if err := r.printProgress(ctx, doc, at); err != nil {
		return err
	}
	subject := export.Subject{Document: doc, Suite: at, Terms: r.terms}
	if err := r.saveInPlace(ctx, path, doc != opened, subject); err != nil {
		return err
	}
	return notMerged
}

// notMergedError counts the items that were not merged, and names the flags that would merge them.
func notMergedError(path string, merge *results.Merge) error {
	if merge.Unsettled() == 0 {
		return nil
	}
	has := func(kind results.Kind) bool {
		return slices.ContainsFunc(merge.Doubts, func(doubt results.Doubt) bool {
			return doubt.Kind == kind && doubt.Chosen == nil
		})
	}
	message := wording.Count(merge.Unsettled(), "item") + " listed above could not be merged"
	if has(results.Conflict) {
		message += "; --conflicts last or worst resolves conflicts"
	}
	if has(results.Changed) {
		message += "; --accept-changed keeps the test's classes, and --as-run takes the classes in the sheet"
	}
	return tree.Position{File: path}.Problemf("%s", message)
}

func (r *resultsRun) apply(merge *results.Merge) *tree.Document {
	for _, note := range merge.Notes {
		r.note(note)
	}
	for i := range merge.Doubts {
		doubt := &merge.Doubts[i]
		line := doubt.Position.Problemf("%s: %s", strings.ToLower(string(doubt.Kind)), doubt.Message).Error()
		doubt.Chosen = r.optionFor(doubt)
		if doubt.Chosen != nil {
			line += "; taken as " + doubt.Chosen.Status.Title()
		}
		r.say(line)
	}
	outcome := merge.Apply()
	r.say(workflow.DescribeMerge(outcome))
	for _, name := range outcome.Heirs() {
		message := fmt.Sprintf("the suite %[1]q has kept these tests; --suite %[1]q merges the results there too", name)
		r.note(tree.Problem{Message: message})
	}
	return outcome.Document
}

func (r *resultsRun) optionFor(doubt *results.Doubt) *results.Option {
	switch {
	case doubt.Kind == results.Conflict:
		return doubt.Pick(r.conflicts)
	case r.asRun:
		return doubt.Pick(results.AsRun)
	case r.acceptChanged:
		return doubt.Pick(results.AsItIs)
	default:
		return nil
	}
}

// planNextRound adds follow-up tests and reorders the suite, if the flags ask for that.
func (r *resultsRun) planNextRound(ctx context.Context, doc *tree.Document, at int) (*tree.Document, error) {
	if r.followUp {
		result, added, err := r.job().AddFollowUps(ctx, doc, at, r.terms)
		switch {
		case errors.Is(err, workflow.ErrNoFollowUps):
			r.note(tree.Problem{Message: err.Error()})
		case err != nil:
			return nil, err
		default:
			doc = result.Document
			r.say(wording.Count(len(added), "follow-up test") + " added: " + analysis.ListIDs(tree.IDsOf(added)))
		}
	}
	if !r.reorder {
		return doc, nil
	}
	result, err := r.job().ReorderRemaining(ctx, doc, at, r.terms)
	return result.Document, err
}
