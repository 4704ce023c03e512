package ui

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/script"
	"espalier/ui/kit"
)

// stepsDialog edits what testers read: the step template and the expected results, with a test as an example.
type stepsDialog struct {
	window          *Window
	steps, duration *kit.Field
	example         *widget.Label
	// shown is the place of the test that serves as the example.
	shown int

	list *kit.Rows
	// current is the place of the expectation in the form, or isNew.
	current      int
	when         *ruleField
	result       *kit.Field
	save, remove *widget.Button
}

func (w *Window) showSteps() {
	d := &stepsDialog{window: w, current: isNew, shown: max(w.editor.TestPlace(), 0), example: kit.Paragraph("")}
	body := container.NewGridWithColumns(2, container.NewPadded(d.stepsPart()), container.NewPadded(d.expectedPart()))
	d.load()
	m := w.showModal("Steps and expected results", 960, body)
	m.onChange, m.onCancel, m.ignoresEnter = d.update, d.flush, true
	w.Canvas().Focus(d.steps)
}

func (d *stepsDialog) doc() *tree.Document { return d.window.editor.State().Doc }

func (d *stepsDialog) stepsPart() fyne.CanvasObject {
	w := d.window
	d.steps = kit.NewArea("One step on each line, such as: Pay by {Payment}", 8)
	d.duration = kit.NewField("Such as 10m, for time budgets")
	d.steps.Load(d.doc().Steps.Text)
	d.steps.OnChanged = func(string) { d.update() }
	d.steps.OnCommit = func(text string) { w.Do(edit.SetSteps(text)) }
	d.steps.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape { // which would otherwise throw away all that was typed
			d.steps.Flush()
		}
		return false
	}
	d.duration.Load(tree.FormatDuration(d.doc().Duration))
	d.duration.OnCommit = func(text string) { w.Do(edit.SetUsualDuration(text)) }
	draft := &widget.Button{Text: "Add a step for each classification", Importance: widget.LowImportance, OnTapped: d.draftSteps}
	browse := func(icon fyne.Resource, by int) fyne.CanvasObject {
		return &widget.Button{Icon: icon, Importance: widget.LowImportance, OnTapped: func() {
			d.shown = min(max(d.shown+by, 0), max(len(w.editor.Tests())-1, 0))
			d.update()
		}}
	}
	usual := newForm()
	usual.row("A test usually takes", d.duration)
	top := container.NewVBox(container.NewHBox(kit.Heading("Steps"), layout.NewSpacer(), draft), d.steps,
		kit.Remark("{Payment} is the test's class, or one of its values. There are also {Payment:class} and {Payment:description}. A line is left out where it does not apply."),
		container.NewHBox(kit.Heading("What a tester reads"), layout.NewSpacer(), browse(theme.NavigateBackIcon(), -1), browse(theme.NavigateNextIcon(), +1)))
	return container.NewBorder(top, usual.Container, nil, nil, container.NewStack(kit.NewPaper(0, 170), container.NewVScroll(d.example)))
}

func (d *stepsDialog) draftSteps() {
	index := d.window.editor.State().Index
	text := d.steps.Text
	for _, classification := range index.Classifications() {
		if placeholder := script.Placeholder(index, classification.ID); !strings.Contains(text, placeholder) {
			text = strings.TrimSpace(text) + "\nSet " + script.Literal(wording.OneLine(classification.Name)) + " to " + placeholder + "."
		}
	}
	d.steps.SetText(strings.TrimSpace(text))
	d.steps.Flush()
}

func (d *stepsDialog) expectedPart() fyne.CanvasObject {
	d.list = kit.NewRows(38, func() int { return len(d.doc().Expectations) }, d.paintRow)
	d.list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { d.show(row) }
	d.list.Empty = func() string { return "None yet. A test gets the result of every condition that it meets." }
	d.result = kit.NewField("Then expect: such as “A receipt is printed”")
	d.result.OnKey = func(key fyne.KeyName) bool {
		if kit.IsEnter(key) {
			d.commit()
		}
		return kit.IsEnter(key)
	}
	d.when = newRuleField(d.window, func() { d.window.Canvas().Focus(d.result) })
	d.when.SetMinRowsVisible(2)
	d.when.PlaceHolder = "When: a condition, such as Payment = Cash"
	d.when.isCondition = true
	d.save = &widget.Button{Text: "Add", OnTapped: d.commit}
	d.remove = widget.NewButtonWithIcon("", theme.DeleteIcon(), func() {
		if d.window.Do(edit.DeleteExpectation(d.current)) {
			d.current = isNew
			d.load()
		}
	})
	add := &widget.Button{Text: "New", Icon: theme.ContentAddIcon(), Importance: widget.LowImportance, OnTapped: func() { d.show(isNew) }}
	form := container.NewVBox(d.when.content, container.NewBorder(nil, nil, nil, container.NewHBox(d.remove, kit.AtLeast(70, 0, d.save)), d.result))
	return container.NewBorder(container.NewHBox(kit.Heading("Expected results"), layout.NewSpacer(), add), form, nil, nil, d.list)
}

func (d *stepsDialog) paintRow(p paint.Painter, row int, area paint.Rect) {
	const left = 10
	e := d.doc().Expectations[row]
	palette := kit.Palette()
	width := area.W - left - kit.ScrollerWidth
	if row == d.current {
		kit.PaintSelected(p, area)
	}
	when := "When " + e.When.Text
	label := paint.Label{Font: kit.Small, Color: palette.Faint}
	if e.IsFallback() {
		when = "Otherwise"
	}
	if e.When.Err != nil || script.Check(e.Result, d.window.editor.State().Index) != nil {
		when, label.Color = "Faulty: "+when, palette.Danger
	}
	p.Line(paint.Point{Y: area.Bottom()}, paint.Point{X: area.W, Y: area.Bottom()}, 1, palette.Ruling)
	p.Text(kit.Measure.Shorten(when, label.Font, width), paint.Point{X: left, Y: area.Y + 11}, label)
	p.Text(kit.Measure.Shorten(e.Result, kit.Body, width), paint.Point{X: left, Y: area.Y + 27}, paint.Label{Font: kit.Body, Color: palette.Ink})
}

// show brings an expectation into the form, after keeping what was typed there.
func (d *stepsDialog) show(at int) {
	d.flush()
	d.current = at
	d.load()
	d.window.Canvas().Focus(d.when.Field)
}

func (d *stepsDialog) load() {
	shown, verb := tree.Expectation{}, "Add"
	if d.current != isNew {
		shown = d.doc().Expectations[d.current]
		verb = "Apply"
	}
	d.when.Load(shown.When.Text)
	d.when.check()
	d.result.Load(shown.Result)
	d.save.SetText(verb)
	kit.ShowIf(d.remove, d.current != isNew)
	d.update()
}

func (d *stepsDialog) commit() {
	at := d.current
	if at == isNew {
		at = len(d.doc().Expectations)
	}
	if d.window.Do(edit.PutExpectation(at, d.when.Text, d.result.Text)) {
		d.load()
		d.list.Reveal(at)
	}
}

// flush keeps all that has been typed.
func (d *stepsDialog) flush() {
	d.steps.Flush()
	d.duration.Flush()
	if (d.when.IsChanged() || d.result.IsChanged()) && strings.TrimSpace(d.result.Text) != "" {
		d.commit()
	}
}

// update words the example with the template as it is being typed.
func (d *stepsDialog) update() {
	doc := *d.doc()
	tests := d.window.editor.Tests()
	doc.Steps.Text = d.steps.Text
	switch s, err := script.New(&doc, d.window.editor.State().Index); {
	case err != nil:
		kit.Say(d.example, explain(err), true)
	case d.shown >= len(tests):
		kit.Say(d.example, "Generate a suite to see an example here.", false)
	default:
		test := tests[d.shown]
		kit.Say(d.example, fmt.Sprintf("Test %s\n%s\nExpected: %s", test.ID, cmp.Or(s.Steps(test), "No steps yet."), cmp.Or(s.Expected(test), "nothing is said yet.")), false)
	}
	d.list.Refresh()
}
