package dialogs

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"espalier/analysis"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/tree/goal"
	"espalier/tree/rule"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
	"espalier/workflow"
)

var coverLanguage = parts.Language{
	Example: "pairwise(A, B, C) * D + E",
	Parse: func(text string, index *tree.Index) (rule.Parsed, error) {
		_, err := goal.Parse(text, index)
		return rule.Parsed{}, err
	},
	Complete: goal.Complete,
	Empty:    "Without an expression, the whole tree is covered. Tab accepts a suggestion.",
	Valid:    "x + y covers both, and x * y each of x with each of y. A * alone is the whole tree.",
}

// goalDialog asks what a suite is to cover.
type goalDialog struct {
	editor       *editor.Editor
	index        *tree.Index
	modal        *Modal
	picker       *branchPicker
	cover, where *parts.RuleField
	outlook      *outlook
	// chosen has what sequences has set. It decides whether forTests or forSequences is shown.
	sequences    sequenceGoal
	chosen       analysis.Terms
	forTests     []fyne.CanvasObject
	forSequences fyne.CanvasObject
	// first is the goal that the dialog was opened with, and firstText the expression that showed it.
	first     analysis.Terms
	firstText string
	done      func(analysis.Terms) error
}

// ShowSuiteGoal shows the goal of the suite in view, and lets the user change it.
func ShowSuiteGoal(s *Stack, e *editor.Editor) {
	suite := e.State().CurrentSuite()
	terms := analysis.Terms{}.Or(suite.Settings)
	showGoal(s, e, "Goal of “"+suite.Name+"”", terms, func(changed analysis.Terms) error {
		if changed == terms {
			return nil
		}
		return e.Do(edit.SetGoal(changed.Into(tree.Settings{})))
	})
}

func showGoal(
	s *Stack, e *editor.Editor, title string, first analysis.Terms, done func(analysis.Terms) error,
) *goalDialog {
	d := &goalDialog{
		editor: e, index: e.State().Index, first: first, chosen: first, done: done,
		outlook: newOutlook(e, ""),
	}
	d.picker = newBranchPicker(d.index, func(expression string) { setText(d.cover, expression) })
	d.cover = parts.NewRuleField(e, s.canvas, d.confirm)
	d.cover.SetLanguage(coverLanguage)
	d.where = parts.NewRuleField(e, s.canvas, d.confirm)
	condition := parts.Condition("A condition, such as Radar = No",
		"Without a condition, the suite may have any valid test.", "The suite has only tests that meet this condition.")
	condition.Parse = goal.ParseWhere
	d.where.SetLanguage(condition)

	d.firstText = d.expressionOf(first)
	d.picker.show(goal.FormOf(d.firstText, d.index, d.usualStrength()))
	d.cover.Load(d.firstText)
	d.where.Load(first.Where)
	d.cover.OnChecked = d.followText
	d.where.OnChecked = d.count

	whereHeading := container.NewBorder(nil, nil, nil, d.newSelectionButton(), kit.Heading("Only tests where"))
	typed := container.NewVBox(kit.Heading("Or type what to cover"), d.cover.Content)
	texts := container.NewVBox(typed, whereHeading, d.where.Content)
	picker := container.NewPadded(d.picker.content)
	d.forTests = []fyne.CanvasObject{picker, typed}
	columns := container.NewGridWithColumns(2, picker, container.NewPadded(texts))
	bottom := container.NewVBox(widget.NewSeparator(), d.outlook.label)
	top := d.newSequencesRow()
	body := container.New(layout.NewBorderLayout(top, bottom, nil, nil), top, columns, bottom) // in the order for Tab
	d.modal = s.show(title, 860, body, Answer{"OK", d.confirm})
	d.showKind()
	d.modal.onCancel = e.StopCounting
	d.cover.MoveCursor(len(d.firstText))
	d.where.MoveCursor(len(first.Where))
	d.cover.Check()
	d.where.Check()
	return d
}

func (d *goalDialog) newSequencesRow() fyne.CanvasObject {
	title := func(kind tree.SequenceTargets) string {
		return cmp.Or(analysis.SequencesTitle(kind), "Combinations of classes")
	}
	d.sequences = newSequenceGoal(append([]tree.SequenceTargets{""}, tree.AllSequenceTargets...), title, &d.chosen,
		func() {
			d.showKind()
			d.count()
		})
	d.forSequences = container.NewHBox(widget.NewLabel(longestTitle), kit.AtLeast(controlWidth, 0, d.sequences.longest))
	row := container.NewHBox(kit.Heading("Cover"), d.sequences.kind.Select, d.forSequences)
	kit.ShowIf(row, offersSequences(d.editor, d.first))
	return row
}

func (d *goalDialog) showKind() {
	for _, object := range d.forTests {
		kit.ShowIf(object, d.chosen.Sequences == "")
	}
	kit.ShowIf(d.forSequences, d.chosen.Sequences != "")
	d.modal.fit()
}

// setText leaves the cursor at the end, so that the suggestions say how to go on.
func setText(field *parts.RuleField, text string) {
	field.SetText(text)
	field.MoveCursor(len(text))
}

func (d *goalDialog) usualStrength() int { return cmp.Or(d.first.Strength, workflow.DefaultStrength) }

func (d *goalDialog) expressionOf(terms analysis.Terms) string {
	if terms.Cover == "" && !terms.IsSettled {
		terms.Cover = goal.WithGroups(d.index, d.usualStrength(), d.editor.State().Doc.Groups)
	}
	return cmp.Or(terms.Cover, goal.Form{Strength: d.usualStrength()}.Expression(d.index))
}

// tickSelection starts from the branches that are selected in the tree, if there is anything to combine in them.
func (d *goalDialog) tickSelection() {
	var selected []tree.NodeID
	isWorthIt := false
	for _, node := range edit.Topmost(d.index, d.editor.State().Nodes) {
		if slices.Contains(d.picker.branches, node) {
			selected = append(selected, node.ID)
			isWorthIt = len(selected) > 1 || node.Kind == tree.Composition
		}
	}
	if isWorthIt && d.picker.form.IsPlain() {
		d.picker.form.Combined = d.index.InTreeOrder(selected)
		d.picker.announce()
	}
}

func (d *goalDialog) newSelectionButton() *kit.Button {
	held := goal.Holding(d.index, d.editor.State().Nodes)
	button := kit.NewButton("Use the selected classes", func() { setText(d.where, held) })
	button.Tip = cmp.Or(held, "Select classes in the tree before you open this dialog")
	button.Importance = widget.LowImportance
	kit.EnableIf(button, held != "")
	return button
}

// followText lets the ticks show an expression that was typed.
func (d *goalDialog) followText() {
	if d.cover.Text != d.picker.form.Expression(d.index) {
		d.picker.show(goal.FormOf(d.cover.Text, d.index, d.picker.form.Strength))
	}
	d.count()
}

func (d *goalDialog) count() {
	terms := d.terms()
	if goal.Check(d.index, terms.Into(tree.Settings{})) != nil {
		d.outlook.say("The combinations are counted once the goal is valid.", false)
		return
	}
	d.outlook.count(terms)
}

// terms returns a plain strength where that means the same as the expression.
func (d *goalDialog) terms() analysis.Terms {
	terms := d.first
	terms.Where = strings.TrimSpace(d.where.Text)
	terms.Sequences, terms.MaxStates = d.chosen.Sequences, d.chosen.MaxStates
	if terms.Sequences != "" {
		terms.Strength, terms.Cover = 0, ""
		return terms
	}
	text := strings.TrimSpace(d.cover.Text)
	if text == d.firstText && d.first.Sequences == "" {
		return terms
	}
	terms.Strength = 0
	terms.Cover = text
	getsGroups := !terms.IsSettled && len(d.editor.State().Doc.Groups) > 0
	form := d.picker.form
	if text == "" || form.IsPlain() && text == form.Expression(d.index) && !getsGroups {
		terms.Strength = min(form.Strength, tree.MaxStrength)
		terms.Cover = ""
	}
	return terms
}

func (d *goalDialog) confirm() {
	terms := d.terms()
	if goal.Check(d.index, tree.Settings{Cover: terms.Cover}) != nil {
		d.cover.GoToError()
		return
	}
	if goal.Check(d.index, tree.Settings{Where: terms.Where}) != nil {
		d.where.GoToError()
		return
	}
	d.editor.StopCounting()
	err := d.sequences.check(terms)
	if err == nil {
		err = d.done(terms)
	}
	if err != nil {
		d.outlook.say(parts.Explain(err), true)
		return
	}
	d.modal.Close()
}
