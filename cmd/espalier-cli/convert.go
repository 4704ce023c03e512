package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"espalier/export"
	"espalier/internal/safefile"
	"espalier/internal/wording"
	"espalier/tree"
)

func (s *invocation) convertCommand() *cobra.Command {
	var budget tree.Settings
	command := &cobra.Command{
		Use:   "convert",
		Short: "Write a model as a document, a PICT model or a picture, or a suite in another format",
		Long: `Write a model as a document or a picture, or a suite in another format.
With --max-tests, --max-duration or --coverage, only the first tests of the suite are written.`,
		Example: `  espalier-cli convert valve.cte -o valve.espalier
  espalier-cli convert checkout.espalier -o checkout.pict
  espalier-cli convert checkout.espalier --suite PPC -o ppc.xlsx
  espalier-cli convert checkout.espalier -o tree.png
  espalier-cli convert checkout.espalier -o report.html --chart progress -o progress.png
  espalier-cli convert checkout.espalier --max-duration 8h -o today.xlsx`,
		PreRunE: func(_ *cobra.Command, args []string) error {
			if len(s.outputs) == 0 {
				return errors.New("convert needs a file to write; name it with -o")
			}
			isInput := func(path string) bool { return safefile.SameFile(path, args[0]) }
			if budget.HasBudget() && slices.ContainsFunc(s.outputs, isInput) {
				return fmt.Errorf("writing only the first tests to %s would lose its other tests; "+
					"give -o another name", args[0])
			}
			return nil
		},
	}
	flags := command.Flags()
	s.outputFlag(flags)
	s.suiteFlags(flags)
	s.termFlags(flags)
	flags.Var(intUpTo(&budget.MaxTests, tree.MaxTests), "max-tests", "write only the first `N` tests")
	flags.Var(parsed(&budget.MaxDuration, tree.ParseTimeBudget), "max-duration",
		"write only the first tests that can be run in this `time`, such as 8h")
	flags.Var(parsed(&budget.Coverage, tree.ParseCoverage), "coverage",
		"write only the first tests that reach this `percent` of weight coverage")
	return s.command(command, "FILE", func(ctx context.Context, path string) error {
		return s.convert(ctx, path, budget)
	})
}

func (s *invocation) convert(ctx context.Context, path string, budget tree.Settings) error {
	doc, err := s.openWithModel(path)
	if err != nil {
		return err
	}
	at := 0
	needsSuite := slices.ContainsFunc(s.formats, func(format export.Format) bool {
		return s.options.NeedsSuite(format) || format.IsPicture() && len(doc.Suites) > 0
	})
	if needsSuite || s.suite != "" || budget.HasBudget() {
		at, err = s.pickSuite(path, doc)
		if err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(s.formats, s.options.NeedsMeasuring) { // measuring checks the rules too
		if err := s.job().CheckRules(ctx, doc); err != nil {
			return err
		}
	}
	summary := ""
	if budget.HasBudget() {
		all := len(doc.Suites[at].Tests)
		doc, err = s.job().Cut(ctx, doc, at, s.terms, budget)
		if err != nil {
			return err
		}
		summary = fmt.Sprintf("The first %d of %s", len(doc.Suites[at].Tests), wording.Count(all, "test"))
	}
	return s.export(ctx, export.Subject{Document: doc, Suite: at, Terms: s.terms}, summary)
}
