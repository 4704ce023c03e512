package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"espalier/export"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/workflow/results"
)

func (s *invocation) roundFlag(flags *pflag.FlagSet) {
	flags.StringVar(&s.round, "round", "", "`name` or number of a round of the suite (default: the current one)")
}

// pickRound returns the round of a suite that the user means. A name is preferred to a number.
func (s *invocation) pickRound(path string, doc *tree.Document, suite tree.Fingerprint) (tree.RoundID, error) {
	wanted := strings.TrimSpace(s.round)
	if wanted == "" {
		return doc.CurrentRound(suite).RoundID, nil
	}
	rounds := doc.RoundsOf(suite)
	number := "R" + strings.TrimPrefix(strings.ToUpper(wanted), "R")
	for _, isMeant := range []func(tree.Round) bool{
		func(round tree.Round) bool { return round.Title() == wanted },
		func(round tree.Round) bool { return strings.EqualFold(round.Title(), wanted) },
		func(round tree.Round) bool { return round.Number.String() == number },
	} {
		if at := slices.IndexFunc(rounds, isMeant); at >= 0 {
			return rounds[at].RoundID, nil
		}
	}
	newestFirst := slices.Clone(rounds)
	slices.Reverse(newestFirst)
	known := wording.List(newestFirst, listedAtOnce, func(round tree.Round) string {
		return fmt.Sprintf("%s %q", round.Number, round.Title())
	})
	return tree.RoundID{}, tree.Position{File: path}.Problemf(
		"%q has no round %q; it has %s; 'espalier-cli results --clear' starts the next",
		doc.Suite(suite).Name, wanted, known)
}

func isCurrent(doc *tree.Document, round tree.RoundID) bool {
	return doc.CurrentRound(round.Suite).RoundID == round
}

// subjectOf returns a round for an export. A finished one has the tree and the tests that it ended with.
func (s *invocation) subjectOf(doc *tree.Document, round tree.RoundID) (export.Subject, error) {
	view, err := results.AsOf(doc, round)
	return export.Subject{Document: view, Whole: doc, Suite: round.Suite, Terms: s.terms}, err
}

func recordOf(doc *tree.Document, round tree.RoundID) (*runs.Record, error) {
	view, err := results.AsOf(doc, round)
	if err != nil {
		return nil, err
	}
	return runs.NewRecord(view, tree.NewIndex(view.Root), view.Suite(round.Suite)), nil
}

// flagsFor returns the flags that pick a round, each after a space. The default round needs none.
func flagsFor(doc *tree.Document, round tree.RoundID) string {
	flags := ""
	if doc.LastSuite().Fingerprint != round.Suite {
		flags += fmt.Sprintf(" --suite %q", doc.Suite(round.Suite).Name)
	}
	if !isCurrent(doc, round) {
		flags += fmt.Sprintf(" --round %q", doc.Round(round).Title())
	}
	return flags
}

// testsShownAs lists the tests of a suite that testers know by an ID.
func testsShownAs(suite tree.Suite, id string) []tree.TestID {
	shown := tree.OwnIDsOf(suite)
	return slices.DeleteFunc(tree.IDsOf(suite.Tests), func(test tree.TestID) bool {
		return !strings.EqualFold(shown.Of(test), strings.TrimSpace(id))
	})
}
