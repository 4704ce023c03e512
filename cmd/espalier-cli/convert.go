package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"espalier/export"
	"espalier/internal/safefile"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/workflow"
)

func (s *invocation) convertCommand() *cobra.Command {
	var budget tree.Settings
	var wanted viewFlags
	command := &cobra.Command{
		Use:   "convert",
		Short: "Write a model as a document, a PICT model or a picture, or a suite in another format",
		Long: `Write a model as a document or a picture, or a suite in another format.
With --max-tests, --max-duration or --coverage, only the next tests are written:
the first of those that have no status in the current round.
--filter, --status and --requirement write only some tests, and --sort writes them in another order.
A budget then applies to those. Their sheet merges back like any other.

--testers divides the tests without a status among several testers, with about the same
time and few changes of set-up for each. {tester} in a file's name stands for the tester.
--max-duration is then the time that each of them has.`,
		Example: `  espalier-cli convert valve.cte -o valve.espalier
  espalier-cli convert checkout.espalier -o checkout.pict
  espalier-cli convert checkout.espalier --suite PPC -o ppc.xlsx
  espalier-cli convert checkout.espalier -o tree.png
  espalier-cli convert checkout.espalier -o report.html --chart progress -o progress.png
  espalier-cli convert checkout.espalier --max-duration 8h -o today.xlsx
  espalier-cli convert checkout.espalier --filter 'Customer = Guest' --sort Goods -o guests.xlsx
  espalier-cli convert checkout.espalier --testers Ann,Bob -o 'round-{tester}.xlsx'`,
		PreRunE: func(_ *cobra.Command, args []string) error {
			if len(s.outputs) == 0 {
				return errors.New("convert needs a file to write; name it with -o")
			}
			isInput := func(path string) bool { return safefile.SameFile(path, args[0]) }
			if budget.HasBudget() && slices.ContainsFunc(s.outputs, isInput) {
				return fmt.Errorf("writing only the first tests to %s would lose its other tests; "+
					"give -o another name", args[0])
			}
			if wanted.filters() && slices.ContainsFunc(s.outputs, isInput) {
				return fmt.Errorf("writing only some tests to %s would lose its other tests; "+
					"give -o another name", args[0])
			}
			if wanted.isDescending && wanted.sort == "" {
				return errors.New("--descending needs a column to sort by; name it with --sort")
			}
			return s.checkTesters(wanted)
		},
	}
	flags := command.Flags()
	s.outputFlag(flags)
	s.suiteFlags(flags)
	s.roundFlag(flags)
	s.termFlags(flags)
	flags.Var(intUpTo(&budget.MaxTests, tree.MaxTests), "max-tests", "write only the next `N` tests")
	flags.Var(parsed(&budget.MaxDuration, tree.ParseTimeBudget), "max-duration",
		"write only the next tests that can be run in this `time`, such as 8h")
	flags.Var(parsed(&budget.Coverage, tree.ParseCoverage), "coverage",
		"write only the next tests that reach this `percent` of weight coverage")
	wanted.add(flags)
	flags.Var(parsed(&s.testers, workflow.ParseTesters), "testers",
		"write a file for each of these `NAMES`, which have commas between them")
	return s.command(command, "FILE", func(ctx context.Context, path string) error {
		return s.convert(ctx, path, budget, wanted)
	})
}

func (s *invocation) convert(ctx context.Context, path string, budget tree.Settings, wanted viewFlags) error {
	doc, err := s.openWithModel(path)
	if err != nil {
		return err
	}
	subject, err := s.subjectToConvert(path, doc, budget, wanted)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(s.formats, s.options.NeedsMeasuring) { // measuring checks the rules too
		if err := s.job().CheckRules(ctx, subject.Document); err != nil {
			return err
		}
	}
	var summaries []string
	if wanted.isGiven() {
		var summary string
		subject, summary, err = s.excerpt(ctx, subject, wanted)
		if err != nil {
			return err
		}
		summaries = append(summaries, summary)
	}
	var each time.Duration
	if len(s.testers) > 0 {
		each, budget.MaxDuration = budget.MaxDuration, 0
	}
	if budget.HasBudget() {
		whole := subject.Record()
		subject.Document, err = s.job().Cut(ctx, subject.Document, subject.Suite, s.terms, budget)
		if err != nil {
			return err
		}
		summaries = append(summaries, describeCut(whole, len(subject.ShownSuite().Tests)))
	}
	if len(s.testers) > 0 {
		return s.exportShares(ctx, subject, each, summaries)
	}
	return s.export(ctx, subject, strings.Join(summaries, "\n"))
}

// subjectToConvert returns the round that the user means, or the tree alone if nothing needs a suite.
func (s *invocation) subjectToConvert(
	path string, doc *tree.Document, budget tree.Settings, wanted viewFlags,
) (export.Subject, error) {
	needsSuite := slices.ContainsFunc(s.formats, func(format export.Format) bool {
		return s.options.NeedsSuite(format) || format.IsPicture() && len(doc.Suites) > 0
	})
	if !needsSuite && s.suite == "" && s.round == "" && !budget.HasBudget() && !wanted.isGiven() {
		return export.Subject{Document: doc, Terms: s.terms}, nil
	}
	suite, err := s.pickSuite(path, doc)
	if err != nil {
		return export.Subject{}, err
	}
	round, err := s.pickRound(path, doc, suite)
	if err != nil {
		return export.Subject{}, err
	}
	if len(s.testers) > 0 && !isCurrent(doc, round) {
		return export.Subject{}, tree.Position{File: path}.Problemf(
			"%q is finished, so it has no tests to hand out; leave out --round", doc.Round(round).Title())
	}
	if budget.HasBudget() && !isCurrent(doc, round) {
		return export.Subject{}, tree.Position{File: path}.Problemf(
			"%q is finished, so it has no next tests; leave out --round or the budget", doc.Round(round).Title())
	}
	return s.subjectOf(doc, round)
}

// describeCut says which part of a suite a budget has left.
func describeCut(whole *runs.Record, written int) string {
	open := 0
	for _, test := range whole.Tests {
		if test.Result.Status == tree.NotRun {
			open++
		}
	}
	if open == len(whole.Tests) {
		return fmt.Sprintf("The first %d of %s", written, wording.Count(open, "test"))
	}
	return fmt.Sprintf("The next %d of %s without a status", written, wording.Count(open, "test"))
}
