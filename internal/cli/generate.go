package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"espalier/tree"
)

func (s *session) generateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "generate",
		Short: "Generate a verified suite from a model",
		Long: `Generate a verified suite from a model. Without -o, it is printed as tab-separated text.

Methods:
  early      each test covers as much uncovered weight as can be found
  ppc        the first n tests cover the n heaviest combinations
  pps        a small suite, sorted by uncovered weight
  smallest   a small suite, whatever the weights
  complete   every valid test`,
		Example: `  espalier-cli generate checkout.espalier -o checkout.xlsx
  espalier-cli generate checkout.espalier --method ppc --weights risk --max-tests 30
  espalier-cli generate model.pict --strength 3 > tests.tsv
  espalier-cli generate checkout.espalier --suite "Release 4" -o checkout.espalier`,
	}
	var settings tree.Settings
	flags := command.Flags()
	flags.Var(choice(&settings.Method, "method", tree.Methods), "method", "`name` of a method above (default early with weights, else smallest)")
	s.termFlags(flags)
	flags.Var(parsed(&settings.Order, parseOrder), "order", "`iicbp|weight|none` (default iicbp for smallest and complete)")
	flags.Var(bounded(&settings.MaxTests, tree.MaxTests), "max-tests", "keep at most the first `N` tests")
	flags.Var(parsed(&settings.Coverage, tree.ParseCoverage), "coverage", "keep the first tests that reach this `percent` of weight coverage")
	s.seedFlag(flags)
	flags.StringVar(&s.suite, "suite", "", "`name` for the new suite (default: its method)")
	s.outputFlag(flags)

	return s.command(command, "MODEL", func(ctx context.Context, path string) error {
		file, err := s.open(path, nil)
		if err != nil {
			return err
		}
		if slices.Contains(file.Document.SuiteNames(), s.suite) {
			s.note(tree.Position{File: path}.Problemf("the suite %q is kept, and the new one is named %q", s.suite, file.Document.FreeSuiteName(s.suite)))
		}
		settings.Strength, settings.Weights, settings.Seed = s.terms.Strength, s.terms.Weights, s.seed
		result, err := s.job().Generate(ctx, file.Document, s.suite, settings)
		if err != nil {
			return err
		}
		return s.deliver(ctx, result)
	})
}
