package main

import (
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"espalier/tree"
	"espalier/workflow"
)

// conflictPolicy says which run of a conflict counts.
type conflictPolicy string

const (
	takeLast  conflictPolicy = "last"
	takeWorst conflictPolicy = "worst"
)

// resultsFlags is the flags and arguments that only the results command has.
type resultsFlags struct {
	sheets []string

	startsRound bool
	// build and newName are nil unless they are given, as an empty text removes the old one.
	build, newName *string

	conflicts              conflictPolicy
	acceptChanged, asRun   bool
	tests, picked, deleted []string

	followUp, reorder, replan bool
	rest                      workflow.Rest

	history string
	asJSON  bool
	isGate  bool
}

func (s *invocation) resultsCommand() *cobra.Command {
	r := &resultsRun{invocation: s}
	command := s.command(&cobra.Command{
		Use:   "results",
		Short: "Merge workbooks, CSV files or JUnit XML into a document, and show the progress",
		Long: `Merge returned workbooks or CSV files into a document, by the columns ID and Status.
Then show the progress, the conflicts, the outdated runs and the suspects of a round.
Without sheets, nothing is merged. A JUnit XML report counts as a sheet: each of its
test cases needs the ID of a test in its name, and goes to the current round.

Each row that a tester has filled in becomes a run, in the round that its sheet was
exported from. Merging erases nothing, and the order of the sheets does not matter.
Rows with an unknown ID or status, and sheets of another document, are listed and left
out. In that case, everything else is merged and saved, and the exit status is 1.

With sheets, --conflicts, --accept-changed and --as-run settle only what those sheets
are involved in. Without sheets, they settle everything in the round.`,
		Example: `  espalier-cli results checkout.espalier ann.xlsx bob.xlsx
  espalier-cli results checkout.espalier retest.csv --conflicts last
  espalier-cli results release.espalier junit.xml --gate
  espalier-cli results checkout.espalier --history T2
  espalier-cli results checkout.espalier --follow-up --reorder -o next.xlsx
  espalier-cli results checkout.espalier --replan --avoid 'Payment = Invoice' -o rest.xlsx
  espalier-cli results checkout.espalier --clear --round "Release candidate" --build 412 -o rc.xlsx
  espalier-cli results checkout.espalier --round 1 --json`,
	}, "DOCUMENT [SHEET]...", r.run)
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("results takes a document, and then any sheets to merge into it")
		}
		r.sheets = args[1:]
		r.hasRenames = command.Flags().Changed("renamed") || command.Flags().Changed("removed")
		return r.check()
	}
	flags := command.Flags()
	flags.StringVar(&s.suite, "suite", "", "`name` of the suite (default: that of the last sheet, or the last suite)")
	flags.StringVar(&s.round, "round", "",
		"`name` or number of the round to show, to export, and for rows without a fingerprint")
	r.addFlags(flags)
	s.renames.addFlags(flags)
	s.dryRunFlag(flags)
	s.termFlags(flags)
	s.outputFlag(flags)
	command.MarkFlagsMutuallyExclusive("accept-changed", "as-run")
	return command
}

func (f *resultsFlags) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&f.startsRound, "clear", false, "first start the next round, which --round names; nothing is erased")
	flags.Var(optionalText(&f.build), "build", "`text` that says which build the round tests")
	flags.Var(optionalText(&f.newName), "rename-round", "give the round another `name`")
	flags.Var(choice(&f.conflicts, "policy", []conflictPolicy{takeLast, takeWorst}), "conflicts",
		"settle conflicts with the run in the last sheet, or with the worst status")
	flags.BoolVar(&f.acceptChanged, "accept-changed", false, "let outdated runs count for their tests as they are now")
	flags.BoolVar(&f.asRun, "as-run", false,
		"give outdated tests the classes that they ran with, and let the runs count")
	flags.StringArrayVar(&f.tests, "test", nil, "settle only the test with this `ID`; may be repeated")
	flags.StringArrayVar(&f.picked, "pick", nil, "settle a conflict with this `RUN`; may be repeated")
	flags.StringArrayVar(&f.deleted, "delete-run", nil, "delete a mistaken `RUN`; may be repeated")
	flags.BoolVar(&f.followUp, "follow-up", false, "add tests that check each suspect separately")
	flags.BoolVar(&f.reorder, "reorder", false, "order the remaining tests by what is still uncovered")
	flags.BoolVar(&f.replan, "replan", false, "replace the tests that are not run, within what is left of the budget")
	flags.StringVar(&f.rest.Avoid, "avoid", "", "with --replan, plan no test that meets this `CONDITION`")
	flags.BoolVar(&f.rest.EachClass, "each-class", false, "with --replan, first plan the classes that have no test")
	flags.Var(intUpTo(&f.rest.MaxTests, tree.MaxTests), "max-tests", "with --replan, there is room for `N` more tests")
	flags.Var(parsed(&f.rest.MaxDuration, tree.ParseTimeBudget), "max-duration",
		"with --replan, the `time` that is left for the round, such as 2h")
	flags.StringVar(&f.history, "history", "", "print the runs of the test with this `ID`, in all rounds")
	flags.BoolVar(&f.isGate, "gate", false, "exit with status 3 unless the criteria of the document are met")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON, with all rounds and runs of the suite")
}

func (f *resultsFlags) settles() bool { return f.conflicts != "" || f.acceptChanged || f.asRun }

// check refuses flags that cannot work together.
func (f *resultsFlags) check() error {
	switch {
	case f.conflicts == takeLast && len(f.sheets) == 0:
		return errors.New("--conflicts last needs the sheets, in order; without them, choose a run with --pick")
	case len(f.tests) > 0 && !f.settles():
		return errors.New("--test limits --conflicts, --accept-changed or --as-run; add one, or use --history")
	case f.startsRound && f.newName != nil:
		return errors.New("--rename-round does not go with --clear; name the next round with --round")
	case !f.replan && f.rest != workflow.Rest{}:
		return errors.New("--avoid, --each-class, --max-tests and --max-duration are for --replan; add it")
	case f.asJSON && f.history != "":
		return errors.New("--history does not go with --json, which prints the runs of all tests")
	default:
		return nil
	}
}
