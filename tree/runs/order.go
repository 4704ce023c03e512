package runs

import (
	"cmp"
	"slices"
	"time"

	"espalier/internal/dates"
	"espalier/tree"
)

// OldRunWith stands in [tree.Run.After] for the run that a sheet of format 1 was exported with.
// Such a sheet knows only its status.
func OldRunWith(status tree.Status) tree.RunID { return tree.RunID(status) }

// isOldRetestOf reports whether a run from a sheet of format 1 follows a first run of that time.
func isOldRetestOf(run, first *tree.Run) bool {
	isOld := first.Origin == tree.FromOldSheet || first.Origin == tree.FromDocument
	return isOld && len(first.After) == 0 && slices.Contains(run.After, OldRunWith(first.Status)) &&
		!dates.SpanOf(run.Date).IsBefore(dates.SpanOf(first.Date))
}

// latest returns the runs of one test that no other is later than, in their given order.
// A run is later than those it follows; among the rest, dates decide.
func latest(runs []*tree.Run) []*tree.Run {
	if len(runs) < 2 {
		return runs
	}
	rest := notFollowed(runs)
	spans := make([]dates.Span, len(rest))
	for i, run := range rest {
		spans[i] = dates.SpanOf(run.Date)
	}
	isOvertaken := func(at int) bool {
		for i, other := range slices.Backward(rest) { // the latest run is usually the last
			span := spans[i]
			if span.First.IsZero() {
				span = timeBeside(other, rest[at], runs)
			}
			if i != at && spans[at].IsBefore(span) && !areOfOneNight(rest[at], other, span.First.Sub(spans[at].Last)) {
				return true
			}
		}
		return false
	}
	var newest []*tree.Run
	for at, run := range rest {
		if !isOvertaken(at) {
			newest = append(newest, run)
		}
	}
	return newest
}

// AutomatedIn is the header of the cell in which a run from a report names the classes or features that ran it.
const AutomatedIn = "Automated in"

// areOfOneNight reports whether two runs, so long apart, are different automated checks of a test in one night.
// The later one is then no retest, and its pass must not hide the other's failure.
func areOfOneNight(a, b *tree.Run, apart time.Duration) bool {
	const night = 12 * time.Hour
	automatedIn := func(run *tree.Run) string {
		if at := slices.IndexFunc(run.Extra, func(cell tree.Cell) bool { return cell.Header == AutomatedIn }); at >= 0 {
			return run.Extra[at].Text
		}
		return ""
	}
	return a.Origin == tree.FromReport && b.Origin == tree.FromReport && apart < night &&
		automatedIn(a) != automatedIn(b)
}

// IsWorse reports whether a status is worse than another.
func IsWorse(status, than tree.Status) bool { return severity(status) > severity(than) }

func notFollowed(runs []*tree.Run) []*tree.Run {
	followed := map[tree.RunID]bool{}
	for _, run := range runs {
		for _, id := range run.After {
			followed[id] = true
		}
	}
	rest := slices.DeleteFunc(slices.Clone(runs), func(run *tree.Run) bool {
		isRetest := func(other *tree.Run) bool { return isOldRetestOf(other, run) }
		isFollowedCopy := func(other *tree.Run) bool { return followed[other.ID] && isSameRow(run, other) }
		return followed[run.ID] || slices.ContainsFunc(runs, isFollowedCopy) ||
			followed[OldRunWith(run.Status)] && slices.ContainsFunc(runs, isRetest)
	})
	if len(rest) == 0 { // the runs follow each other in a circle, as a note may after a conflict is settled
		return slices.Clone(runs)
	}
	return rest
}

// isSameRow reports whether two rows without a fingerprint say the same of the same version of a test, as in two
// exports of one run. Both are stored, so that each is recognised when it is merged again.
func isSameRow(a, b *tree.Run) bool {
	return a.Origin == tree.FromTable && b.Origin == tree.FromTable && a.Version.Digest == b.Version.Digest &&
		slices.Equal(textsOf(a), textsOf(b))
}

// timeBeside is when a run without a date took place, for ordering it against a rival. It is no earlier than
// the runs that it follows and the rival does not.
func timeBeside(run, rival *tree.Run, all []*tree.Run) dates.Span {
	var span dates.Span
	for _, other := range all {
		if !slices.Contains(run.After, other.ID) || slices.Contains(rival.After, other.ID) {
			continue
		}
		if followed := dates.SpanOf(other.Date); followed.First.After(span.First) {
			span = followed
		}
	}
	return span
}

// inOrder sorts the runs of one test for people to read: oldest first, as far as that is known.
// Of runs that differ in nothing else, the one that says more comes last, as a tester usually adds to a row.
func inOrder(runs []*tree.Run) []*tree.Run {
	if len(runs) < 2 {
		return runs
	}
	ordered := slices.SortedStableFunc(slices.Values(runs), func(a, b *tree.Run) int {
		return cmp.Or(
			cmp.Compare(len(a.After), len(b.After)),
			dates.SpanOf(a.Date).First.Compare(dates.SpanOf(b.Date).First),
			cmp.Compare(textLength(a), textLength(b)),
		)
	})
	newest := latest(ordered)
	older := slices.DeleteFunc(slices.Clone(ordered), func(run *tree.Run) bool { return slices.Contains(newest, run) })
	return append(older, newest...)
}

func textLength(run *tree.Run) int {
	length := len(run.Tester) + len(run.Date) + len(run.Defect) + len(run.Comment)
	for _, cell := range run.Extra {
		length += len(cell.Text)
	}
	return length
}
