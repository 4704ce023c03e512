package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"espalier/export/chartdata"
	"espalier/internal/usecase"
	"espalier/tree"
)

func (s *invocation) measureCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "measure",
		Short: "Measure the coverage of a suite, and how early it comes",
		Example: `  espalier-cli measure tests.tsv --model model.pict
  espalier-cli measure checkout.espalier --suite PPC --strength 3 --json`,
	}
	flags := command.Flags()
	s.suiteFlags(flags)
	s.termFlags(flags)
	asJSON := flags.Bool("json", false, "print JSON, with shares from 0 to 1")

	return s.command(command, "SUITE", func(ctx context.Context, path string) error {
		doc, at, err := s.openSuite(path)
		if err != nil {
			return err
		}
		measurement, err := s.job().Measure(ctx, doc, doc.Suites[at], s.terms)
		if err != nil {
			return err
		}
		s.progress.clear()
		if *asJSON {
			return printJSON(measurement)
		}
		return printMeasurement(measurement)
	})
}

func printMeasurement(m usecase.Measurement) error {
	c := m.Coverage
	var lines strings.Builder
	fmt.Fprintf(&lines, "Tests\t%d\nInvalid tests\t%d\n", c.Tests(), len(m.Faults))
	fmt.Fprintf(&lines, "Coverage\t%s (%s)\n", chartdata.Percent(c.Coverage(c.Tests()), 2), c.Covered())
	if c.IsWeighted() {
		fmt.Fprintf(&lines, "Weight coverage\t%s (by %s)\n", chartdata.Percent(c.WeightCoverage(c.Tests()), 2), c.Weights)
	}
	for _, milestone := range c.Milestones() {
		fmt.Fprintf(&lines, "Tests to reach %s\t%d\n", chartdata.Percent(milestone.Level, 0), milestone.Tests)
	}
	for i, apcc := range m.APCC {
		fmt.Fprintf(&lines, "APCC at strength %d\t%s\n", i+1, chartdata.Percent(apcc, 2))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if _, err := table.Write([]byte(lines.String())); err != nil {
		return err
	}
	return table.Flush()
}

type measurementJSON struct {
	Tests          int              `json:"tests"`
	InvalidTests   int              `json:"invalid_tests"`
	Strength       int              `json:"strength"`
	Weights        tree.WeightModel `json:"weights"`
	Tuples         int              `json:"tuples"`
	CoveredTuples  int              `json:"covered_tuples"`
	Coverage       float64          `json:"coverage"`
	APCC           []float64        `json:"apcc"`
	WeightCoverage struct {
		Planned float64 `json:"planned"`
		// Documents hold no test results, so no test counts as executed or passed.
		Executed float64 `json:"executed"`
		Passed   float64 `json:"passed"`
		// Cumulative is the planned coverage after each test.
		Cumulative []float64 `json:"cumulative"`
	} `json:"weight_coverage"`
}

func printJSON(m usecase.Measurement) error {
	c := m.Coverage
	out := measurementJSON{
		Tests: c.Tests(), InvalidTests: len(m.Faults), Strength: c.Strength, Weights: c.Weights,
		Tuples: c.Total.Count, CoveredTuples: c.Steps[c.Tests()].Count, Coverage: c.Coverage(c.Tests()), APCC: m.APCC,
	}
	out.WeightCoverage.Planned, out.WeightCoverage.Cumulative = c.WeightCoverage(c.Tests()), make([]float64, c.Tests())
	for i := range c.Tests() {
		out.WeightCoverage.Cumulative[i] = c.WeightCoverage(i + 1)
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
