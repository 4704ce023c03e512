package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"espalier/tree"
	"espalier/workflow"
)

func (s *invocation) updateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "update",
		Short: "Bring a suite up to date after the tree or rules have changed",
		Long: `Bring a suite up to date after the tree or rules have changed, and save the document.

Valid tests are kept, and unfinished tests are completed. New tests cover only the
missing combinations. Executed tests keep their ID, classes and runs. A test that
now breaks a rule is removed, unless it has a run in this round or is pinned.
A sequence that was written or changed by hand is never removed.

--strength, --cover and --where change the goal of the suite, and --where "" removes its condition.

If the tests name a class or classification that is not in the tree, it counts as
removed. If the tree has a new name in its place, give --renamed or --removed.`,
		Example: `  espalier-cli update checkout.espalier --dry-run
  espalier-cli update shop.espalier --renamed "Voucher=Gift card" -o next.xlsx`,
	}
	flags := command.Flags()
	flags.StringVar(&s.suite, "suite", "", "`name` of the suite (default: the last)")
	s.dryRunFlag(flags)
	liftBudget := flags.Bool("lift-budget", false,
		"cover everything, even if the suite has a budget of tests, time or coverage")
	s.renames.addFlags(flags)
	s.termFlags(flags)
	s.outputFlag(flags)
	isCheck := flags.Bool("check", false, "change no file, and exit with status 3 if the suite is behind its tree")
	for _, name := range []string{"output", "renamed", "removed"} {
		command.MarkFlagsMutuallyExclusive("check", name)
	}

	return s.command(command, "DOCUMENT", func(ctx context.Context, path string) error {
		s.renames.areAllowed = !*isCheck
		doc, err := s.openInPlace(path)
		if err != nil && *isCheck {
			return behindIfMissing(err)
		} else if err != nil {
			return err
		}
		suite, err := s.pickSuite(path, doc)
		if err != nil {
			return err
		}
		update, err := s.job().Update(ctx, doc, suite, s.terms, *liftBudget)
		if err != nil {
			return err
		}
		if err := s.printUpdate(update, tree.OwnIDsOf(doc.Suite(suite))); err != nil {
			return err
		}
		if *isCheck {
			return s.checkUpToDate(path, update)
		}
		return s.saveInPlace(ctx, path, true, update.Subject())
	})
}

func (s *invocation) printUpdate(update workflow.Update, ids tree.OwnIDs) error {
	var lines []string
	for _, change := range update.Changes {
		if change.Detail != "" {
			lines = append(lines, fmt.Sprintf("%-7s %-12s %s", ids.Of(change.Test), change.Kind, change.Detail))
		}
	}
	s.progress.clear()
	_, err := fmt.Fprintln(os.Stdout, strings.Join(append(lines, update.Tally(), update.Summary()), "\n"))
	if shortfall, has := update.Shortfall(); has {
		s.note(shortfall)
	}
	if update.HeldBack {
		const text = "the suite's budget leaves %s uncovered; --lift-budget covers them"
		s.note(tree.Position{}.Problemf(text, update.Coverage.Terms().Nouns()))
	}
	return err
}
