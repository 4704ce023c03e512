package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"espalier/export"
	"espalier/format"
	"espalier/format/table"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/workflow"
)

// weighFlags say which evidence to take weights from.
type weighFlags struct {
	log      string
	options  table.LogOptions
	failures bool
}

func (s *invocation) weighCommand() *cobra.Command {
	var f weighFlags
	command := &cobra.Command{
		Use:   "weigh",
		Short: "Take usage from a log, or errors from the runs of all rounds",
		Long: `Take usage from a log, or errors from the runs of all rounds, and save the document.

A log is a CSV, TSV or xlsx table with a row for each session, and a column for each
classification that it knows. Combinations then weigh what the log shows. The document
keeps the counts of classes and pairs, and none of the log's rows or other columns.

The new weights replace typed ones. The tests stay as they are; 'prioritize' orders them anew.`,
		Example: `  espalier-cli weigh booking.espalier --log sessions.csv
  espalier-cli weigh booking.espalier --log daily.csv --count Visits --columns lang=Locale
  espalier-cli weigh booking.espalier --failures`,
		PreRunE: func(command *cobra.Command, _ []string) error { return f.check(command) },
	}
	flags := command.Flags()
	flags.StringVar(&f.log, "log", "", "take usage from this `TABLE` of sessions")
	flags.StringVar(&f.options.Count, "count", "", "the `COLUMN` that says how many sessions a row stands for")
	flags.StringSliceVar(&f.options.Columns, "columns", nil,
		"`HEADER=CLASSIFICATION` for each column that is not named after its classification")
	flags.StringSliceVar(&f.options.Extra, "extra", nil, "`headers` of columns to leave out")
	flags.StringVar(&f.options.Sheet, "sheet", "",
		"`name` of the sheet to read in a workbook (default: its only table)")
	flags.Var(intUpTo(&f.options.HeaderRow, lastRow), "header-row",
		"the log's header is in row `N` (default: the first row that is not a title)")
	flags.BoolVar(&f.failures, "failures", false, "take errors from the passed and failed runs")
	s.dryRunFlag(flags)
	return s.command(command, "DOCUMENT", func(ctx context.Context, path string) error { return s.weigh(ctx, path, f) })
}

func (f *weighFlags) check(command *cobra.Command) error {
	if f.log == "" && !f.failures {
		return errors.New("say what to weigh by: --log TABLE, --failures, or both")
	}
	ofLog := []string{"count", "columns", "extra", "sheet", "header-row"}
	if at := slices.IndexFunc(ofLog, command.Flags().Changed); at >= 0 && f.log == "" {
		return fmt.Errorf("--%s needs a log; name one with --log", ofLog[at])
	}
	return nil
}

func (s *invocation) weigh(ctx context.Context, path string, f weighFlags) error {
	doc, err := s.openInPlace(path)
	if err != nil {
		return err
	}
	var weighings []workflow.Weighing
	var lines []string
	if f.log != "" {
		byLog, err := s.weighByLog(ctx, doc, f)
		if err != nil {
			return err
		}
		weighings = append(weighings, byLog)
	}
	if f.failures {
		byFailures, err := workflow.WeighByFailures(doc)
		if err != nil {
			return tree.Position{File: path}.Problemf("%v", err)
		}
		weighings = append(weighings, byFailures.Weighing)
		lines = rateLines(doc, byFailures.Rates.Classes)
	}
	state := edit.NewState(doc)
	for _, weighing := range weighings {
		state, err = weighing.Edit.Apply(state)
		if err != nil {
			return err
		}
		for _, note := range weighing.Notes {
			s.note(note)
		}
		lines = append(lines, weighing.Summary)
	}
	if f.failures && tree.NewWeights(state.Index).Default() == tree.ByUsage {
		s.note(tree.Problem{Message: "tests are weighed by usage unless you add --weights error or --weights risk"})
	}
	s.progress.clear()
	if _, err := fmt.Fprintln(os.Stdout, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return s.saveInPlace(ctx, path, true, export.Subject{Document: state.Doc, Suite: state.Suite})
}

func (s *invocation) weighByLog(ctx context.Context, doc *tree.Document, f weighFlags) (workflow.Weighing, error) {
	log, err := format.OpenLog(f.log, s.encoding)
	if err != nil {
		return workflow.Weighing{}, err
	}
	byLog, err := s.job().WeighByLog(ctx, doc, f.log, log, f.options)
	if header := byLog.Table.LikelyCount; header != "" {
		byLog.Notes = append(byLog.Notes, tree.Position{File: f.log}.Problemf(
			"each row counts as one session; if %q says how many it stands for, add --count %[1]q", header))
	}
	return byLog.Weighing, err
}

func rateLines(doc *tree.Document, classes []tree.ClassHistory) []string {
	index := tree.NewIndex(doc.Root)
	lines := []string{"  Error  Failed    Runs  Class"}
	for _, class := range classes {
		lines = append(lines, fmt.Sprintf("%7s %7d %7d  %s", wording.Percent(class.Error, 1),
			class.Failed, class.Runs, wording.OneLine(index.Describe(class.Class))))
	}
	return lines
}
