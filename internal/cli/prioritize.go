package cli

import (
	"context"

	"github.com/spf13/cobra"

	"espalier/tree"
)

func (s *session) prioritizeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "prioritize",
		Short: "Reorder a suite so that coverage comes early",
		Long: `Reorder a suite so that coverage comes early. Every test and column is kept.
Without -o, the suite is printed as tab-separated text.

Methods:
  iicbp    most new classes first, then most new pairs, then triples, and so on
  icbp     most new combinations of --strength first
  pps      most uncovered weight first
  random   for comparison`,
		Example: `  espalier-cli prioritize old-tests.csv -o reordered.csv
  espalier-cli prioritize tests.tsv --model checkout.espalier --method pps -o tests.xlsx`,
	}
	order := tree.OrderIICBP
	flags := command.Flags()
	flags.Var(choice(&order, "method", tree.Orders), "method", "`name` of a method above (default iicbp)")
	s.suiteFlags(flags)
	s.termFlags(flags)
	s.seedFlag(flags)
	s.outputFlag(flags)

	return s.command(command, "SUITE", func(ctx context.Context, path string) error {
		doc, at, err := s.openSuite(path)
		if err != nil {
			return err
		}
		result, err := s.job().Reorder(ctx, doc, at, order, s.terms, s.seed)
		if err != nil {
			return err
		}
		return s.deliver(ctx, result)
	})
}
