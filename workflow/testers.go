package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"espalier/analysis"
	"espalier/export"
	"espalier/internal/safefile"
	"espalier/internal/wording"
	"espalier/prioritizer"
	"espalier/tree"
)

// MaxTesters is among how many testers a round may be divided.
const MaxTesters = 100

// TesterMark stands for a tester's name in the name of a file.
const TesterMark = "{tester}"

// ParseTesters reads names with commas between them.
func ParseTesters(text string) ([]string, error) {
	var names []string
	isComma := func(char rune) bool { return strings.ContainsRune(",，、\n", char) }
	for field := range strings.FieldsFuncSeq(text, isComma) {
		name := wording.OneLine(wording.WithoutControls(field))
		switch {
		case name == "":
		case slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) }):
			return nil, fmt.Errorf("the tester %q is named twice; give each tester another name", name)
		case len(names) == MaxTesters:
			return nil, fmt.Errorf("there are more testers than the limit of %d", MaxTesters)
		default:
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("name the testers with commas between them, such as Ann, Bob")
	}
	return names, nil
}

// Share is one tester's part of a round.
type Share struct {
	Tester string
	Tests  []tree.Test
	Time   analysis.Time
}

// String is like "Ann: 12 tests, 1h30m, with 2 changes of set-up (30m)".
func (s Share) String() string {
	return strings.TrimSuffix(s.Tester+": "+wording.Count(len(s.Tests), "test")+", "+s.Time.String(), ", ")
}

// Divide shares out the valid tests of a suite that have no status in the current round. With a time for each
// tester, a share ends when that is used up.
func (j Job) Divide(ctx context.Context, s export.Subject, testers []string, each time.Duration) ([]Share, error) {
	ctx, release := j.untilStopped(ctx)
	defer release()
	checked, err := j.checkSuite(ctx, s.Document, s.ShownSuite(), s.Terms)
	if err != nil {
		return nil, err
	}
	timed := *s.Document
	timed.Duration = analysis.UsualDuration(s.Document, checked.Suite.Tests)
	checked.Restricted = &timed
	work := remainingWork(checked)
	if open := len(work.followUps) + len(work.remaining); open == 0 {
		return nil, errors.New("every valid test has a status in this round; start the next round first")
	} else if open < len(testers) {
		const text = "there are %d testers, but only %s to run; name fewer testers"
		return nil, fmt.Errorf(text, len(testers), wording.Count(open, "test"))
	}
	shares, err := j.divide(ctx, checked, work, testers)
	for i := 0; i < len(shares) && err == nil; i++ {
		share := &shares[i]
		var most int
		most, err = analysis.MostTests(&timed, share.Tests, tree.Settings{MaxDuration: each})
		share.Tests = share.Tests[:min(len(share.Tests), cmp.Or(most, tree.MaxTests))]
		share.Time = analysis.TimeOf(&timed, share.Tests)
	}
	return shares, err
}

func (j Job) divide(ctx context.Context, suite analysis.CheckedSuite, work work, testers []string) ([]Share, error) {
	j.stage("Dividing the tests")
	places, traces, options := work.toOrder(suite)
	order, err := prioritizer.PPS(ctx, suite.Counted(), traces, options)
	if err != nil {
		return nil, err
	}
	done := len(work.executed)
	gains := gainsOf(suite.Goal, traces).Of(order)[done:]
	for i := range work.followUps { // a failure waits for these
		gains[i] = suite.Counted().Total().Weight
	}
	tests := prioritizer.Apply(prioritizer.Apply(order, places)[done:], suite.Suite.Tests)
	parts, err := prioritizer.Share(ctx, routeOf(suite.Goal, traces[done:], tests), gains, len(testers))
	shares := make([]Share, len(parts))
	for i, part := range parts {
		shares[i] = Share{Tester: testers[i], Tests: prioritizer.Apply(part, tests)}
	}
	return shares, err
}

// CheckSharedPath fails unless a path can give each tester a file of tests.
func CheckSharedPath(path string) error {
	format, err := export.FormatOf(path)
	switch {
	case err != nil:
		return err
	case !format.Has(export.Runnable):
		return fmt.Errorf("a tester cannot run tests from a %s file; write a workbook or a table", format)
	case !strings.Contains(path, TesterMark):
		return fmt.Errorf("each tester needs a file of their own; put %s into the name, as in round-%[1]s%s",
			TesterMark, format)
	}
	return nil
}

// SharedPaths returns the file of each share. Its tester's name, made safe, takes the place of [TesterMark].
func SharedPaths(shares []Share, path string) []string {
	var names safefile.Names
	paths := make([]string, len(shares))
	for i, share := range shares {
		paths[i] = strings.ReplaceAll(path, TesterMark, names.For(share.Tester))
	}
	return paths
}

// ExportShares writes the [SharedPaths] of each path. If one file fails, none is touched.
func (j Job) ExportShares(ctx context.Context, s export.Subject, shares []Share, paths ...string) error {
	ctx, release := j.untilStopped(ctx)
	defer release()
	own := make([][]string, len(shares))
	for _, path := range paths {
		if err := CheckSharedPath(path); err != nil {
			return err
		}
		for i, file := range SharedPaths(shares, path) {
			own[i] = append(own[i], file)
		}
	}
	formats, _ := formatsOf(paths) // they were checked
	s.Whole = cmp.Or(s.Whole, s.Document)
	var all prepared
	for i, share := range shares {
		suite := s.ShownSuite()
		suite.Name += " (" + share.Tester + ")"
		suite.Tests = share.Tests
		part := s
		part.Document = s.Document.WithSuite(suite)
		if err := j.prepare(ctx, &part, own[i], formats, &all); err != nil {
			return err
		}
		if part.Report != nil {
			s.Comparison = part.Report.Comparison // it is the same for all
		}
	}
	return j.write(ctx, &all)
}
