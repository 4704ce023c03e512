package results

import (
	"slices"
	"strings"

	"espalier/format/junit"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// reportedCase is a test case of a JUnit report, with the code in its name if it has one.
type reportedCase struct {
	*junit.Case
	code junit.Code
}

func (c reportedCase) label() string {
	const longest = 100
	return wording.Clip(wording.OneLine(c.Name), longest)
}

// mergeReport adds a run for each test that a report has cases for. As a report names no round, that is the target.
func (m *Merged) mergeReport(report *junit.Report, target Target) error {
	if len(report.Cases) == 0 {
		m.LeftOut = append(m.LeftOut, report.Start.Problemf("this report has no test cases"))
		return nil
	}
	if len(m.Document.Suites) == 0 {
		m.leaveOut(report.Start.Problemf("the document has no suite; " +
			"merge the report into the document that the tests were exported from"))
		return nil
	}
	if slices.ContainsFunc(report.Cases, func(c junit.Case) bool { return c.Started.IsZero() }) {
		m.Notes = append(m.Notes, tree.Position{File: report.Start.File}.Problemf(
			"this report has no timestamps, so its runs get the time at which the file was last changed"))
	}
	content := sumOfReport(report)
	for _, cases := range bySuiteInCode(report) {
		round := m.roundForCases(cases, target)
		view, err := AsOf(m.Document, round)
		if err != nil {
			return err
		}
		r := newReportReader(m, view, round, report, content)
		r.read(cases)
		m.count(r.added)
		m.Last = round
		if !r.adder.IsChanged() {
			continue
		}
		m.Document, err = takeOver(m.Document, view.WithRound(r.adder.Round()), round, false)
		if err != nil {
			return err
		}
	}
	return nil
}

// bySuiteInCode keeps the cases without a code together.
func bySuiteInCode(report *junit.Report) [][]reportedCase {
	var groups [][]reportedCase
	places := map[string]int{}
	for i := range report.Cases {
		c := reportedCase{&report.Cases[i], junit.FindCode(report.Cases[i].Name)}
		at, isKnown := places[c.code.Suite]
		if !isKnown {
			at = len(groups)
			places[c.code.Suite] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

func (m *Merged) roundForCases(cases []reportedCase, target Target) tree.RoundID {
	return m.roundFor(target, func(suite tree.Suite) int {
		tests := newTestFinder(suite)
		names := newNameMatcher(tests)
		score := 0
		for _, c := range cases {
			_, hasTest := tests.stamped[c.code.Test]
			isKnown := func(id foundID) bool { return id.isKnown }
			if hasTest || c.code.Test == 0 && slices.ContainsFunc(names.idsOf(c), isKnown) {
				score++
			}
		}
		if score > 0 && cases[0].code.IsOf(suite.Fingerprint) {
			score += len(cases)
		}
		return score
	})
}

// idsOf looks at the class only if the name has no ID, as in T12Test.paysByCard.
func (m nameMatcher) idsOf(c reportedCase) []foundID {
	if found := m.idsIn(c.Name); len(found) > 0 {
		return found
	}
	class := c.Group[strings.LastIndexAny(c.Group, "./")+1:]
	return slices.DeleteFunc(m.idsIn(class), func(id foundID) bool { return isNumber(id.text) })
}

// reportReader turns the cases for one round into runs.
type reportReader struct {
	merged  *Merged
	report  *junit.Report
	content string

	// view is the document as of the round.
	view     *tree.Document
	index    *tree.Index
	suite    tree.Suite
	tests    *testFinder
	names    nameMatcher
	comparer *runs.Comparer

	adder *runs.Adder
	added RoundMerged
}

func newReportReader(
	merged *Merged, view *tree.Document, round tree.RoundID, report *junit.Report, content string,
) *reportReader {
	index := tree.NewIndex(view.Root)
	suite := view.Suite(round.Suite)
	tests := newTestFinder(suite)
	return &reportReader{
		merged:   merged,
		report:   report,
		content:  content,
		view:     view,
		index:    index,
		suite:    suite,
		tests:    tests,
		names:    newNameMatcher(tests),
		comparer: runs.NewComparer(view, index),
		adder:    runs.NewAdder(view.Round(round)),
		added:    RoundMerged{RoundID: round},
	}
}

// execution is the cases that ran one version of a test.
type execution struct {
	test tree.Test
	// digest is empty if the cases have no code.
	digest tree.Digest
	cases  []reportedCase
}

func (r *reportReader) read(cases []reportedCase) {
	type key struct {
		test   tree.TestID
		digest tree.Digest
	}
	var executions []execution
	places := map[key]int{}
	for _, c := range cases {
		test, problem := r.testOf(c)
		if problem != nil {
			r.merged.leaveOut(*problem)
			continue
		}
		at, isKnown := places[key{test.ID, c.code.Digest}]
		if !isKnown {
			at = len(executions)
			places[key{test.ID, c.code.Digest}] = at
			executions = append(executions, execution{test: test, digest: c.code.Digest})
		}
		executions[at].cases = append(executions[at].cases, c)
	}
	for _, e := range executions {
		r.add(e)
	}
}

func (r *reportReader) testOf(c reportedCase) (tree.Test, *tree.Problem) {
	refuse := func(format string, args ...any) (tree.Test, *tree.Problem) {
		problem := c.At.Problemf("the test case %q "+format, append([]any{c.label()}, args...)...)
		return tree.Test{}, &problem
	}
	if c.Status == tree.NotRun {
		return refuse("has the unknown status %q", c.Message)
	}
	found := []foundID{{text: c.code.Test.String()}}
	found[0].place, found[0].isKnown = r.tests.stamped[c.code.Test]
	if c.code.Test == 0 {
		found = r.names.idsOf(c)
	}
	switch id, isClear := theID(found, r.suite, r.index); {
	case len(found) == 0:
		return refuse("(%s) has no ID of a test in its name", c.Status)
	case !isClear:
		return refuse("has several IDs in its name; give each test a case of its own")
	case !id.isKnown:
		return refuse("is for %s, which %q does not have", id.text, r.suite.Name)
	case id.place == severalTests:
		return refuse("is for %s, and several tests of %q have that ID", id.text, r.suite.Name)
	case r.isForeign(c.code, r.suite.Tests[id.place]):
		return refuse("is from another document, or from a suite that was never saved")
	default:
		return r.suite.Tests[id.place], nil
	}
}

// isForeign reports whether a code has only its ID in common with a test.
func (r *reportReader) isForeign(code junit.Code, test tree.Test) bool {
	isItsSuite := func(suite tree.Suite) bool { return code.IsOf(suite.Fingerprint) }
	return code.Test != 0 && !slices.ContainsFunc(r.merged.Document.Suites, isItsSuite) &&
		r.comparer.Digest(test, nil).Classes != code.Digest.Classes
}

// add makes a run of an execution, unless the suite has it in some round.
func (r *reportReader) add(e execution) {
	run := e.run(r.report.Written)
	idIn := e.identity(run, r.content)
	run.ID = idIn(r.added.RoundID)
	run.Version = r.comparer.Version(e.test, nil)
	if e.digest != (tree.Digest{}) && e.digest != run.Version.Digest {
		run.Version = &tree.Version{Digest: e.digest}
	}
	note := func(format string, args ...any) {
		r.merged.Notes = append(r.merged.Notes, e.cases[0].At.Problemf(format, args...))
	}
	if r.view.Round(r.added.RoundID).WasDeleted(run.ID) {
		note("this run was deleted from the document, so it is not merged again")
		return
	}
	if r.adder.Find(run) == nil {
		if round, isOld := r.otherRoundWith(e, run, idIn); isOld {
			note("this run is in %q already, so it does not count for another round", round.Title())
			return
		}
		if r.adder.Add(run) {
			r.added.Results++
		}
	}
	r.merged.Read = append(r.merged.Read, run.ID)
}

// otherRoundWith keeps a report that was left over from an earlier build from passing for this one.
func (r *reportReader) otherRoundWith(
	e execution, run *tree.Run, idIn func(tree.RoundID) tree.RunID,
) (tree.Round, bool) {
	for _, round := range r.merged.Document.RoundsOf(r.suite.Fingerprint) {
		own := round.RunsOf(run.Test)
		if len(own) == 0 || round.RoundID == r.added.RoundID {
			continue
		}
		id := idIn(round.RoundID)
		isSame := func(other *tree.Run) bool { return other.ID == id && (e.isDated() || other.Date == run.Date) }
		if slices.ContainsFunc(own, isSame) {
			return round, true
		}
	}
	return tree.Round{}, false
}
