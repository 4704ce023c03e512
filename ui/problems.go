package ui

import (
	"fmt"
	"maps"
	"slices"
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// problemsPanel lists what is wrong with the model, what its rules exclude, and the notes of reading and of the last job.
type problemsPanel struct {
	window   *Window
	content  fyne.CanvasObject
	list     *kit.Rows
	runNotes []tree.Problem

	// lines is the text, wrapped for a width and coloured for a theme; it is nil when it is out of date.
	lines   []problemLine
	width   float32
	palette *paint.Palette
}

type problemLine struct {
	text   string
	indent float32
	label  paint.Label
	// open, if set, shows what the line is about.
	open func()
}

func newProblemsPanel(w *Window) *problemsPanel {
	p := &problemsPanel{window: w}
	p.list = kit.NewRows(17, func() int { return len(p.currentLines()) }, p.paintLine)
	p.list.Empty = func() string {
		return "No problems: every class can be tested, and the rules exclude nothing that they do not name."
	}
	p.list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		if open := p.lines[row].open; open != nil {
			open()
		}
	}
	p.content = p.list
	return p
}

func (p *problemsPanel) setRunNotes(notes []tree.Problem) {
	p.runNotes = nil
	for _, note := range notes {
		p.runNotes = append(p.runNotes, tree.Problem{Message: note.Message}) // its line in the file may be long gone
	}
	p.Update(editor.ProblemsChanged)
	if len(notes) > 0 {
		p.scrollTo(runNotesTitle)
	}
}

const runNotesTitle = "Notes on the last run"

func (p *problemsPanel) showHeading(title string) {
	p.window.showSidePage(problemsPage)
	p.scrollTo(title)
}

// scrollTo brings a heading to the top, as far as the list goes.
func (p *problemsPanel) scrollTo(title string) {
	lines := p.currentLines()
	p.list.Reveal(len(lines) - 1)
	p.list.Reveal(slices.IndexFunc(lines, func(line problemLine) bool { return line.text == title }))
}

// Update implements [panel].
func (p *problemsPanel) Update(change editor.Change) {
	if change.Has(editor.DocumentChanged) {
		p.runNotes = nil
	}
	if change.Has(editor.Replaced) {
		p.list.Reveal(0)
	}
	if !change.Has(editor.ProblemsChanged | editor.DocumentChanged | editor.CoverageChanged) {
		return
	}
	insights, title := &p.window.editor.Insights, "Problems"
	if count := len(insights.Diagnosis.Findings) + len(insights.Notes) + len(p.faults()); count > 0 {
		title = fmt.Sprintf("Problems (%d)", count)
	}
	p.window.side.SetTitle(problemsPage, title)
	p.lines = nil
	if p.list.Visible() {
		p.list.Refresh()
	}
}

var findingTitles = map[workflow.FindingKind]string{
	workflow.RuleError: "Faulty rules", workflow.Contradiction: "Contradiction", workflow.ImpossibleClass: "Impossible classes",
	workflow.ScriptError: "Faulty steps or expected results", workflow.Oddity: "Warnings", workflow.IndirectExclusion: "Pairs excluded indirectly",
}

func (p *problemsPanel) currentLines() []problemLine {
	if p.lines != nil && p.width == p.list.Size().Width && p.palette == kit.Palette() {
		return p.lines
	}
	p.lines = []problemLine{}
	p.width = p.list.Size().Width
	p.palette = kit.Palette()
	insights := &p.window.editor.Insights
	findings := insights.Diagnosis.Findings
	// Indirect exclusions are often many, and no fault, so they come last.
	faults := sort.Search(len(findings), func(i int) bool { return findings[i].Kind == workflow.IndirectExclusion })
	p.addFindings(findings[:faults])
	p.addInvalidTests()
	p.addNotes(runNotesTitle, p.runNotes)
	p.addNotes("Notes on the file", insights.Notes)
	if len(insights.Notes) > 0 {
		p.add("› Clear these notes", 12, paint.Label{Font: kit.Small, Color: kit.Palette().Accent}, p.window.editor.ClearNotes)
	}
	p.addFindings(findings[faults:])
	if insights.Diagnosis.Truncated {
		p.addHeading("There are more than are listed", false)
	}
	return p.lines
}

func (p *problemsPanel) faults() map[tree.TestID]string {
	if inspection := p.window.editor.Insights.Inspection; inspection != nil {
		return inspection.Violations
	}
	return nil
}

// addInvalidTests lists each fault once, with the tests that have it.
func (p *problemsPanel) addInvalidTests() {
	const listed = 20
	e, faults := p.window.editor, p.faults()
	var causes []string
	tests := map[string][]tree.TestID{}
	for _, id := range slices.Sorted(maps.Keys(faults)) {
		cause := faults[id]
		tests[cause] = append(tests[cause], id)
		if len(tests[cause]) == 1 {
			causes = append(causes, cause)
		}
	}
	for i, cause := range causes[:min(len(causes), listed)] {
		if i == 0 {
			p.addHeading(wording.Count(len(faults), "invalid test"), true)
		}
		open := func() {
			e.SelectTests(slices.DeleteFunc(slices.Clone(tests[cause]), func(id tree.TestID) bool { return e.PlaceOf(id) < 0 })...)
		}
		p.add(sentence(cause), 0, paint.Label{Font: kit.Small, Color: kit.Palette().Ink}, open)
		p.add("› "+wording.List(tests[cause], 4, tree.TestID.String), 12, paint.Label{Font: kit.Small, Color: kit.Palette().Accent}, open)
	}
}

// addFindings lists the rules at fault once, after a run of findings that share them.
func (p *problemsPanel) addFindings(findings []workflow.Finding) {
	e, palette := p.window.editor, kit.Palette()
	rules := e.State().Doc.Rules
	for i, finding := range findings {
		if i == 0 || finding.Kind != findings[i-1].Kind {
			p.addHeading(findingTitles[finding.Kind], finding.Kind <= workflow.ImpossibleClass)
		}
		open := func() { e.SelectNodes(finding.Nodes...) }
		if finding.Kind == workflow.ScriptError {
			open = p.window.showSteps
		} else if finding.Kind == workflow.RuleError && finding.Rules[0] < len(rules) {
			open = func() { p.window.rules.show(finding.Rules[0]) }
		}
		p.add(finding.Text, 0, paint.Label{Font: paint.Font{Size: 12.5}, Color: palette.Ink}, open)
		if i+1 < len(findings) && findings[i+1].Kind == finding.Kind && slices.Equal(findings[i+1].Rules, finding.Rules) {
			continue
		}
		for _, at := range finding.Rules {
			if at < len(rules) { // the diagnosis may be an edit behind
				text := kit.Measure.Shorten("› "+rules[at].Label(), kit.Small, 1.6*(p.width-36))
				p.add(text, 12, paint.Label{Font: kit.Small, Color: palette.Accent}, func() { p.window.rules.show(at) })
			}
		}
	}
}

func (p *problemsPanel) addHeading(title string, isGrave bool) {
	label := paint.Label{Font: paint.Font{Size: 12.5, Bold: true}, Color: kit.Palette().Ink}
	if isGrave {
		label.Color = kit.Palette().Danger
	}
	if len(p.lines) > 0 {
		p.lines = append(p.lines, problemLine{})
	}
	p.add(title, 0, label, nil)
}

func (p *problemsPanel) addNotes(title string, notes []tree.Problem) {
	const listed = 100
	for i, note := range notes[:min(len(notes), listed)] {
		if i == 0 {
			p.addHeading(title, false)
		}
		text := sentence(note.Message)
		if note.Position.Line > 0 {
			text = fmt.Sprintf("Line %d: %s", note.Position.Line, note.Message)
		}
		p.add("• "+text, 0, paint.Label{Font: kit.Small, Color: kit.Palette().Ink}, nil)
	}
	if more := len(notes) - listed; more > 0 {
		p.addHeading(fmt.Sprintf("And %d more", more), false)
	}
}

func (p *problemsPanel) add(text string, indent float32, label paint.Label, open func()) {
	const mostLines = 6
	for _, line := range kit.Measure.Wrap(text, label.Font, p.width-indent-24, mostLines) {
		p.lines = append(p.lines, problemLine{line, indent, label, open})
	}
}

func (p *problemsPanel) paintLine(painter paint.Painter, row int, area paint.Rect) {
	line := p.lines[row]
	painter.Text(line.text, paint.Point{X: 10 + line.indent, Y: area.Center().Y + 2}, line.label)
}
