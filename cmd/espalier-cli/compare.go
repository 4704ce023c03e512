package main

import (
	"context"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"espalier/analysis"
)

func (s *invocation) compareCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "compare",
		Short: "Generate with each method, and list the tests that each needs",
		Long: `Generate a suite with each method, and list how many of its tests reach each level of
weight coverage. PPS and IICBP are two orders of the unsorted suite of "smallest".
No file is changed. For a chart, use: convert MODEL --chart comparison -o methods.png`,
		Example: `  espalier-cli compare checkout.espalier
  espalier-cli compare model.pict --strength 3`,
	}
	s.termFlags(command.Flags())

	return s.command(command, "MODEL", func(ctx context.Context, path string) error {
		file, err := s.openModel(path)
		if err != nil {
			return err
		}
		all, err := s.job().Compare(ctx, file.Document, s.terms)
		if err != nil {
			return err
		}
		s.say(all[0].Title() + ". " + analysis.IICBPNote(all[0].Coverage))
		return printColumns(testsNeededText(all, analysis.ComparedLevels))
	})
}

// testsNeededText is a table of the tests that each curve needs for each level.
func testsNeededText(all []analysis.Series, levels []float64) string {
	var text strings.Builder
	text.WriteString(analysis.NeedsHeading(all))
	for _, header := range analysis.NeedHeaders(all, levels) {
		text.WriteString("\t" + header)
	}
	for row, needs := range analysis.TestsNeeded(all, levels) {
		text.WriteString("\n" + all[row].Name)
		for _, need := range needs {
			text.WriteString("\t" + need.String())
		}
	}
	return text.String() + "\n"
}

// printColumns aligns the tab-separated cells of some lines.
func printColumns(lines string) error {
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if _, err := columns.Write([]byte(lines)); err != nil {
		return err
	}
	return columns.Flush()
}
