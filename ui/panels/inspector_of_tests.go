package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/format/sheet"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/runs"
	"espalier/tree/script"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// testInspector shows a test on two pages. The first has its steps, whether it is valid,
// and what it adds to those before it. The second has its runs.
type testInspector struct {
	editor  *editor.Editor
	content *fyne.Container
	tabs    *kit.Tabs
	runs    *runsPage
	// On the first page, state takes the place of details while states of a sequence are selected.
	details               fyne.CanvasObject
	state                 *stateInspector
	heading, summary      *widget.Label
	steps, outputs        *widget.Label
	purpose               *kit.Painted
	name, duration, tags  *parts.Input
	description, expected *parts.Input
	pinned                *kit.Check
	complete              fyne.CanvasObject
	// usesRounds is what the editor said of the suite when a page was last chosen for the user.
	usesRounds bool
}

const (
	detailsTab = iota
	runsTab
)

func newTestInspector(e *editor.Editor, host InspectorHost) *testInspector {
	in := &testInspector{
		editor:      e,
		runs:        newRunsPage(e, host),
		state:       newStateInspector(e, host),
		heading:     kit.Heading(""),
		summary:     kit.Paragraph(""),
		steps:       kit.Note(""),
		outputs:     kit.Paragraph(""),
		name:        parts.NewInput(e, host, kit.NewField("Optional")),
		duration:    parts.NewInput(e, host, kit.NewField("Such as 15m")),
		tags:        parts.NewInput(e, host, kit.NewField("Such as R1, R7")),
		description: parts.NewInput(e, host, kit.NewArea("Description", 2)),
		expected:    parts.NewInput(e, host, kit.NewArea("Expected result of this test only", 2)),
	}
	in.pinned = kit.NewCheck("Pinned: keep in new suites", func(pinned bool) {
		host.Do(edit.Pin(e.State().Tests, pinned))
	})
	in.purpose = kit.NewPainted(fyne.NewSize(0, purposeHeight), in.paintPurpose)
	complete := host.Button(CompleteTests, "Complete unfinished tests", nil)
	complete.Importance = widget.MediumImportance
	in.complete = complete
	form := kit.NewForm()
	form.AddRow(string(sheet.Name), in.name.Field)
	form.AddRow(string(sheet.Duration), in.duration.Field)
	form.AddRow("Requirements", in.tags.Field)
	in.details = scrolling(form.Container, in.pinned, in.summary, in.complete,
		widget.NewSeparator(), in.outputs, in.steps, in.expected.Field,
		widget.NewSeparator(), in.description.Field, in.purpose)
	in.tabs = kit.NewTabs(
		kit.Page{Title: "Details", Content: container.NewStack(in.details, in.state.content)},
		kit.Page{Title: "Runs", Content: in.runs.content})
	in.tabs.OnShow = func(int) { host.FocusView() } // or a field that is now hidden would keep the focus
	bar := container.NewHBox(in.tabs.Bar, layout.NewSpacer(), host.Button(AddRun, "Add run", theme.ContentAddIcon()))
	top := container.NewPadded(container.NewVBox(in.heading, bar))
	in.content = container.NewBorder(top, nil, nil, nil, in.tabs.Pages)
	return in
}

// follow turns to the runs once a suite has some, and back for one that has none. It is called even without a test.
func (in *testInspector) follow(change editor.Change) {
	if change.Has(editor.Swapped) && !in.runs.form.hasText() {
		in.runs.closeForm()
	}
	if usesRounds := in.editor.UsesRounds(); usesRounds != in.usesRounds {
		in.usesRounds = usesRounds
		page := detailsTab
		if usesRounds {
			page = runsTab
		}
		in.tabs.Turn(page)
	}
}

func (in *testInspector) title(at int) string {
	tests := in.editor.Tests()
	name := "Test " + tests[at].ID.String()
	if tests[at].IsSequence() {
		name = "Sequence " + tests[at].ID.String()
	}
	switch more := len(in.editor.State().Tests) - 1; {
	case in.editor.StatePlace() >= 0:
		return in.state.title()
	case more > 0:
		return fmt.Sprintf("%s, and %d more selected", name, more)
	default:
		return fmt.Sprintf("%s, number %d of %d", name, at+1, len(tests))
	}
}

func (in *testInspector) fill(at int) {
	state := in.editor.State()
	tests := state.CurrentSuite().Tests
	test := in.editor.Standing(tests[at])
	show := func(input *parts.Input, what string, change func([]tree.TestID, string) edit.Edit, text string) {
		ids := state.Tests
		if input == in.name {
			ids = []tree.TestID{test.ID} // a name is for telling tests apart
		}
		title := "the " + what + " of " + test.ID.String()
		input.Show(in.editor.Target(title, func(text string) edit.Edit { return change(ids, text) }), text)
	}
	show(in.name, "name", edit.NameTests, test.Name)
	show(in.duration, "duration", edit.SetDuration, sheet.Duration.Text(&test))
	show(in.tags, "requirements", edit.TagTests, strings.Join(tests[at].Requirements, ", "))
	show(in.description, "description", edit.DescribeTests, test.Description)
	show(in.expected, "expected result", edit.SetExpected, test.Expected)
	in.duration.Field.Hint(cmp.Or(tree.FormatDuration(tests[at].DurationOr(state.Doc.Duration)), "Such as 15m"))
	in.pinned.Set(test.Pinned)
}

func (in *testInspector) enable(canEdit bool) {
	kit.EnableAllIf(canEdit, in.name.Field, in.duration.Field, in.tags.Field, in.description.Field, in.expected.Field,
		in.pinned, in.state.time.Field, in.state.description.Field, in.state.expected.Field)
}

func (in *testInspector) fillSteps(test *runs.Test) {
	state := in.editor.State()
	var steps, expected string
	if test.IsSequence() {
		steps = parts.DescribeSequence(&test.Test, state.Doc) + ". Select one to see what to do and expect in it."
	} else if s, err := script.New(state.Doc, state.Index); err == nil { // the Problems panel shows the error
		steps = s.Steps(test.Test)
		expected = withoutOutputs(s.Derived(test.Test), state.Index)
	}
	if former := sheet.Former.Text(test); former != "" {
		steps += "\nIt ran with classes that are no longer in the tree: " + former + "."
	}
	const longest = 600 // characters; the workbook has them all
	if runes := []rune(steps); len(runes) > longest {
		steps = string(runes[:longest]) + "…"
	}
	kit.ShowIf(in.steps, steps+expected != "")
	if expected = cmp.Or(test.Expected, expected); expected != "" {
		steps += "\nExpected: " + expected
	}
	kit.SetMessage(in.steps, strings.TrimSpace(steps), false)
}

// withoutOutputs takes the lines off an expected result that only name an output, as those are shown above it.
func withoutOutputs(expected string, index *tree.Index) string {
	isOutput := func(line string) bool {
		return slices.ContainsFunc(index.Outputs(), func(output *tree.Node) bool {
			class, isNamed := strings.CutPrefix(line, index.Path(output.ID)+": ")
			return isNamed && slices.ContainsFunc(output.Children, func(n *tree.Node) bool { return n.Name == class })
		})
	}
	return strings.Join(slices.DeleteFunc(strings.Split(expected, "\n"), isOutput), "\n")
}

func (in *testInspector) fillOutputs(test tree.Test) {
	var lines []string
	if !test.IsSequence() {
		lines = describeOutputs(in.editor.State().Index, test)
	}
	kit.SetMessage(in.outputs, "Outputs:\n"+strings.Join(lines, "\n"), false)
	kit.ShowIf(in.outputs, len(lines) > 0)
}

// describeOutputs lists the outputs that apply to a line of marks, or may come to.
func describeOutputs(index *tree.Index, test tree.Test) []string {
	choices := tree.NewChoices(index)
	for _, class := range test.Classes {
		choices.Set(index.Parent(class).ID, class)
	}
	var lines []string
	for _, output := range index.Outputs() {
		if class, isDecided := choices.Lookup(output.ID); class != 0 {
			lines = append(lines, index.Describe(class))
		} else if !isDecided {
			lines = append(lines, index.Path(output.ID)+" is not known yet")
		} else if choices.Has(index.ClassAbove(output.ID)) {
			lines = append(lines, index.Path(output.ID)+" has no class for this test")
		}
	}
	return lines
}

func (in *testInspector) update(at int, change editor.Change) {
	e := in.editor
	test := e.Standing(e.Tests()[at])
	inspection := e.Insights.Inspection
	hasState := e.StatePlace() >= 0
	kit.ShowIf(in.details, !hasState)
	kit.ShowIf(in.state.content, hasState)
	if change.Has(editor.SelectionChanged) {
		kit.SetMessage(in.heading, in.title(at), false)
		in.fill(at)
	}
	if change.Has(editor.SelectionChanged) && hasState {
		in.state.fill()
	}
	if change.Has(editor.SelectionChanged | editor.RecordChanged) {
		in.fillSteps(&test)
		in.fillOutputs(test.Test)
		in.runs.show(test)
		in.tabs.SetTitle(runsTab, titleWithCount("Runs", len(in.runs.history.past)))
	}
	if inspection == nil || at >= inspection.Coverage.Tests() {
		kit.SetMessage(in.summary, "", false)
		in.purpose.Refresh()
		return
	}
	c := inspection.Coverage
	violation := inspection.Violations[test.ID]
	added := wording.Count(c.Steps[at+1].Count-c.Steps[at].Count, c.Noun())
	summary := fmt.Sprintf("It adds %s and %s, for a total of %s.", added,
		analysis.Percent(c.WeightCoverage(at+1)-c.WeightCoverage(at), 1), analysis.Percent(c.WeightCoverage(at+1), 1))
	if violation != "" {
		summary = "This test is invalid and covers nothing: " + violation + "."
	} else if c.Steps[at+1] == c.Steps[at] {
		summary = "It adds nothing to the tests before it."
	}
	kit.SetMessage(in.summary, summary, violation != "")
	kit.ShowIf(in.complete, inspection.Unfinished[test.ID] && !test.Result.Status.IsExecuted())
	in.purpose.Refresh()
}

// purposeHeight fits eight combinations of two lines each, and their headings.
const purposeHeight = 330

// paintPurpose lists the most important combinations that only this test covers, and then those that it covers first.
func (in *testInspector) paintPurpose(p paint.Painter, area paint.Rect) {
	const left, shareWidth, lineHeight, listed = 6, 48, 15, 8
	purpose := in.editor.SelectedPurpose()
	y := float32(8)
	list := func(title string, count int, combinations []analysis.Combination) {
		if len(combinations) == 0 {
			return
		}
		p.Text(titleWithCount(title, count), paint.Point{X: left, Y: y}, kit.Faint(kit.Head))
		y += lineHeight + 6
		for _, combination := range combinations {
			p.Text(diagram.Percent(combination.Share), paint.Point{X: left, Y: y}, kit.Faint(kit.Small))
			for _, line := range kit.Measure.Wrap(combination.Text, kit.Small, area.W-left-shareWidth, 2) {
				p.Text(line, paint.Point{X: left + shareWidth, Y: y}, kit.Ink(kit.Small))
				y += lineHeight
			}
			y += 4
		}
		y += 6
	}
	isOnly := func(c analysis.Combination) bool {
		return slices.ContainsFunc(purpose.Only, func(only analysis.Combination) bool { return only.Text == c.Text })
	}
	others := slices.DeleteFunc(slices.Clone(purpose.First), isOnly)
	others = others[:min(len(others), purpose.FirstCount-purpose.OnlyCount, max(listed-len(purpose.Only), listed/2))]
	list("Only this test covers", purpose.OnlyCount, purpose.Only[:min(len(purpose.Only), listed-len(others))])
	list("It is the first to cover", purpose.FirstCount-purpose.OnlyCount, others)
}
