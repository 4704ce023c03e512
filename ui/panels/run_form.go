package panels

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/ui/kit"
)

// runForm takes the result of a new run.
type runForm struct {
	content                       *fyne.Container
	status                        *kit.Choice[tree.Status]
	chosen                        tree.Status
	tester, date, defect, comment *kit.Field
	add                           *widget.Button
	// stateRow is shown for a failed run of one sequence.
	state      *kit.Field
	stateRow   kit.FormRow
	isSequence bool
	// onResize is called when that row has come or gone.
	onResize func()
}

var runStatuses = []tree.Status{tree.Passed, tree.Failed, tree.Blocked, tree.Skipped, tree.NotRun}

func runStatusTitle(status tree.Status) string {
	if status == tree.NotRun {
		return "None, only a note"
	}
	return status.Title()
}

func newRunForm(submit, cancel, onResize func()) *runForm {
	f := &runForm{
		tester:   kit.NewField("Who ran it"),
		date:     kit.NewField("Such as 2027-01-05 14:30"),
		defect:   kit.NewField("Such as BUG-7"),
		comment:  kit.NewArea("Comment", 2),
		state:    kit.NewField("Its number, if known"),
		onResize: onResize,
	}
	f.status = kit.NewChoice(runStatuses, runStatusTitle, func(status tree.Status) {
		f.chosen = status
		f.showState()
	})
	f.add = &widget.Button{Importance: widget.HighImportance, OnTapped: submit}
	onEscape := func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			cancel()
		}
		return key == fyne.KeyEscape
	}
	onKey := func(key fyne.KeyName) bool { return onEscape(key) || kit.OnEnter(f.add.OnTapped)(key) }
	f.status.OnKey, f.tester.OnKey, f.date.OnKey, f.defect.OnKey = onKey, onKey, onKey, onKey
	f.state.OnKey = onKey
	f.comment.OnKey = onEscape // as Enter starts a new line there
	fields := kit.NewForm()
	fields.AddRow("Status", f.status.Select)
	f.stateRow = fields.AddRow("At state", f.state)
	fields.AddRow("Tester", f.tester)
	fields.AddRow("Date", f.date)
	fields.AddRow("Defect", f.defect)
	buttons := container.NewHBox(layout.NewSpacer(), widget.NewButton("Cancel", cancel), kit.AtLeast(70, 0, f.add))
	f.content = container.NewPadded(container.NewVBox(fields.Container, f.comment, buttons))
	return f
}

func (f *runForm) asksForState() bool { return f.isSequence && f.chosen == tree.Failed }

func (f *runForm) showState() {
	if changed := f.stateRow.ShowIf(f.asksForState()); changed {
		f.onResize()
	}
}

// load starts a run that has passed, with a tester and a date, and with a state in case it has failed.
func (f *runForm) load(result tree.Result) {
	f.chosen = tree.Passed
	f.status.Set(f.chosen)
	f.tester.Load(result.Tester)
	f.date.Load(result.Date)
	f.defect.Load("")
	f.comment.Load("")
	f.state.Load("")
	if result.FailedState > 0 {
		f.state.Load(strconv.Itoa(result.FailedState))
	}
	f.showState()
}

// showSelection says how many tests would get the run, and whether that is one sequence.
func (f *runForm) showSelection(tests int, isSequence bool) {
	f.isSequence = isSequence
	f.showState()
	label := "Add"
	if tests > 1 {
		label = "Add to " + wording.Count(tests, "test")
	}
	kit.SetTitle(f.add, label)
}

// typed returns what closing the form would lose of that which the user has written.
func (f *runForm) typed() string {
	var texts []string
	for _, field := range []*kit.Field{f.state, f.tester, f.date, f.defect, f.comment} {
		if f.content.Visible() && field.IsChanged() {
			texts = append(texts, field.Text)
		}
	}
	return strings.Join(texts, " ")
}

func (f *runForm) hasText() bool { return strings.TrimSpace(f.typed()) != "" }

func (f *runForm) result() (result tree.Result, err error) {
	result = tree.Result{
		Status:  f.chosen,
		Tester:  f.tester.Text,
		Date:    f.date.Text,
		Defect:  f.defect.Text,
		Comment: f.comment.Text,
	}
	if f.asksForState() && strings.TrimSpace(f.state.Text) != "" {
		result.FailedState, err = tree.ParseStateNumber(f.state.Text)
	}
	return result, err
}
