package native

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// sharedParts has a bit for each of testParts.
type sharedParts uint16

const allParts = ^sharedParts(0)

// testParts lists what makes a test the same in every suite, and how to copy it. A pin is no difference.
var testParts = []struct {
	key  string
	copy func(to, from *tree.Test)
}{
	{"was", func(to, from *tree.Test) { to.Was = from.Was }},
	{"name", func(to, from *tree.Test) { to.Name = from.Name }},
	{"generated", func(to, from *tree.Test) { to.IsGenerated = from.IsGenerated }},
	{"follow_up", func(to, from *tree.Test) { to.IsFollowUp = from.IsFollowUp }},
	{"duration", func(to, from *tree.Test) { to.Duration = from.Duration }},
	{"choices", func(to, from *tree.Test) { to.Classes, to.States, to.Turns = from.Classes, from.States, from.Turns }},
	{"description", func(to, from *tree.Test) { to.Description = from.Description }},
	{"expected", func(to, from *tree.Test) { to.Expected = from.Expected }},
	{"requirements", func(to, from *tree.Test) { to.Requirements = from.Requirements }},
}

func partsIn(fields map[string]*yaml.Node) sharedParts {
	var stated sharedParts
	for i, part := range testParts {
		if fields[part.key] != nil || part.key == "choices" && fields["states"] != nil {
			stated |= 1 << i
		}
	}
	return stated
}

// completed returns a test with the parts that it does not state taken from another.
func completed(test tree.Test, stated sharedParts, other *tree.Test) tree.Test {
	for i, part := range testParts {
		if stated&(1<<i) == 0 {
			part.copy(&test, other)
		}
	}
	test.Pinned = test.Pinned || other.Pinned
	return test
}

// variant is a test with the places where it occurs. Several variants may have been written with one ID.
type variant struct {
	test        tree.Test
	stated      sharedParts
	id          tree.TestID
	occurrences []*tree.Test
}

// take adds an occurrence, unless it contradicts the variant.
func (v *variant) take(test *tree.Test, stated sharedParts) bool {
	ours := completed(v.test, v.stated, test)
	theirs := completed(*test, stated, &v.test)
	if !ours.IsSameAs(&theirs) {
		return false
	}
	v.test = ours
	test.Classes = theirs.Classes                // a later occurrence need not repeat them
	if len(theirs.Classes) > len(ours.Classes) { // later occurrences have to agree with all its classes
		v.test.Classes = theirs.Classes
	}
	if stated == allParts { // format 1 has a pin in each suite, so the latest decides
		v.test.Pinned = test.Pinned
	}
	v.stated |= stated
	v.occurrences = append(v.occurrences, test)
	return true
}

// uniteTests makes one ID one test. Of tests that have the same ID and differ, the later gets a new ID.
func (r *reader) uniteTests() {
	if len(r.doc.Suites) < 2 {
		return
	}
	variants := map[tree.TestID][]*variant{}
	for s, suite := range r.doc.Suites {
		newIDs := map[tree.TestID]tree.TestID{}
		for i := range suite.Tests {
			test := &suite.Tests[i]
			if v := r.variantOf(test, r.written[s][i].stated, variants); v.id != test.ID {
				newIDs[test.ID] = v.id
			}
		}
		r.moveRuns(suite.Fingerprint, newIDs)
	}
	for writtenID, all := range variants {
		for _, v := range all {
			if v.id != writtenID {
				v.test.ID = v.id
				v.test.Was = writtenID
			}
			for _, test := range v.occurrences {
				*test = test.WithContentOf(v.test)
			}
		}
	}
}

func (r *reader) variantOf(test *tree.Test, stated sharedParts, variants map[tree.TestID][]*variant) *variant {
	known := variants[test.ID]
	for _, v := range known {
		if v.take(test, stated) {
			return v
		}
	}
	v := &variant{test: *test, stated: stated, id: test.ID, occurrences: []*tree.Test{test}}
	if len(known) > 0 {
		r.doc.LastTest++
		v.id = r.doc.LastTest
		v.test = completed(*test, stated, &known[0].test)
		v.test.Pinned = test.Pinned
		v.stated |= known[0].stated
		test.Classes = v.test.Classes
		r.notes = append(r.notes, test.Position.Problemf(
			"this test differs from %s in an earlier suite, so its ID is now %s", test.ID, v.id))
	}
	variants[test.ID] = append(known, v)
	return v
}

// moveRuns lets the runs of a suite's current round follow their tests to new IDs.
// A finished round has its own copy of the tests, with the old IDs.
func (r *reader) moveRuns(suite tree.Fingerprint, newIDs map[tree.TestID]tree.TestID) {
	if len(newIDs) == 0 {
		return
	}
	round := r.doc.CurrentRound(suite)
	move := func(run *tree.Run) {
		if id, isMoved := newIDs[run.Test]; isMoved {
			run.Test = id
		}
	}
	for _, run := range round.Runs {
		move(run)
	}
	for _, written := range r.unfinished[round.RoundID] {
		move(written.run)
	}
	slices.SortFunc(round.Runs, tree.CompareRuns)
}
