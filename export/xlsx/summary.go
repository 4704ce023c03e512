package xlsx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/analysis"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

var sheetPurposes = map[string]string{
	testsSheet:        "The tests to run, and the place for their results",
	coverageSheet:     "How much the first tests cover, and how many reach 80, 90 and 95%",
	modelSheet:        "The classification tree, with the weights, rules and settings behind the tests",
	requirementsSheet: "The tests and results for each requirement",
	printoutSheet:     "Each test on one page, to print and fill in by hand",
}

func (b *workbook) writeSummary(t *testTable) {
	p := b.newPortrait(summarySheet)
	p.write(titleLook, b.Document.Name())
	p.write(headingLook, b.roundText())
	p.write(paragraphLook, b.Document.Root.Description)
	p.write(paragraphLook.bolder(), strings.TrimPrefix(b.Suite.Name+": "+b.Coverage.Summary(), ": "))
	if terms := b.Coverage.Terms(); terms.Cover != "" || terms.Where != "" || terms.Sequences != "" {
		p.write(paragraphLook, "All coverage is of the goal: "+terms.Goal())
	}
	if len(b.Tests) > 0 && !b.Unplanned.IsEmpty() {
		p.write(paragraphLook.in(ochre), "There is no test for "+b.Unplanned.String()+".")
	}
	if len(b.Violations) > 0 {
		p.write(paragraphLook.in(red), fmt.Sprintf("Invalid, and counted as covering nothing: %s. "+
			"The Tests sheet says why.", wording.Count(len(b.Violations), "test")))
	}
	p.writeDecision()

	p.heading("How to fill it in")
	p.write(paragraphLook, "1. Run the tests on the Tests sheet in the order of their rank.")
	p.write(paragraphLook, "2. Choose each test's status from the list, "+
		"and add tester, date, defect and comment in the yellow cells.")
	p.write(paragraphLook, "3. Save the file and send it back. "+
		"You may sort, filter and add columns, but do not change the IDs and classes.")
	if t.hasStates() {
		p.write(paragraphLook, "A sequence is one test. Go through its numbered states in order, "+
			"and give its status in the row above them. If it fails, type the number under Failed state.")
	}
	if b.Progress.Counts.HasResults() {
		p.write(paragraphLook, "For a retest, type the new status and date over the old ones. Earlier runs are kept.")
	}

	p.writeStatusCounts(t)
	p.writeUnsettled()
	p.writeProgress(t)
	p.writeSuspects()
	p.writeTrend()

	p.heading("Sheets")
	link := textLook.in(blue)
	link.underlined = true
	for _, name := range b.sheets()[1:] {
		b.check(b.file.SetCellHyperLink(p.name, place{1, p.next()}.String(), name+"!A1", "Location"))
		p.add(link.text(name).across(2), textLook.text(sheetPurposes[name]).across(rest))
	}
	p.finish()
}

func (b *workbook) roundText() string {
	if b.Round.IsFinished() {
		return b.Round.Label() + " (finished)"
	}
	return b.Round.Label()
}

// writeUnsettled counts what the statuses do not show. It is also the key to the colours on the Tests sheet.
func (p *page) writeUnsettled() {
	const span = 2
	conflicts, outdated, removed := p.Conflicts(), p.Outdated(), p.Removed
	if len(conflicts)+len(outdated)+len(removed) == 0 {
		return
	}
	p.write(headingLook, "To check, as of the export")
	p.add(
		headerLook.text("What").across(span),
		headerLook.atRight().text("Tests"),
		headerLook.text("Which, and why").across(rest))
	list := p.TestLister()
	add := func(label cell, tests []tree.TestID, why string) {
		if len(tests) > 0 {
			p.add(label.across(span), countLook.count(len(tests)), textLook.text(list(tests)+": "+why).across(rest))
		}
	}
	add(textLook.tinted(conflictTint).text("In conflict"), conflicts,
		"the runs disagree, and it is not known which came last. The worst result counts.")
	add(textLook.tinted(outdatedTint).text("Outdated"), outdated,
		"changed since the last run, and so counted as not run.")
	add(textLook.tinted(tints[tree.Failed]).text("Failed, and removed"), removed,
		"no longer in the suite, and not in any figure.")
	p.add()
}

func (p *page) writeStatusCounts(t *testTable) {
	const label, count = 1, 2
	p.heading("Progress")
	top := p.next()
	p.add(headerLook.text("Status"), headerLook.atRight().text("Tests"), headerLook.atRight().text("Share"))
	first := p.next()
	total := place{count, p.next() + len(analysis.ResultsFirst)}
	add := func(title cell, tests cell) {
		share := shareLook.number(*tests.number/float64(max(t.tests, 1))).
			withFormula("%s/MAX(%s,1)", place{count, p.next()}, total.absolute())
		share.bold = tests.bold
		p.add(title, tests, share)
	}
	for _, status := range analysis.ResultsFirst {
		tests := countLook.count(p.Progress.Counts[status]).
			withFormula("COUNTIF(%s,%s)", t.reference(t.status), quoted(status.Title()))
		if t.hasStates() { // a state may have a status too, but it has no added weight
			tests = tests.withFormula(`COUNTIFS(%s,%s,%s,">=0")`,
				t.reference(t.status), quoted(status.Title()), t.reference(t.added))
		}
		if status == tree.NotRun { // so that an emptied cell counts too
			tests = tests.withFormula("%s-SUM(%s)", total, columnArea(count, first, p.next()-1))
		}
		add(textLook.tinted(tints[status]).text(status.Title()), tests)
	}
	all := countLook.bolder().count(t.tests).withFormula("COUNTA(%s)", t.reference(t.id))
	if t.hasStates() {
		all = all.withFormula("COUNT(%s)", t.reference(t.added))
	}
	add(textLook.bolder().text("All tests"), all)

	series := excelize.ChartSeries{
		Name:       place{count, top}.on(p.name),
		Categories: columnArea(label, first, total.row-1).on(p.name),
		Values:     columnArea(count, first, total.row-1).on(p.name),
	}
	for i, status := range analysis.ResultsFirst {
		series.DataPoint = append(series.DataPoint, excelize.ChartDataPoint{Index: i, Fill: solid(tints[status].slice)})
	}
	const chartColumn = 5 // leaves one empty column after the table
	cells := area{place{chartColumn, top - 1}, place{len(p.widths), total.row + 1}}
	p.addChart(cells, "Tests by status", &excelize.Chart{
		Type:     excelize.Doughnut,
		HoleSize: 55,
		Series:   []excelize.ChartSeries{series},
		Legend:   excelize.ChartLegend{Position: "right", Font: &chartFont},
	})
}

func (p *page) writeProgress(t *testTable) {
	const span = 2
	p.write(headingLook, p.Coverage.Title())
	header := headerLook.atRight()
	p.add(
		headerLook.text("Tests").across(2*span),
		header.text("Now, at least").across(span),
		header.text("At the export, exactly").across(span))
	planned := place{3*span + 1, p.next()}
	add := func(label string, exact float64, now cell) {
		p.add(textLook.text(label).across(2*span), now.across(span), shareLook.number(shown(exact)).across(span))
	}
	add("Planned: all tests", p.Progress.Planned, shareLook.bolder().number(shown(p.Progress.Planned)))
	counted, uncounted := []tree.Status{tree.Passed, tree.Failed}, "Blocked and skipped tests do not count."
	if t.hasStates() {
		counted = counted[:1]
		uncounted += " Failed tests count only after the merge, as a sequence may have stopped early."
	}
	executed := p.lowerBound(t, planned, counted...)
	add("Executed: those that passed or failed", p.Progress.Executed, executed)
	add("Passed", p.Progress.Passed, p.lowerBound(t, planned, tree.Passed))
	if outlook := p.Progress.Outlook(); outlook != "" && p.Progress.Counts.HasResults() {
		p.write(paragraphLook, "At the export: "+outlook+".")
	}
	p.write(noteLook, "“Now, at least” follows the Status cells, and sums the tests' added weights. "+
		"That is exact as long as no test is left out in the order of rank. "+
		"Otherwise the true coverage may be higher, and Espalier calculates it when the results are merged. "+
		uncounted)
}

// lowerBound sums the added weights of the tests with some statuses. The sum is not rounded up
// to 100% while another test adds anything.
func (p *page) lowerBound(t *testTable, planned place, statuses ...tree.Status) cell {
	status := t.reference(t.status)
	added := t.reference(t.added)
	var sums, others []string
	for _, s := range statuses {
		sums = append(sums, fmt.Sprintf("SUMIF(%s,%s,%s)", status, quoted(s.Title()), added))
		others = append(others, status+","+quoted("<>"+s.Title()))
	}
	nearlyAll := shown(1 - 1e-9) // the highest share that is not shown as 100%
	total := 0.0
	most := shown(p.Progress.Planned)
	for i, test := range p.Tests {
		if weight := p.addedWeight(i + 1); slices.Contains(statuses, test.Result.Status) {
			total += weight
		} else if weight > 0 {
			most = nearlyAll
		}
	}
	return shareLook.bolder().number(min(total, most)).withFormula(`MIN(%s,IF(COUNTIFS(%s,%s,">0")=0,%s,%g))`,
		strings.Join(sums, "+"), strings.Join(others, ","), added, planned, nearlyAll)
}

func (p *page) writeSuspects() {
	if len(p.Suspects) == 0 {
		return
	}
	const span = 6
	p.heading("Suspects at the export")
	p.add(
		headerLook.text("In failed tests, and in none that passed").across(span),
		headerLook.text("Failed tests").across(rest))
	list := p.TestLister()
	for _, suspect := range p.Suspects {
		p.add(textLook.text(suspect.Text).across(span), textLook.text(list(suspect.Failed)).across(rest))
	}
	if slices.ContainsFunc(p.Tests, func(test runs.Test) bool { return test.FailedBefore() }) {
		p.write(noteLook, "A test that failed in this round counts as failed here, even if it passed a retest.")
	}
}
