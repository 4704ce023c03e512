package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"espalier/format"
	"espalier/format/table"
	"espalier/tree"
	"espalier/workflow"
)

func (s *invocation) generateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "generate",
		Short: "Generate a verified suite from a model",
		Long: `Generate a verified suite from a model. Without -o, it is printed as tab-separated text.

Methods:
  early        reaches each level of weight coverage early, with few tests
  ppc          the first n tests cover the n most important combinations
  pps          a small suite, sorted by uncovered weight
  smallest     a small suite, ignoring the weights
  complete     every valid test
  base-choice  the most usual valid test, and then one class changed at a time

--cover says what to cover, in place of a strength. A name stands for each class under it:
  A + B                 the combinations of both
  A * B                 each of A with each of B
  pairwise(A, B, C)     every two of them together; also threewise(...) and nwise(N, ...)
The suite keeps its --cover and --where, and is measured, ordered and updated by them.

If classifications have set-up times, early, smallest and pps seek the least time
for tests and changes together, and --max-duration counts both.

--sequences makes sequences of states instead. They cover each class, each transition or each two
successive transitions that can be reached, in few states and the most important first.

Pinned tests of the document always come first. With --keep, every valid test of that
suite stays and keeps its ID. New tests cover only the missing combinations.

Ctrl+C or --time-limit ends the search with the best suite so far.`,
		Example: `  espalier-cli generate checkout.espalier -o checkout.xlsx
  espalier-cli generate checkout.espalier --method ppc --max-tests 30
  espalier-cli generate model.pict --strength 3 > tests.tsv
  espalier-cli generate checkout.espalier --cover "pairwise(Order) * Payment" --where "Customer = Member"
  espalier-cli generate checkout.espalier --suite "Release 4" -o checkout.espalier
  espalier-cli generate checkout.espalier --keep "Release 4" --suite "Release 5" -o checkout.espalier
  espalier-cli generate model.pict --keep old-tests.csv --effort thorough --time-limit 1m`,
	}
	var settings tree.Settings
	flags := command.Flags()
	flags.Var(choice(&settings.Method, "method", tree.Methods), "method",
		"`name` of a method above (default early with weights, else smallest)")
	s.termFlags(flags)
	flags.Var(choice(&settings.Effort, "effort", tree.Efforts), "effort", "how long to search (default normal)")
	flags.Var(parsed(&settings.TimeLimit, tree.ParseTimeLimit), "time-limit",
		"end the search after this `duration`, such as 30s or 2m")
	flags.Var(orderChoice(&settings.Order), "order",
		"how to order the new tests (default iicbp for smallest and complete)")
	flags.Var(intUpTo(&settings.MaxTests, tree.MaxTests), "max-tests",
		"make at most `N` tests; early searches for the best N")
	flags.Var(parsed(&settings.MaxDuration, tree.ParseTimeBudget), "max-duration",
		"make only the tests that can be run in this `time`, such as 8h")
	flags.Var(parsed(&settings.Coverage, tree.ParseCoverage), "coverage",
		"make only the tests that reach this `percent` of weight coverage")
	flags.BoolVar(&settings.EachClass, "each-class", false,
		"test every class at least once, before the budget goes to combinations")
	keep := flags.String("keep", "", "start from this `SUITE`: the name of one in the model, or a table of tests")
	s.renames.addFlags(flags)
	s.seedFlag(flags)
	flags.StringVar(&s.suite, "suite", "", "`name` for the new suite (default: its method, or its own goal)")
	s.outputFlag(flags)

	return s.command(command, "MODEL", func(ctx context.Context, path string) error {
		s.renames.areAllowed = *keep != ""
		file, err := s.openModel(path)
		if err != nil {
			return err
		}
		if slices.Contains(file.Document.SuiteNames(), s.suite) {
			s.note(tree.Position{File: path}.Problemf("the suite %q is kept, and the new one is named %q",
				s.suite, file.Document.FreeSuiteName(s.suite)))
		}
		kept, err := s.suiteToKeep(path, file, *keep)
		if err != nil {
			return err
		}
		terms := s.terms
		if kept.Settings.HasOwnGoal() {
			terms = terms.Or(kept.Settings)
		}
		if s.terms.MaxStates > 0 && terms.Sequences == "" {
			return errors.New("--max-states is only for sequences; add --sequences, or leave it out")
		}
		settings.Seed = s.seed
		request := workflow.Request{Name: s.suite, Settings: terms.Into(settings), Keep: kept.Tests}
		if len(s.outputs) > 0 { // standard output has the classes and nothing else
			request.Columns = kept.Columns
		}
		job := s.job()
		job.Stop = ctx.Done()
		result, err := job.Generate(s.untilAbort, file.Document, request)
		if err != nil {
			return err
		}
		return s.writeResult(s.untilAbort, result)
	})
}

// suiteToKeep reads --keep. A suite of the document is preferred to a file of the same name.
// The model's counter moves past the IDs of a table's tests.
func (s *invocation) suiteToKeep(path string, model format.File, source string) (tree.Suite, error) {
	doc := model.Document
	if source == "" {
		return tree.Suite{}, nil
	}
	_, statErr := os.Stat(source)
	isSuiteName := statErr != nil || slices.Contains(doc.SuiteNames(), source)
	if len(doc.Suites) > 0 && isSuiteName {
		suite, err := findSuite(path, doc, source)
		if err != nil {
			return tree.Suite{}, err
		}
		return doc.Suite(suite), nil
	}
	if model.Table.Sheets != nil { // the flags for tables were meant for the model
		s.tables.options = table.Options{SkipUnknown: s.tables.options.SkipUnknown}
	}
	s.tables.options.Expected = table.Tests
	file, err := s.open(source, doc)
	if err != nil {
		return tree.Suite{}, err
	}
	if file.Kind != format.Table {
		return tree.Suite{}, tree.Position{File: source}.Problemf(
			"--keep takes a table of tests, or the name of a suite in the model; " +
				"'espalier-cli convert' writes a suite as a table")
	}
	if slices.ContainsFunc(file.Document.Rounds, func(round tree.Round) bool { return len(round.Runs) > 0 }) {
		s.note(tree.Position{File: source}.Problemf("a new suite starts without results, so those in this table " +
			"are not kept; 'espalier-cli convert' imports a table with its results"))
	}
	doc.LastTest = file.Document.LastTest
	return file.Document.LastSuite(), nil
}
