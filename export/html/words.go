package html

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// functions is how the template writes figures.
var functions = template.FuncMap{
	"count":    wording.Count,
	"number":   wording.Number,
	"percent":  func(share float64) string { return analysis.Percent(share, 1) },
	"weight":   weight,
	"length":   func(share float64) string { return wording.Percent(share, 2) },
	"ratio":    func(part, whole float64) float64 { return part / whole },
	"class":    func(status tree.Status) string { return cmp.Or(string(status), "open") },
	"portions": portions,
	"sentence": sentence,
	"yield":    yield,
	"tone":     func(state analysis.RequirementState) string { return requirementTones[state] },
	"first":    func(most int, names []string) excerpt[string] { return excerptOf(names, most, same) },
}

// requirementTones gives each state the colour of a status.
var requirementTones = map[analysis.RequirementState]string{
	analysis.RequirementMet:      "passed",
	analysis.RequirementFailing:  "failed",
	analysis.RequirementUnproven: "open",
	analysis.RequirementUntested: "blocked",
}

// weight writes the share of one combination, which is tiny in a large tree.
func weight(share float64) string {
	const decimals, smallest, largest = 5, 1e-7, 1e-4 // the shares that need five decimals of a percent
	if share >= smallest && share < largest {
		return wording.Percent(share, decimals)
	}
	return diagram.Percent(share)
}

// sentence starts a text of ours with a capital, and ends it with a full stop.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}

// yield says what a step brings, and what it takes.
func yield(step analysis.NextStep) string {
	text := sentence(step.Gain())
	if cost := step.Cost(); cost != "" {
		text += " It takes " + cost + "."
	}
	return text
}

// isOrAre returns the verb that goes with a number of things.
func isOrAre(count int) string { return english.PluralWord(count, "is", "are") }

// Headline is the report's main sentence.
func (p page) Headline() string {
	counts := p.Progress.Counts
	executed := counts.Executed()
	tests := wording.Count(counts.Total(), "test")
	progress := fmt.Sprintf("%s of %s %s been executed",
		wording.Number(executed), tests, english.PluralWord(executed, "has", "have"))
	switch {
	case counts.Total() == 0:
		return "No tests are planned yet."
	case executed == 0:
		tests = p.Coverage.Length()
		return fmt.Sprintf("%s %s planned, to cover %s.", tests, isOrAre(counts.Total()), p.ofWhole(p.Progress.Planned))
	case counts[tree.Passed] == counts.Total() && executed > 1:
		return fmt.Sprintf("All %s have passed.", tests)
	case counts[tree.Failed] == 0 && p.Retested.Total()+p.Gone.Total() > 0:
		return fmt.Sprintf("%s, and %s passed.", progress, english.PluralWord(executed, "it has", "they have"))
	case counts[tree.Failed] == 0:
		return progress + ", and none failed."
	default:
		return fmt.Sprintf("%s, and %s failed.", progress, wording.Number(counts[tree.Failed]))
	}
}

// ofWhole describes a share of the weight, as "91.0% of the pairs, weighted by usage".
func (p page) ofWhole(share float64) string {
	if share == 1 {
		return "every " + p.Coverage.Noun() + p.ofClasses()
	}
	words := analysis.Percent(share, 1) + " of the " + p.Coverage.Nouns() + p.ofClasses()
	if p.Coverage.IsWeighted() {
		words += ", weighted by " + string(p.Coverage.Weights)
	}
	return words
}

func (p page) ofClasses() string {
	switch {
	case p.Coverage.Terms().Cover != "":
		return " of the goal"
	case p.Coverage.Noun() == "class" || p.CoversChanges():
		return ""
	default:
		return " of classes"
	}
}

// Lead says how much has been covered, and what further tests bring.
func (p page) Lead() []string {
	var sentences []string
	progress := p.Progress
	switch {
	case progress.Counts.Executed() == 0 && progress.Outdated+p.Retested.Total()+p.Gone.Total() > 0:
		sentences = append(sentences, "No test counts as executed.")
	case progress.Counts.Executed() == 0:
		sentences = append(sentences, "No test has been executed yet.")
	case progress.Counts[tree.Failed] == 0:
		sentences = append(sentences, fmt.Sprintf("The executed tests cover %s.", p.ofWhole(progress.Executed)))
	default:
		sentences = append(sentences, fmt.Sprintf("The executed tests cover %s; those that passed cover %s.",
			p.ofWhole(progress.Executed), analysis.Percent(progress.Passed, 1)))
	}
	if p.Suite.HasSequences() && progress.Counts[tree.Failed] > 0 {
		sentences = append(sentences, "A sequence counts as executed up to the state at which it failed, "+
			"and as passed before that state.")
	}
	if outlook := progress.Outlook(); outlook != "" {
		sentences = append(sentences, outlook+".")
	} else if progress.Counts[tree.NotRun] > 0 {
		sentences = append(sentences, "The tests that have not been run would add no coverage.")
	}
	notCounted := func(tests int, why string) {
		if tests > 0 {
			sentences = append(sentences, fmt.Sprintf("%s %s %s.", wording.Count(tests, "test"), isOrAre(tests), why))
		}
	}
	notCounted(progress.Counts[tree.Skipped], "skipped, which does not count as executed")
	notCounted(len(p.Violations), "invalid, and left out of all coverage")
	return sentences
}

// Warnings has what the statuses do not show.
func (p page) Warnings() []link {
	var warnings []link
	add := func(section string, tests int, ofOne, ofSeveral string) {
		if tests > 0 {
			text := wording.Count(tests, "test") + " " + english.PluralWord(tests, ofOne, ofSeveral)
			warnings = append(warnings, link{section, text})
		}
	}
	add("conflicts", p.Conflicting.Total(),
		"has results that conflict, and counts as the worst of them.",
		"have results that conflict, and each counts as its worst.")
	add("outdated", p.Changed.Total(),
		"has changed since it was run, so its result is outdated and does not count.",
		"have changed since they were run, so their results are outdated and do not count.")
	add("retested", p.Retested.Total(),
		"failed earlier in this round, and passed a retest.",
		"failed earlier in this round, and passed a retest.")
	add("removed", p.Gone.Total(),
		"failed in this round, and is no longer in the suite.",
		"failed in this round, and are no longer in the suite.")
	return warnings
}

// causeOf says why a test is in conflict or outdated, or is empty.
func causeOf(test *runs.Test) string {
	if len(test.Outdated) > 0 {
		return fmt.Sprintf("Outdated, as %s.", test.Change)
	}
	if len(test.Conflict) == 0 {
		return ""
	}
	why := "their dates do not show which came last"
	if slices.ContainsFunc(test.Conflict, func(run *tree.Run) bool { return run.Date == "" }) {
		why = "a date is missing"
	}
	return fmt.Sprintf("In conflict, as %d runs disagree and %s.", len(test.Conflict), why)
}

// Definition says what is counted. An example can follow it.
func (p page) Definition() string {
	const classes = "The tree divides what is tested into cases, called classes"
	noun := p.Coverage.Noun()
	const sequences = ". A test goes through several states, one after the other. "
	switch {
	case noun == "class":
		return classes
	case p.Coverage.Terms().Sequences == tree.EachTransition:
		return classes + sequences + "A transition is a change of class from one state to the next"
	case p.Coverage.Terms().Sequences == tree.EachTransitionPair:
		return classes + sequences + "A transition pair is two changes of class in a row"
	}
	size := cmp.Or(map[string]string{"pair": "two", "triple": "three"}[noun], "a few")
	return fmt.Sprintf("%s. A %s is %s classes in the same test", classes, noun, size)
}

// Meaning says what the percentages are.
func (p page) Meaning() string {
	c := p.Coverage
	covered := "all"
	if !c.IsComplete() {
		covered = wording.Number(c.Steps[c.Tests()].Count)
	}
	source := "The rules allow"
	if terms := c.Terms(); terms.Cover != "" || terms.Where != "" {
		source = "The goal asks for"
	}
	meaning := fmt.Sprintf("%s %s, and the suite has %s of them.",
		source, wording.Count(c.Total.Count, c.Noun()), covered)
	by := map[tree.WeightModel]string{
		tree.ByUsage: "by how often it is used",
		tree.ByError: "by how likely it is to fail",
		tree.ByRisk:  "by its risk: how likely it is to fail, times the cost of that",
	}
	counts := cmp.Or(by[c.Weights], "the same")
	return fmt.Sprintf("%s In the percentages, each %s counts %s.", meaning, c.Noun(), counts)
}

// Gaps heads the list of untested combinations.
func (p page) Gaps() string {
	c := p.Coverage
	tests := p.Coverage.Tests()
	where := "no test"
	if p.HasResults {
		c = p.Progress.Ahead
		tests = p.Progress.Counts.Executed()
		where = "no executed test"
	}
	untested := c.Total.Count - c.Steps[tests].Count
	gaps := fmt.Sprintf("%s %s in %s.", wording.Count(untested, c.Noun()), isOrAre(untested), where)
	switch {
	case untested == len(p.Untested):
		return gaps
	case c.IsWeighted():
		return fmt.Sprintf("%s These are the %d most important ones.", gaps, len(p.Untested))
	default:
		return fmt.Sprintf("%s All are equally important, and these are %d of them.", gaps, len(p.Untested))
	}
}

// OwnGoal says what the suite is to cover, unless that is just a strength over the whole tree.
func (p page) OwnGoal() string {
	if terms := p.Coverage.Terms(); terms.Cover != "" || terms.Where != "" || terms.Sequences != "" {
		return terms.Goal()
	}
	return ""
}

// Origin says how the suite was made, and how it was measured.
func (p page) Origin() string {
	origin := fmt.Sprintf("Coverage is measured at strength %d.", p.Coverage.Strength)
	if p.OwnGoal() != "" {
		origin = "Coverage is measured by the goal at the top."
	}
	if settings := p.Suite.Settings; settings.Method != "" {
		origin = fmt.Sprintf("The tests were generated by the method %s. %s", settings.Method.Title(), origin)
	}
	return origin
}
