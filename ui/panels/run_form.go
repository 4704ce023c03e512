package panels

import (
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
}

var runStatuses = []tree.Status{tree.Passed, tree.Failed, tree.Blocked, tree.Skipped, tree.NotRun}

func runStatusTitle(status tree.Status) string {
	if status == tree.NotRun {
		return "None, only a note"
	}
	return status.Title()
}

func newRunForm(submit func(tree.Result), cancel func()) *runForm {
	f := &runForm{
		tester:  kit.NewField("Who ran it"),
		date:    kit.NewField("Such as 2027-01-05 14:30"),
		defect:  kit.NewField("Such as BUG-7"),
		comment: kit.NewArea("Comment", 2),
	}
	f.status = kit.NewChoice(runStatuses, runStatusTitle, func(status tree.Status) { f.chosen = status })
	f.add = &widget.Button{Importance: widget.HighImportance, OnTapped: func() { submit(f.result()) }}
	onEscape := func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			cancel()
		}
		return key == fyne.KeyEscape
	}
	onKey := func(key fyne.KeyName) bool { return onEscape(key) || kit.OnEnter(f.add.OnTapped)(key) }
	f.status.OnKey, f.tester.OnKey, f.date.OnKey, f.defect.OnKey = onKey, onKey, onKey, onKey
	f.comment.OnKey = onEscape // as Enter starts a new line there
	fields := kit.NewForm()
	fields.AddRow("Status", f.status.Select)
	fields.AddRow("Tester", f.tester)
	fields.AddRow("Date", f.date)
	fields.AddRow("Defect", f.defect)
	buttons := container.NewHBox(layout.NewSpacer(), widget.NewButton("Cancel", cancel), kit.AtLeast(70, 0, f.add))
	f.content = container.NewPadded(container.NewVBox(fields.Container, f.comment, buttons))
	return f
}

// load starts a run that has passed, with a tester and a date.
func (f *runForm) load(result tree.Result) {
	f.chosen = tree.Passed
	f.status.Set(f.chosen)
	f.tester.Load(result.Tester)
	f.date.Load(result.Date)
	f.defect.Load("")
	f.comment.Load("")
}

// showCount says how many tests would get the run.
func (f *runForm) showCount(tests int) {
	label := "Add"
	if tests > 1 {
		label = "Add to " + wording.Count(tests, "test")
	}
	kit.SetTitle(f.add, label)
}

// typed returns what closing the form would lose of that which the user has written.
func (f *runForm) typed() string {
	var texts []string
	for _, field := range []*kit.Field{f.tester, f.date, f.defect, f.comment} {
		if f.content.Visible() && field.IsChanged() {
			texts = append(texts, field.Text)
		}
	}
	return strings.Join(texts, " ")
}

func (f *runForm) hasText() bool { return strings.TrimSpace(f.typed()) != "" }

func (f *runForm) result() tree.Result {
	return tree.Result{
		Status:  f.chosen,
		Tester:  f.tester.Text,
		Date:    f.date.Text,
		Defect:  f.defect.Text,
		Comment: f.comment.Text,
	}
}
