package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

func (s *invocation) measureCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "measure",
		Short: "Judge a suite: its coverage, its redundant tests, and what it misses",
		Long: `Judge a suite. This shows its coverage at each strength, its invalid and redundant tests,
and the most important combinations that it misses. It also shows how many tests a
reordered or a new suite would need. Slow parts are left out, with a note.

To improve the suite:
  prioritize --method pps [--drop-redundant]   the reordered suite
  generate --effort quick                      the regenerated suite
  generate --keep SUITE                        adds only what is missing`,
		Example: `  espalier-cli measure old-tests.xlsx --model checkout.espalier
  espalier-cli measure checkout.espalier --suite PPC --strength 3 --json`,
	}
	flags := command.Flags()
	s.suiteFlags(flags)
	s.roundFlag(flags)
	s.termFlags(flags)
	asJSON := flags.Bool("json", false, "print JSON, with all invalid and redundant tests, and shares from 0 to 1")

	return s.command(command, "SUITE", func(ctx context.Context, path string) error {
		doc, suite, err := s.openSuite(path)
		if err != nil {
			return err
		}
		round, err := s.pickRound(path, doc, suite)
		if err != nil {
			return err
		}
		view, err := results.AsOf(doc, round)
		if err != nil {
			return err
		}
		judgement, err := s.job().Judge(ctx, view, suite, s.terms)
		if err != nil {
			return err
		}
		apcc, err := judgement.APCC(ctx)
		if err != nil {
			return err
		}
		s.progress.clear()
		if *asJSON {
			return printJudgementJSON(judgement, apcc)
		}
		return printJudgement(judgement, apcc)
	})
}

// printedInFull is how many tests or combinations the text names in each list: about one screen.
const printedInFull = 20

func printJudgement(j *workflow.Judgement, apcc []float64) error {
	parts := []string{
		figuresText(j, apcc),
		strengthsText(j),
		testsNeededText(j.Series(), analysis.JudgedLevels) + j.Outlook(),
		testListText("Invalid (these tests cover nothing):", j.Invalid),
		testListText("Redundant (all of these can be removed together):", j.Redundant),
		missingText(j),
		strings.Join(j.Notes, "\n"),
	}
	var text strings.Builder
	for _, part := range parts {
		if part != "" {
			text.WriteString("\n" + strings.TrimSuffix(part, "\n") + "\n")
		}
	}
	return printColumns(text.String()[1:])
}

func figuresText(j *workflow.Judgement, apcc []float64) string {
	c := j.Coverage
	var text strings.Builder
	if j.Terms.Cover != "" || j.Terms.Where != "" || j.Terms.Sequences != "" {
		fmt.Fprintf(&text, "Goal\t%s\n", wording.OneLine(j.Terms.Goal()))
	}
	fmt.Fprintf(&text, "Tests\t%d\n", c.Tests())
	if c.HasSequences() {
		fmt.Fprintf(&text, "States\t%d\n", c.States())
	}
	fmt.Fprintf(&text, "Invalid tests\t%d\n", len(j.Invalid))
	if j.Reordered != nil {
		fmt.Fprintf(&text, "Redundant tests\t%d\n", len(j.Redundant))
	}
	fmt.Fprintf(&text, "Coverage\t%s (%s)\n", analysis.Percent(c.Coverage(c.Tests()), 2), c.Covered())
	if c.IsWeighted() {
		fmt.Fprintf(&text, "Weight coverage\t%s (by %s)\n", analysis.Percent(c.WeightCoverage(c.Tests()), 2), c.Weights)
	}
	text.WriteString(timeText(j))
	if p := j.Progress; p.Counts.HasResults() {
		executed := wording.Count(p.Counts.Executed(), "test")
		passed := wording.Count(p.Counts[tree.Passed], "test")
		fmt.Fprintf(&text, "Executed\t%s (%s)\n", analysis.Percent(p.Executed, 2), executed)
		fmt.Fprintf(&text, "Passed\t%s (%s)\n", analysis.Percent(p.Passed, 2), passed)
	}
	for i, share := range apcc {
		fmt.Fprintf(&text, "APCC at strength %d\t%s\n", i+1, analysis.Percent(share, 2))
	}
	return text.String()
}

// timeText says how long the tests take and, with changes of set-up, when they reach each level.
func timeText(j *workflow.Judgement) string {
	if !analysis.HasSetups(j.Document) {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Time\t%s\n", cmp.Or(analysis.TimeOf(j.Document, j.Suite.Tests).String(), "unknown"))
	if curve, isKnown := j.OverTime(); isKnown {
		for _, level := range analysis.JudgedLevels {
			if tests, ok := curve.TestsToReach(level); ok {
				fmt.Fprintf(&text, "Time to reach %s\t%s\n", analysis.Percent(level, 0), curve.After(tests))
			}
		}
	}
	return text.String()
}

func strengthsText(j *workflow.Judgement) string {
	var text strings.Builder
	text.WriteString("Strength\tCombinations\tCovered\tShare")
	if j.Coverage.IsWeighted() {
		text.WriteString("\tBy weight")
	}
	for _, row := range j.Strengths.Rows {
		all := wording.Number(row.Combinations)
		covered := wording.Number(row.Covered)
		fmt.Fprintf(&text, "\n%d\t%s\t%s\t%s", row.Strength, all, covered, analysis.Percent(row.Coverage(), 2))
		if j.Coverage.IsWeighted() {
			text.WriteString("\t" + analysis.Percent(row.Planned, 2))
		}
	}
	return text.String()
}

func testListText(heading string, tests []analysis.FlaggedTest) string {
	var lines []string
	for _, flagged := range tests[:min(len(tests), printedInFull)] {
		label := wording.OneLine(flagged.Label)
		cause := wording.OneLine(flagged.Cause)
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s", label, flagged.Test.Position, cause))
	}
	return listText(heading, lines, len(tests))
}

func missingText(j *workflow.Judgement) string {
	var lines []string
	for _, combination := range j.Missing[:min(len(j.Missing), printedInFull)] {
		lines = append(lines, diagram.Percent(combination.Share)+"\t"+wording.OneLine(combination.Text))
	}
	return listText("Missing, the most important first:", lines, j.Coverage.Missing())
}

func listText(heading string, lines []string, all int) string {
	if all == 0 {
		return ""
	}
	if all > len(lines) {
		lines = append(lines, fmt.Sprintf("and %s more", wording.Number(all-len(lines))))
	}
	return heading + "\n  " + strings.Join(lines, "\n  ")
}
