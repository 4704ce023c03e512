package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"espalier/export/chartdata"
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
		file, err := s.open(path, nil)
		if err != nil {
			return err
		}
		all, err := s.job().Compare(ctx, file.Document, s.terms)
		if err != nil {
			return err
		}
		s.say(all[0].Title())
		return printComparison(all)
	})
}

func printComparison(all []chartdata.Series) error {
	const heading = "Tests to reach"
	var lines strings.Builder
	lines.WriteString(heading)
	for _, level := range chartdata.ComparedLevels {
		fmt.Fprintf(&lines, "\t%6s", chartdata.Percent(level, 0))
	}
	for row, needs := range chartdata.TestsNeeded(all, chartdata.ComparedLevels) {
		lines.WriteString("\n" + all[row].Name)
		for _, need := range needs {
			fmt.Fprintf(&lines, "\t%6d", need.Tests)
		}
	}
	return printColumns(lines.String() + "\n")
}

// printColumns aligns the tab-separated cells of some lines.
func printColumns(lines string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if _, err := table.Write([]byte(lines)); err != nil {
		return err
	}
	return table.Flush()
}
