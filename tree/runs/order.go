package runs

import (
	"cmp"
	"slices"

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
	return slices.DeleteFunc(slices.Clone(rest), func(run *tree.Run) bool {
		span := dates.SpanOf(run.Date)
		return slices.ContainsFunc(rest, func(other *tree.Run) bool {
			return other != run && span.IsBefore(timeBeside(other, run, runs))
		})
	})
}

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

// timeBeside is when a run took place, for ordering it against a rival. Without a date, it is no earlier than
// the runs that it follows and the rival does not.
func timeBeside(run, rival *tree.Run, all []*tree.Run) dates.Span {
	span := dates.SpanOf(run.Date)
	if !span.First.IsZero() {
		return span
	}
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
