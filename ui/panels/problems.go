package panels

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"espalier/analysis"
	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// ProblemsHost is what the problems panel needs of its window.
type ProblemsHost interface {
	SidePanel
	ShowRule(tree.RuleID)
	EditSteps()
	// ShowGoal shows the goal of the suite in view.
	ShowGoal()
	// ShowTransitions shows the grid at the selected class, or at the change between the two selected classes.
	ShowTransitions()
}

// linkIndent is the indent of a line that leads to a rule or to tests.
const linkIndent = 12

// Problems lists what the user has to fix. Below that is what is only information: what the rules exclude,
// and the notes on the suite, the file and the last job.
type Problems struct {
	Content fyne.CanvasObject

	editor   *editor.Editor
	host     ProblemsHost
	list     *lineList
	runNotes []tree.Problem
	count    int
}

// NewProblems returns the problems panel.
func NewProblems(e *editor.Editor, host ProblemsHost) *Problems {
	p := &Problems{editor: e, host: host}
	p.list = newLineList(p.addLines)
	p.list.Empty = func() string {
		return "No problems: every class can be tested, and the rules exclude nothing that they do not name."
	}
	p.Content = p.list.Rows
	return p
}

// SetRunNotes shows the notes of the last job.
func (p *Problems) SetRunNotes(notes []tree.Problem) {
	p.runNotes = nil
	for _, note := range notes {
		// Without the position, because that line of the file may no longer exist.
		p.runNotes = append(p.runNotes, tree.Problem{Message: editor.WithAdvice(note)})
	}
	p.Update(editor.ProblemsChanged)
	if len(notes) > 0 {
		p.scrollTo(runNotesTitle)
	}
}

const runNotesTitle = "Notes on the last run"

// ShowFindings brings the findings of one kind into view.
func (p *Problems) ShowFindings(kind analysis.FindingKind) {
	p.host.ShowSidePage(ProblemsPage)
	p.scrollTo(findingTitles[kind])
}

// scrollTo brings a heading to the top, as far as the list goes.
func (p *Problems) scrollTo(title string) {
	lines := p.list.current()
	p.list.Reveal(len(lines) - 1)
	p.list.Reveal(slices.IndexFunc(lines, func(line textLine) bool { return line.text == title }))
}

// Update implements [Panel].
func (p *Problems) Update(change editor.Change) {
	if change.Has(editor.DocumentChanged) {
		p.runNotes = nil
	}
	if change.Has(editor.Replaced) {
		p.list.Reveal(0)
	}
	if !change.Has(editor.ProblemsChanged | editor.DocumentChanged | editor.CoverageChanged) {
		return
	}
	toFix, _ := p.findings()
	p.count = len(toFix) + len(p.editor.BrokenGoals()) + len(p.violations())
	p.host.SetSideTitle(ProblemsPage, titleWithCount("Problems", p.count))
	p.list.invalidate()
}

// Count returns the number of problems that need action.
func (p *Problems) Count() int { return p.count }

// findings separates those that need action from those that are only information.
func (p *Problems) findings() (toFix, toKnow []analysis.Finding) {
	for _, finding := range p.editor.Insights.Diagnosis.Findings {
		if finding.Kind == analysis.IndirectExclusion {
			toKnow = append(toKnow, finding)
		} else {
			toFix = append(toFix, finding)
		}
	}
	return toFix, toKnow
}

var findingTitles = map[analysis.FindingKind]string{
	analysis.RuleError:         "Rules with errors",
	analysis.Contradiction:     "Contradiction",
	analysis.ImpossibleClass:   "Impossible classes",
	analysis.Unreachable:       "Not reached by any sequence",
	analysis.ScriptError:       "Errors in steps, results or outputs",
	analysis.Warning:           "Warnings",
	analysis.IndirectExclusion: "Pairs excluded indirectly",
}

func (p *Problems) addLines() {
	insights := &p.editor.Insights
	toFix, toKnow := p.findings()
	hasInformation := len(toKnow)+len(p.runNotes)+len(insights.InspectionNotes)+len(insights.Notes) > 0
	if p.count > 0 {
		p.addSection(titleWithCount("Needs action", p.count), kit.Palette().Danger)
		p.addFindings(toFix)
		p.addBrokenGoals()
		p.addInvalidTests()
	} else if hasInformation {
		p.list.add("Nothing needs action.", 0, kit.Faint(compactFont), nil)
	}
	if hasInformation {
		p.addSection("For your information", kit.Palette().Accent)
		p.addNotes(runNotesTitle, p.runNotes)
		p.addNotes("Notes on what is covered", insights.InspectionNotes)
		p.addNotes("Notes on the file", insights.Notes)
		if len(insights.Notes) > 0 {
			p.list.add("› Clear these notes", linkIndent, kit.Accent(kit.Small), p.editor.ClearNotes)
		}
		p.addFindings(toKnow)
	}
	if insights.Diagnosis.Truncated {
		p.addHeading("The list is not complete", false)
	}
}

// addSection adds a title on a tinted band.
func (p *Problems) addSection(title string, color paint.Color) {
	p.list.addGap()
	p.list.addUpTo(1, title, textLine{
		label: paint.Label{Font: kit.Head, Color: color},
		decorate: func(painter paint.Painter, area paint.Rect) {
			painter.Box(area.Grown(1), paint.Shape{Fill: paint.Faded(color, 0.13)})
		},
	})
}

func (p *Problems) addBrokenGoals() {
	for i, broken := range p.editor.BrokenGoals() {
		if i == 0 {
			p.addHeading("Goals with errors", true)
		}
		open := func() {
			p.editor.ShowSuite(broken.Suite)
			p.host.ShowGoal()
		}
		p.list.addItem(parts.Sentence(broken.Problem.Message), kit.Ink(compactFont), open)
		p.list.add("› Fix the goal", linkIndent, kit.Accent(kit.Small), open)
	}
}

func (p *Problems) violations() map[tree.TestID]string {
	if inspection := p.editor.Insights.Inspection; inspection != nil {
		return inspection.Violations
	}
	return nil
}

// addInvalidTests lists each violation once, with the tests that have it.
func (p *Problems) addInvalidTests() {
	const listed = 20 // causes; more would hide the notes below them
	violations := p.violations()
	var causes []string
	tests := map[string][]tree.TestID{}
	for _, id := range slices.Sorted(maps.Keys(violations)) {
		cause := violations[id]
		tests[cause] = append(tests[cause], id)
		if len(tests[cause]) == 1 {
			causes = append(causes, cause)
		}
	}
	for i, cause := range causes[:min(len(causes), listed)] {
		if i == 0 {
			p.addHeading(wording.Count(len(violations), "invalid test"), true)
		}
		open := func() { p.editor.ShowInvalid(tests[cause]) }
		text := cause
		if rest, isAboutOne := strings.CutPrefix(cause, "it "); isAboutOne && len(tests[cause]) > 1 {
			text = "each " + rest
		}
		p.list.addItem(parts.Sentence(text), kit.Ink(kit.Small), open)
		p.list.add("› "+wording.List(tests[cause], 4, tree.TestID.String), linkIndent, kit.Accent(kit.Small), open)
	}
}

// addFindings lists the rules that cause them once, after each series of findings that share them.
func (p *Problems) addFindings(findings []analysis.Finding) {
	doc := p.editor.State().Doc
	for i, finding := range findings {
		if i == 0 || finding.Kind != findings[i-1].Kind {
			p.addHeading(findingTitles[finding.Kind], finding.Kind <= analysis.Unreachable)
		}
		open := func() { p.goTo(finding) }
		p.list.addItem(finding.Text, kit.Ink(compactFont), open)
		rest := findings[i+1:]
		if finding.Kind == analysis.Unreachable && len(finding.Rules) == 0 {
			p.addLinkToTransitions(finding)
		}
		if len(rest) > 0 && rest[0].Kind == finding.Kind && slices.Equal(rest[0].Rules, finding.Rules) {
			continue
		}
		for _, id := range finding.Rules {
			if at := doc.PlaceOfRule(id); at >= 0 { // the diagnosis may be older than the last edit
				const lines = 1.6 // so that it fits two lines, wherever it wraps
				text := kit.Measure.Shorten("› "+doc.Rules[at].Label(), kit.Small, lines*(p.list.width-36))
				p.list.add(text, linkIndent, kit.Accent(kit.Small), func() { p.host.ShowRule(id) })
			}
		}
	}
}

func (p *Problems) addLinkToTransitions(finding analysis.Finding) {
	index := p.editor.State().Index
	isGone := index.Node(finding.Nodes[0]) == nil // the diagnosis may be older than the last edit
	if isGone || !p.editor.CanHaveTransitions(index.Parent(finding.Nodes[0])) {
		return
	}
	p.list.add("› Start and transitions", linkIndent, kit.Accent(kit.Small), func() {
		p.goTo(finding)
		p.host.ShowTransitions()
	})
}

// goTo leads to the place where a finding can be fixed.
func (p *Problems) goTo(finding analysis.Finding) {
	switch {
	case finding.Kind == analysis.RuleError && len(finding.Rules) > 0:
		p.host.ShowRule(finding.Rules[0])
	case finding.Kind == analysis.ScriptError && len(finding.Nodes) == 0:
		p.host.EditSteps()
	case finding.Kind == analysis.ScriptError: // in the condition of an output's class
		p.editor.SelectNodes(finding.Nodes...)
		p.host.ShowSidePage(InspectorPage)
	default:
		p.editor.SelectNodes(finding.Nodes...)
	}
}

func (p *Problems) addHeading(title string, isError bool) {
	label := kit.Ink(compactFont)
	label.Bold = true
	if isError {
		label.Color = kit.Palette().Danger
	}
	p.list.addGap()
	p.list.add(title, 0, label, nil)
}

func (p *Problems) addNotes(title string, notes []tree.Problem) {
	const listed = 100 // nobody reads more, and wrapping them takes time
	for i, note := range notes[:min(len(notes), listed)] {
		if i == 0 {
			p.addHeading(title, false)
		}
		text := parts.Sentence(note.Message)
		if note.Position.Line > 0 {
			text = fmt.Sprintf("Line %d: %s", note.Position.Line, note.Message)
		}
		p.list.addItem(text, kit.Ink(kit.Small), nil)
	}
	if more := len(notes) - listed; more > 0 {
		p.addHeading(fmt.Sprintf("And %d more", more), false)
	}
}
