package main

import (
	"context"

	"github.com/spf13/cobra"

	"espalier/tree"
)

func (s *invocation) prioritizeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "prioritize",
		Short: "Reorder a suite so that coverage comes early",
		Long: `Reorder a suite so that coverage comes early. All columns are kept. All tests are kept
unless you give --drop-redundant. Without -o, the suite is printed as tab-separated text.

Methods:
  iicbp      most new classes first, then most new pairs, then triples, and so on
  icbp       most new combinations of --strength first
  pps        most uncovered weight first
  weighted   as iicbp, but by uncovered weight per unit of a test's duration
  random     for comparison

A sequence moves as a whole. What it adds is divided by the number of its states.

A table gives durations in a column named Duration, as 90s, 5m or 0:01:30. Plain
numbers are minutes, unless the header has a unit, as in "Duration (s)".`,
		Example: `  espalier-cli prioritize old-tests.csv -o reordered.csv
  espalier-cli prioritize tests.tsv --model checkout.espalier --method pps -o tests.xlsx
  espalier-cli prioritize timed-tests.csv --method weighted --drop-redundant`,
	}
	order := tree.OrderIICBP
	flags := command.Flags()
	flags.Var(choice(&order, "method", tree.Orders), "method", "`name` of a method above (default iicbp)")
	s.suiteFlags(flags)
	s.termFlags(flags)
	dropRedundant := flags.Bool("drop-redundant", false,
		"first remove the tests that are redundant at --strength; pinned tests stay")
	s.seedFlag(flags)
	s.outputFlag(flags)

	return s.command(command, "SUITE", func(ctx context.Context, path string) error {
		doc, suite, err := s.openSuite(path)
		if err != nil {
			return err
		}
		if *dropRedundant {
			result, err := s.job().DropRedundant(ctx, doc, suite, s.terms)
			if err != nil {
				return err
			}
			doc = result.Document
		}
		result, err := s.job().Reorder(ctx, doc, suite, order, s.terms, s.seed)
		if err != nil {
			return err
		}
		return s.writeResult(ctx, result)
	})
}
