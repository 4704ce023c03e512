package results_test

import (
	"maps"
	"slices"

	"espalier/tree"
)

// This file is the model that random histories are checked against. It knows what each tester saw and typed,
// because it watched them. So it needs no fingerprints and no checksums, and it shares no code with the product.

// class is a class at some time. No name is ever used twice, so a first name can identify a node.
type class struct {
	// identity is the name that the class got when it was added, or when it was renamed into another class.
	identity       string
	classification string
	isBadInput     bool
	// values and expected are empty, or a text that was never used before.
	values, expected string
}

// spec is the tree and its script at some time.
type spec struct {
	// classes goes by the names that they have at this time.
	classes map[string]class
	steps   string
	// renamed has the identities of the classes and classifications that have got another name.
	renamed []string
}

func (s spec) clone() spec { return spec{maps.Clone(s.classes), s.steps, slices.Clone(s.renamed)} }

func (s spec) has(identity string) bool {
	classes := slices.Collect(maps.Values(s.classes))
	return slices.ContainsFunc(classes, func(c class) bool { return c.identity == identity })
}

// classesOf returns the classes of a test, by their classifications.
func (s spec) classesOf(index *tree.Index, ids []tree.NodeID) map[string]class {
	classes := map[string]class{}
	for _, id := range ids {
		c := s.classes[index.Node(id).Name]
		classes[c.classification] = c
	}
	return classes
}

// cells is the part of a row that testers fill in. notes and actual are columns that they add.
type cells struct{ status, tester, date, defect, comment, notes, actual string }

// typedOver returns the run in a row, given what the row was exported with. It is empty if nothing was typed.
func (c cells) typedOver(exported cells) cells {
	isTyped := func(now, before string) bool { return now != "" && now != before }
	run := cells{status: c.status}
	if isTyped(c.tester, exported.tester) || isTyped(c.date, exported.date) {
		run.tester, run.date = c.tester, c.date
	}
	if isTyped(c.defect, exported.defect) {
		run.defect = c.defect
	}
	if isTyped(c.comment, exported.comment) {
		run.comment = c.comment
	}
	if isTyped(c.notes, exported.notes) || isTyped(c.actual, exported.actual) {
		run.notes, run.actual = c.notes, c.actual
	}
	switch isStatusTyped := isTyped(c.status, exported.status); {
	case isStatusTyped && exported.status != "": // the cells that were not touched belong to the earlier run
		return run
	case isStatusTyped || run != cells{status: c.status}:
		return c
	default:
		return cells{}
	}
}

// handout is a test as a tester got it.
type handout struct {
	round   tree.RoundID
	test    tree.TestID
	classes []class
	// removed has those of the classes that were gone from the tree already.
	removed []class
	steps   string
	// after has the runs of this test and round that had been merged by then.
	after []*run
	// edits counts the changes to the tree and the suites until then.
	edits int
}

// run is one execution.
type run struct {
	handout
	cells
	hasFingerprint, showsClasses, showsExpected bool
	// isLate says that the document had changed by the time of the merge.
	isLate bool
}

// isUnsure reports whether a run may be taken for outdated, as its row does not say enough about what was run.
func (r *run) isUnsure() bool { return r.isLate && (!r.hasFingerprint || !r.showsClasses) }

// fit is whether a run counts for a test.
type fit int

const (
	outdated fit = iota
	mayCount
	counts
)

// fitOf compares a run with a test. The test may have gained classes, and the tree may have lost harmless ones.
func (s spec) fitOf(r *run, test map[string]class) fit {
	if r.isLate && !r.hasFingerprint && !r.showsClasses {
		return mayCount // it has nothing but an ID to go by
	}
	result, hasSameSteps := counts, r.steps == s.steps
	for _, ran := range r.classes {
		now := test[ran.classification]
		result = min(result, s.fitOfClass(r, ran, now))
		hasSameSteps = hasSameSteps && now.values == ran.values // a lost class takes its values with it
	}
	// The steps in a row need not show every value.
	if mayHideSteps := r.isLate && !r.hasFingerprint; !hasSameSteps && !mayHideSteps {
		return outdated
	}
	if !hasSameSteps || r.isUnsure() {
		return min(result, mayCount)
	}
	return result
}

// fitOfClass compares a class that was run with the one that the test has in its place, which may be none.
func (s spec) fitOfClass(r *run, ran, now class) fit {
	isLost := now.identity == "" && !s.has(ran.identity) && !ran.isBadInput && ran.expected == ""
	switch {
	case now.identity == ran.identity && now.expected == ran.expected:
		return counts
	case now.identity == ran.identity && r.isLate && !r.hasFingerprint && !r.showsExpected:
		return mayCount // it is taken for the expected result at the time of the merge
	case isLost && (slices.Contains(s.renamed, ran.identity) || slices.Contains(s.renamed, ran.classification)):
		return mayCount // the earlier names of a node are deleted with it
	case isLost:
		return counts
	case !r.hasFingerprint && slices.Contains(r.removed, ran): // it was in none of the class columns
		return mayCount
	default:
		return outdated
	}
}

func (r *run) hasLaterDateThan(other *run) bool {
	const day = len("2027-01-05")
	if r.date == "" || other.date == "" {
		return false
	}
	haveTimes := len(r.date) > day && len(other.date) > day
	return r.date[:day] > other.date[:day] || haveTimes && r.date > other.date
}

// latestOf returns the runs with a status that no other is later than.
// The date of a run that has been retested may have been wrong, so the runs that only it is later than are doubtful.
func latestOf(all []*run) (latest, doubtful []*run) {
	all = slices.DeleteFunc(slices.Clone(all), func(r *run) bool { return r.status == "" })
	isRetested := func(r *run) bool {
		return slices.ContainsFunc(all, func(other *run) bool { return slices.Contains(other.after, r) })
	}
	for _, r := range all {
		later := slices.DeleteFunc(slices.Clone(all), func(other *run) bool {
			return !other.hasLaterDateThan(r) || slices.Contains(r.after, other)
		})
		if isRetested(r) || slices.ContainsFunc(later, func(other *run) bool { return !isRetested(other) }) {
			continue
		}
		latest = append(latest, r)
		if len(later) > 0 {
			doubtful = append(doubtful, r)
		}
	}
	return latest, doubtful
}

// standing is what the model says of a test.
type standing struct {
	// status is the worst of the runs that surely count. It is the test's status if isSure.
	status                         string
	isSure, isConflict, isOutdated bool
	// sure has the latest runs that count, and fitting also those that may count.
	sure, fitting []*run
}

func (s spec) standingOf(test map[string]class, all []*run) standing {
	bestFirst := []string{"", "Passed", "Skipped", "Blocked", "Failed"}
	latest, doubtful := latestOf(all)
	st := standing{isSure: len(doubtful) == 0}
	for _, r := range latest {
		fit := s.fitOf(r, test)
		if slices.Contains(doubtful, r) {
			fit = min(fit, mayCount)
		}
		switch fit {
		case outdated:
			continue
		case mayCount:
			st.isSure = false
		case counts:
			st.sure = append(st.sure, r)
			st.isConflict = st.isConflict || st.status != "" && st.status != r.status
			st.status = bestFirst[max(slices.Index(bestFirst, st.status), slices.Index(bestFirst, r.status))]
		}
		st.fitting = append(st.fitting, r)
	}
	st.isOutdated = len(latest) > 0 && len(st.fitting) == 0
	return st
}

// covers reports whether a run has tested a combination. Bad input masks the combinations that are without it.
func (r *run) covers(combination, test map[string]class) bool {
	ran := r.classes
	if r.isLate && !r.hasFingerprint && !r.showsClasses {
		ran = slices.Collect(maps.Values(test))
	}
	isMasked := slices.ContainsFunc(ran, func(c class) bool { return c.isBadInput })
	for _, wanted := range combination {
		if !slices.ContainsFunc(ran, func(c class) bool { return c.identity == wanted.identity }) {
			return false
		}
		isMasked = isMasked && !wanted.isBadInput
	}
	return !isMasked
}

// ledger has all runs that were merged.
type ledger struct{ runs, deleted []*run }

func (l *ledger) runsOf(round tree.RoundID, test tree.TestID) []*run {
	return slices.DeleteFunc(slices.Clone(l.runs), func(r *run) bool { return r.round != round || r.test != test })
}

// add reports whether a run is new. A row that has lost its fingerprint is the same run as one that says the same.
func (l *ledger) add(r *run) bool {
	saysTheSame := func(other *run) bool {
		return other.round == r.round && other.test == r.test && other.cells == r.cells
	}
	isKnown := func(other *run) bool {
		if !saysTheSame(other) || r.hasFingerprint != other.hasFingerprint {
			return saysTheSame(other) && !r.hasFingerprint
		}
		return slices.Equal(r.after, other.after) && slices.Equal(r.classes, other.classes) && r.steps == other.steps &&
			(r.hasFingerprint || r.showsClasses == other.showsClasses)
	}
	wasDeleted := r.hasFingerprint && slices.ContainsFunc(l.deleted, isKnown)
	if wasDeleted || slices.ContainsFunc(l.runs, isKnown) {
		return false
	}
	l.runs = slices.DeleteFunc(l.runs, func(other *run) bool {
		return saysTheSame(other) && r.hasFingerprint && !other.hasFingerprint && !slices.Contains(r.after, other)
	})
	l.runs = append(l.runs, r)
	return true
}
