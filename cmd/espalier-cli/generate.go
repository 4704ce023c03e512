package main

import (
	"context"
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
  early      reaches each level of weight coverage soon, and stays small
  ppc        the first n tests cover the n heaviest combinations
  pps        a small suite, sorted by uncovered weight
  smallest   a small suite, whatever the weights
  complete   every valid test

Pinned tests of the document always come first. With --keep, every test of that
suite that is still valid stays, with its ID, and only what is missing is added.

Ctrl+C or --time-limit ends the search with the best suite so far.`,
		Example: `  espalier-cli generate checkout.espalier -o checkout.xlsx
  espalier-cli generate checkout.espalier --method ppc --max-tests 30
  espalier-cli generate model.pict --strength 3 > tests.tsv
  espalier-cli generate checkout.espalier --suite "Release 4" -o checkout.espalier
  espalier-cli generate checkout.espalier --keep "Release 4" --suite "Release 5" -o checkout.espalier
  espalier-cli generate model.pict --keep old-tests.csv --effort thorough --time-limit 1m`,
	}
	var settings tree.Settings
	flags := command.Flags()
	flags.Var(choice(&settings.Method, "method", tree.Methods), "method", "`name` of a method above (default early with weights, else smallest)")
	s.termFlags(flags)
	flags.Var(choice(&settings.Effort, "effort", tree.Efforts), "effort", "how long to search (default normal)")
	flags.Var(parsed(&settings.TimeLimit, tree.ParseTimeLimit), "time-limit", "end the search after this `duration`, such as 30s or 2m")
	flags.Var(orderChoice(&settings.Order), "order", "how to order the new tests (default iicbp for smallest and complete)")
	flags.Var(bounded(&settings.MaxTests, tree.MaxTests), "max-tests", "make at most `N` tests; early makes the best N it can find")
	flags.Var(parsed(&settings.MaxDuration, tree.ParseTimeBudget), "max-duration", "make only the tests that can be run in this `time`, such as 8h")
	flags.Var(parsed(&settings.Coverage, tree.ParseCoverage), "coverage", "make only the tests that reach this `percent` of weight coverage")
	keep := flags.String("keep", "", "start from this `SUITE`: the name of one in the model, or a table of tests")
	s.edits.addFlags(flags)
	s.seedFlag(flags)
	flags.StringVar(&s.suite, "suite", "", "`name` for the new suite (default: its method)")
	s.outputFlag(flags)

	return s.command(command, "MODEL", func(ctx context.Context, path string) error {
		s.edits.areExpected = *keep != ""
		s.tables.options.Expected = table.Model
		file, err := s.open(path, nil)
		if err != nil {
			return err
		}
		if slices.Contains(file.Document.SuiteNames(), s.suite) {
			s.note(tree.Position{File: path}.Problemf("the suite %q is kept, and the new one is named %q", s.suite, file.Document.FreeSuiteName(s.suite)))
		}
		settings.Strength = s.terms.Strength
		settings.Weights = s.terms.Weights
		settings.Seed = s.seed
		request := workflow.Request{Name: s.suite, Settings: settings}
		kept, err := s.suiteToKeep(path, file, *keep)
		if err != nil {
			return err
		}
		request.Keep = kept.Tests
		if len(s.outputs) > 0 { // standard output has the classes and nothing else
			request.Columns = kept.Columns
		}
		job := s.job()
		job.Stop = ctx.Done()
		result, err := job.Generate(s.alive, file.Document, request)
		if err != nil {
			return err
		}
		if err := s.deliver(s.alive, result); err != nil {
			return err
		}
		s.noteUnsaved()
		return nil
	})
}

// noteUnsaved tells of a workbook whose results would have no document to come back to.
func (s *invocation) noteUnsaved() {
	if slices.Contains(s.formats, workflow.Workbook) && !slices.Contains(s.formats, workflow.Document) {
		s.note(tree.Problem{Message: "the suite is in no document; to merge results later, run this with -o NAME.espalier as well"})
	}
}

// suiteToKeep reads --keep. A suite of the document goes before a file of the same name.
// The model's counter moves past the IDs of a table's tests.
func (s *invocation) suiteToKeep(path string, model format.File, source string) (tree.Suite, error) {
	doc := model.Document
	if source == "" {
		return tree.Suite{}, nil
	}
	if _, missing := os.Stat(source); len(doc.Suites) > 0 && (missing != nil || slices.Contains(doc.SuiteNames(), source)) {
		at, err := findSuite(path, doc, source)
		if err != nil {
			return tree.Suite{}, err
		}
		return doc.Suites[at], nil
	}
	if model.Table.Sheets != nil { // the flags for tables were meant for that
		s.tables.options = table.Options{SkipUnknown: s.tables.options.SkipUnknown}
	}
	s.tables.options.Expected = table.Tests
	file, err := s.open(source, doc)
	if err != nil {
		return tree.Suite{}, err
	}
	if file.Kind != format.Table {
		return tree.Suite{}, tree.Position{File: source}.Problemf("--keep takes a table of tests, or the name of a suite in the model; 'espalier-cli convert' writes a suite as a table")
	}
	doc.LastTest = file.Document.LastTest
	return file.Document.Suites[len(file.Document.Suites)-1], nil
}
