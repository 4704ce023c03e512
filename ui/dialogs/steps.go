package dialogs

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
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// StepsHost is what the dialog for the steps needs of its window.
type StepsHost interface {
	EditHost
	parts.InputHost
}

// stepsDialog edits what testers read: the step template and the expected results, with a test as an example.
type stepsDialog struct {
	editor          *editor.Editor
	host            StepsHost
	stack           *Stack
	steps, duration *kit.Field
	inputs          []*parts.Input
	example         *widget.Label
	// shown is the place of the test that serves as the example.
	shown int

	list *kit.Rows
	// current is the expectation in the form, or isNew.
	current tree.RuleID
	when    *parts.RuleField
	result  *kit.Field
	save    *widget.Button
	remove  *kit.Button
}

// isNew is the ID of an expected result that has not been added yet.
const isNew tree.RuleID = 0

// ShowSteps lets the user edit the steps and the expected results.
func ShowSteps(s *Stack, e *editor.Editor, host StepsHost) {
	d := &stepsDialog{
		editor:  e,
		host:    host,
		stack:   s,
		current: isNew,
		shown:   max(e.TestPlace(), 0),
		example: kit.Paragraph(""),
	}
	body := container.NewGridWithColumns(2, container.NewPadded(d.stepsPart()), container.NewPadded(d.expectedPart()))
	d.load()
	m := s.show("Steps and expected results", 960, body)
	m.onChange = d.update
	m.beforeCancel = d.keepTyped
	m.onCancel = func() {
		e.RemoveForm(d)
		for _, input := range d.inputs {
			e.RemoveForm(input)
		}
	}
	m.IgnoresEnter = true
	e.AddForm(d)
	s.canvas.Focus(d.steps)
}

func (d *stepsDialog) doc() *tree.Document { return d.editor.State().Doc }

func (d *stepsDialog) stepsPart() fyne.CanvasObject {
	d.steps = kit.NewArea("One step on each line, such as: Pay by {Payment}", 8)
	d.duration = kit.NewField("Such as 10m, for time budgets")
	d.bind(d.steps, d.editor.Target("the steps", edit.SetSteps), d.doc().Steps.Text)
	d.steps.OnChanged = func(string) { d.update() }
	usualDuration := tree.FormatDuration(d.doc().Duration)
	d.bind(d.duration, d.editor.Target("the usual duration", edit.SetUsualDuration), usualDuration)
	addSteps := kit.NewQuietButton("Add a step for each classification", nil, d.addMissingSteps)
	browse := func(icon fyne.Resource, tip string, by int) fyne.CanvasObject {
		return kit.NewIconButton(icon, tip, func() {
			d.shown = min(max(d.shown+by, 0), max(len(d.editor.Tests())-1, 0))
			d.update()
		})
	}
	usual := kit.NewForm()
	usual.AddRow("A test usually takes", d.duration)
	top := container.NewVBox(container.NewHBox(kit.Heading("Steps"), layout.NewSpacer(), addSteps), d.steps,
		kit.Note("{Payment} is the test's class, or one of its values. "+
			"You can also use {Payment:class} and {Payment:description}. "+
			"A line is left out of the tests that it does not apply to."),
		container.NewHBox(kit.Heading("What a tester reads"), layout.NewSpacer(),
			browse(theme.NavigateBackIcon(), "Previous test", -1), browse(theme.NavigateNextIcon(), "Next test", +1)))
	example := container.NewStack(kit.NewPaper(0, 170), container.NewVScroll(d.example))
	return container.NewBorder(top, usual.Container, nil, nil, example)
}

func (d *stepsDialog) bind(field *kit.Field, target editor.Target, text string) {
	input := parts.NewInput(d.editor, d.host, field)
	input.OnRefused = func(err error) { kit.SetMessage(d.example, parts.Explain(err), true) }
	input.Show(target, text)
	d.inputs = append(d.inputs, input)
}

// Typed implements [editor.Form].
func (d *stepsDialog) Typed() []editor.Typed {
	if !d.when.IsChanged() && !d.result.IsChanged() {
		return nil
	}
	put := edit.PutExpectation(d.current, d.when.Text, d.result.Text)
	target := d.editor.Target("an expected result", func(string) edit.Edit { return put })
	return []editor.Typed{{Target: target, Text: strings.TrimSpace(d.when.Text + " " + d.result.Text)}}
}

// DiscardTyped implements [editor.Form].
func (d *stepsDialog) DiscardTyped() { d.load() }

func (d *stepsDialog) addMissingSteps() {
	index := d.editor.State().Index
	text := d.steps.Text
	for _, classification := range index.Classifications() {
		if placeholder := script.Placeholder(index, classification.ID); !strings.Contains(text, placeholder) {
			name := script.Literal(wording.OneLine(classification.Name))
			text = strings.TrimSpace(text) + "\nSet " + name + " to " + placeholder + "."
		}
	}
	d.steps.SetText(strings.TrimSpace(text))
	d.steps.Flush()
}

func (d *stepsDialog) expectedPart() fyne.CanvasObject {
	d.list = kit.NewRows(38, func() int { return len(d.doc().Expectations) }, d.paintRow)
	d.list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		d.show(d.doc().Expectations[row].When.ID, d.when.Field)
	}
	d.list.Keys = kit.RowKeys{
		Selected: func() int { return d.doc().PlaceOfExpectation(d.current) },
		Select:   func(row int) { d.show(d.doc().Expectations[row].When.ID, d.list) },
		OnKey:    d.listKey,
	}
	d.list.Empty = func() string { return "None yet. A test gets the result of every condition that it meets." }
	d.result = kit.NewField("Then expect: such as “A receipt is printed”")
	d.result.OnKey = kit.OnEnter(d.commit)
	d.when = parts.NewRuleField(d.editor, d.stack.canvas, func() { d.stack.canvas.Focus(d.result) })
	d.when.SetMinRowsVisible(2)
	d.when.SetLanguage(parts.Condition("When: a condition, such as Payment = Cash",
		"Without a condition, the result applies to the tests that meet no other condition.",
		"The condition is valid. Press Enter and type the expected result."))
	d.save = &widget.Button{Text: "Add", OnTapped: d.commit}
	d.remove = kit.NewIconButton(theme.DeleteIcon(), "Delete the expected result", d.delete)
	add := kit.NewQuietButton("New", theme.ContentAddIcon(), func() { d.show(isNew, d.when.Field) })
	top := container.NewHBox(kit.Heading("Expected results"), layout.NewSpacer(), add)
	buttons := container.NewHBox(d.remove, kit.AtLeast(70, 0, d.save))
	form := container.NewVBox(d.when.Content, container.NewBorder(nil, nil, nil, buttons, d.result))
	return container.NewBorder(top, form, nil, nil, d.list)
}

func (d *stepsDialog) delete() {
	if d.host.Do(edit.DeleteExpectation(d.current)) {
		d.current = isNew
		d.load()
	}
}

func (d *stepsDialog) listKey(_ int, key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyDelete:
		d.delete()
	case kit.IsEnter(key):
		d.stack.canvas.Focus(d.when.Field)
	default:
		return false
	}
	return true
}

func (d *stepsDialog) paintRow(p paint.Painter, row int, area paint.Rect) {
	const left = 10
	e := d.doc().Expectations[row]
	palette := kit.Palette()
	width := area.W - left - kit.ScrollerWidth
	if e.When.ID == d.current {
		kit.PaintSelected(p, area)
	}
	when := "When " + e.When.Text
	label := kit.Faint(kit.Small)
	if e.IsFallback() {
		when = "Otherwise"
	}
	if e.When.Err != nil || script.Check(e.Result, d.editor.State().Index) != nil {
		when = "Error: " + when
		label.Color = palette.Danger
	}
	kit.PaintDivider(p, area)
	kit.FitText(p, when, paint.Point{X: left, Y: area.Y + 11}, width, label)
	kit.FitText(p, e.Result, paint.Point{X: left, Y: area.Y + 27}, width, kit.Ink(kit.Body))
}

// show brings an expectation into the form, after keeping what was typed there.
func (d *stepsDialog) show(id tree.RuleID, focus fyne.Focusable) {
	d.keepTyped(func() {
		d.current = id
		d.load()
		d.stack.canvas.Focus(focus)
	})
}

func (d *stepsDialog) load() {
	var shown tree.Expectation
	verb := "Add"
	if at := d.doc().PlaceOfExpectation(d.current); at >= 0 {
		shown = d.doc().Expectations[at]
		verb = "Apply"
	}
	d.when.Load(shown.When.Text)
	d.when.Check()
	d.result.Load(shown.Result)
	d.save.SetText(verb)
	kit.ShowIf(d.remove, d.current != isNew)
	d.update()
}

func (d *stepsDialog) commit() {
	at := d.doc().PlaceOfExpectation(d.current)
	if d.current == isNew {
		at = len(d.doc().Expectations)
	}
	if d.host.Do(edit.PutExpectation(d.current, d.when.Text, d.result.Text)) {
		d.load()
		d.list.Reveal(at)
	}
}

// keepTyped keeps all that has been typed, and goes on. It asks first if a condition would be lost.
func (d *stepsDialog) keepTyped(goOn func()) {
	for _, input := range d.inputs {
		if taken := input.Field.Commit(kit.ByCommand); !taken {
			return
		}
	}
	hasResult := strings.TrimSpace(d.result.Text) != ""
	if hasResult && (d.when.IsChanged() || d.result.IsChanged()) {
		d.commit()
	}
	if d.when.IsChanged() && strings.TrimSpace(d.when.Text) != "" {
		const text = "A condition can be kept only with an expected result. Cancel to type one."
		d.stack.Confirm("Discard the condition?", text, "Discard", goOn)
		return
	}
	goOn()
}

// update shows the example with the template as it is being typed.
func (d *stepsDialog) update() {
	doc := *d.doc()
	tests := d.editor.Tests()
	doc.Steps.Text = d.steps.Text
	switch s, err := script.New(&doc, d.editor.State().Index); {
	case err != nil:
		kit.SetMessage(d.example, parts.Explain(err), true)
	case d.shown >= len(tests):
		kit.SetMessage(d.example, "Generate a suite to see an example here.", false)
	default:
		test := tests[d.shown]
		steps := cmp.Or(s.Steps(test), "No steps yet.")
		expected := cmp.Or(s.Expected(test), "not specified yet.")
		kit.SetMessage(d.example, fmt.Sprintf("Test %s\n%s\nExpected: %s", test.ID, steps, expected), false)
	}
	d.list.Refresh()
}
