package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxRounds is how many rounds a suite may have.
const MaxRounds = 10_000

// RoundNumber counts the rounds of a suite from 1. A number is never given out again.
type RoundNumber int

func (n RoundNumber) String() string { return "R" + strconv.Itoa(int(n)) }

// ParseRoundNumber reads a number as [RoundNumber.String] writes it.
func ParseRoundNumber(text string) (RoundNumber, error) {
	digits, hasPrefix := strings.CutPrefix(text, "R")
	number, err := strconv.Atoi(digits)
	if !hasPrefix || err != nil || number < 1 || number > MaxRounds {
		return 0, fmt.Errorf("%q is not a valid round; write R and a number up to %d, such as R2", text, MaxRounds)
	}
	return RoundNumber(number), nil
}

// RoundID identifies a round within its document.
type RoundID struct {
	Suite  Fingerprint
	Number RoundNumber
}

// Compare orders rounds by suite, and then by number.
func (id RoundID) Compare(other RoundID) int {
	return cmp.Or(cmp.Compare(id.Suite, other.Suite), cmp.Compare(id.Number, other.Number))
}

// Round is one pass over a suite. It outlasts its suite, as the history of its tests.
type Round struct {
	RoundID
	// Name and Build may be empty.
	Name, Build string
	// Runs is sorted by [CompareRuns], so it does not depend on the order in which sheets were merged.
	Runs []*Run
	// Deleted lists, in ascending order, the runs that a user has deleted. Merging does not bring them back.
	Deleted []RunID
	// Frozen is set once the round is finished.
	Frozen   Frozen
	Comments Comments
}

// Frozen is the file of a document as it was at the end of a round, with only that round's suite and no rounds.
// It is read only when someone looks at the round.
type Frozen string

// IsFinished reports whether a later round has been started.
func (r Round) IsFinished() bool { return r.Frozen != "" }

// Title is the round's name, or else one such as "Round 2".
func (r Round) Title() string { return cmp.Or(r.Name, fmt.Sprintf("Round %d", r.Number)) }

// Label is the title with the build, if there is one.
func (r Round) Label() string {
	if r.Build == "" {
		return r.Title()
	}
	return r.Title() + ", build " + r.Build
}

// RunsOf returns the runs of a test.
func (r Round) RunsOf(test TestID) []*Run {
	byTest := func(run *Run, id TestID) int { return cmp.Compare(run.Test, id) }
	start, _ := slices.BinarySearchFunc(r.Runs, test, byTest)
	end := start
	for end < len(r.Runs) && r.Runs[end].Test == test {
		end++
	}
	return r.Runs[start:end:end]
}

// WasDeleted reports whether a user has deleted a run.
func (r Round) WasDeleted(run RunID) bool {
	_, found := slices.BinarySearch(r.Deleted, run)
	return found
}

// Round returns a round. One that the document does not store yet is empty.
func (d *Document) Round(id RoundID) Round {
	if at, found := d.placeOfRound(id); found {
		return d.Rounds[at]
	}
	return Round{RoundID: id}
}

func (d *Document) placeOfRound(id RoundID) (at int, found bool) {
	return slices.BinarySearchFunc(d.Rounds, id, func(round Round, id RoundID) int { return round.Compare(id) })
}

// RoundsOf lists the rounds of a suite, oldest first. There is always one, as the first appears by itself.
func (d *Document) RoundsOf(suite Fingerprint) []Round {
	start, _ := d.placeOfRound(RoundID{suite, 0})
	end, _ := d.placeOfRound(RoundID{suite, MaxRounds + 1})
	if start == end {
		return []Round{{RoundID: RoundID{suite, 1}}}
	}
	return d.Rounds[start:end:end]
}

// CurrentRound returns the latest round of a suite.
func (d *Document) CurrentRound(suite Fingerprint) Round {
	rounds := d.RoundsOf(suite)
	return rounds[len(rounds)-1]
}

// WithRound returns a copy of d that has round, in place of the one with its ID.
func (d *Document) WithRound(round Round) *Document {
	next := *d
	next.Rounds = slices.Clone(d.Rounds)
	if at, found := d.placeOfRound(round.RoundID); found {
		next.Rounds[at] = round
	} else {
		next.Rounds = slices.Insert(next.Rounds, at, round)
	}
	return &next
}

// RoundsUpTo lists a round and the earlier ones of its suite.
func (d *Document) RoundsUpTo(id RoundID) []Round {
	return slices.DeleteFunc(slices.Clone(d.RoundsOf(id.Suite)), func(r Round) bool { return r.Number > id.Number })
}
