package ui

import (
	"fmt"
	"slices"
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
	"espalier/tree/rule"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// rulesPanel lists the rules, above a form for one of them or for a new one.
type rulesPanel struct {
	window  *Window
	content fyne.CanvasObject
	list    *kit.Rows
	// effects tells what the rules exclude without naming it, and leads to the details.
	effects     *kit.Rows
	effectLines []effectLine

	// current is the place of the rule in the form, or isNew.
	current      int
	index        *tree.Index // of the tree that the form's text speaks of
	name         *kit.Field
	text         *ruleField
	enabled      *kit.Check
	save, remove *widget.Button
}

const isNew = -1

func newRulesPanel(w *Window) *rulesPanel {
	r := &rulesPanel{window: w, current: isNew, index: w.editor.State().Index, name: kit.NewField("Name, if you like")}
	r.list = kit.NewRows(56, func() int { return len(r.rules()) }, r.paintRow)
	r.list.OnPress = r.press
	r.list.Empty = func() string {
		return "No rules yet. Select classes with Ctrl+click and press a button above, or type a rule below."
	}
	r.text = newRuleField(w, r.commit)
	r.name.OnKey = func(key fyne.KeyName) bool {
		if kit.IsEnter(key) {
			r.commit()
		}
		return kit.IsEnter(key)
	}
	r.enabled = kit.NewCheck("On", func(on bool) { w.Do(edit.EnableRule(r.current, on)) })
	r.save = &widget.Button{Text: "Add", Importance: widget.HighImportance, OnTapped: r.commit}
	r.remove = widget.NewButtonWithIcon("", theme.DeleteIcon(), r.delete)
	never := w.actions.never.button("Never together", nil)
	requires := w.actions.requires.button("Requires", nil)
	never.Importance = widget.MediumImportance
	requires.Importance = widget.MediumImportance
	top := container.NewHBox(never, requires, layout.NewSpacer(), w.actions.newRule.button("New", theme.ContentAddIcon()))
	buttons := container.NewHBox(r.enabled, layout.NewSpacer(), r.remove, kit.AtLeast(70, 0, r.save))
	r.content = container.NewBorder(container.NewPadded(top), container.NewPadded(container.NewVBox(r.name, r.text.content, buttons)), nil, nil,
		container.NewBorder(nil, r.newEffects(), nil, nil, r.list))
	return r
}

type effectLine struct {
	kind workflow.FindingKind
	text string
}

func (r *rulesPanel) newEffects() fyne.CanvasObject {
	r.effects = kit.NewRows(20, func() int { return len(r.effectLines) }, func(p paint.Painter, row int, area paint.Rect) {
		line := r.effectLines[row]
		label := paint.Label{Font: kit.Head, Color: kit.Palette().Danger}
		if line.kind == workflow.IndirectExclusion {
			label.Color = kit.Palette().Accent
		}
		p.Text("› "+line.text, paint.Point{X: 10, Y: area.Center().Y}, label)
	})
	r.effects.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) {
		r.window.problems.showHeading(findingTitles[r.effectLines[row].kind])
	}
	r.effects.Hide()
	return r.effects
}

func (r *rulesPanel) updateEffects() {
	diagnosis := r.window.editor.Insights.Diagnosis
	counts := map[workflow.FindingKind]int{}
	for _, finding := range diagnosis.Findings {
		counts[finding.Kind]++
	}
	indirect := wording.Count(counts[workflow.IndirectExclusion], "pair") + " excluded indirectly"
	if diagnosis.Truncated {
		indirect = "At least " + indirect
	}
	r.effectLines = slices.DeleteFunc([]effectLine{
		{workflow.Contradiction, "The rules contradict each other"},
		{workflow.ImpossibleClass, wording.Count(len(diagnosis.Impossible), "impossible class")}, {workflow.IndirectExclusion, indirect},
	}, func(line effectLine) bool { return counts[line.kind] == 0 })
	if shown := len(r.effectLines) > 0; shown != r.effects.Visible() {
		kit.ShowIf(r.effects, shown)
		r.content.Refresh()
	}
	r.effects.Refresh()
}

func (r *rulesPanel) rules() []tree.Rule { return r.window.editor.State().Doc.Rules }

// Update implements [panel].
func (r *rulesPanel) Update(change editor.Change) {
	if change.Has(editor.ProblemsChanged) {
		r.updateEffects()
	}
	if !change.Has(editor.RulesChanged | editor.TreeChanged) {
		return
	}
	title := "Rules"
	index := r.window.editor.State().Index
	if count := len(r.rules()); count > 0 {
		title = fmt.Sprintf("Rules (%d)", count)
	}
	r.window.side.SetTitle(rulesPage, title)
	if r.current >= len(r.rules()) || change.Has(editor.Replaced) {
		r.current = isNew
	}
	if !r.isChanged() || change.Has(editor.Replaced) {
		r.load()
	} else if text := rule.Respell(r.text.Text, r.index, index); text != r.text.Text {
		r.text.SetText(text)
	}
	r.index = index
	r.text.check()
	r.list.Refresh()
}

func (r *rulesPanel) isChanged() bool { return r.name.IsChanged() || r.text.IsChanged() }

func (r *rulesPanel) load() {
	shown, verb := tree.Rule{}, "Add"
	if r.current != isNew {
		shown, verb = r.rules()[r.current], "Apply"
	}
	r.name.Load(shown.Name)
	r.text.Load(shown.Text)
	r.enabled.Set(shown.Enabled)
	kit.ShowIf(r.enabled, r.current != isNew)
	kit.ShowIf(r.remove, r.current != isNew)
	if r.save.Text != verb {
		r.save.SetText(verb)
	}
}

// flush keeps a rule that has been typed but not yet added or applied.
func (r *rulesPanel) flush() {
	if r.isChanged() && strings.TrimSpace(r.text.Text) != "" {
		r.commit()
	}
}

// show brings a rule into the form, after keeping what was typed there.
func (r *rulesPanel) show(at int) {
	r.flush()
	r.current = at
	r.window.showSidePage(rulesPage)
	r.load()
	r.list.Reveal(at)
	if at != isNew && r.rules()[at].Err != nil {
		r.text.goToFault()
	}
}

// showFaulty brings the first faulty rule that is in force into the form.
func (r *rulesPanel) showFaulty() {
	r.show(slices.IndexFunc(r.rules(), func(own tree.Rule) bool { return own.Enabled && own.Err != nil }))
}

func (r *rulesPanel) startNew() {
	r.show(isNew)
	r.window.Canvas().Focus(r.text.Field)
}

// commit keeps the form's rule. After a new one, the form is ready for the next.
func (r *rulesPanel) commit() {
	at := r.current
	if at == isNew {
		at = len(r.rules())
	}
	if (r.isChanged() || r.current == isNew) && r.window.Do(edit.PutRule(at, r.name.Text, r.text.Text)) {
		if r.rules()[at].Err != nil {
			r.current = at // it needs more work
		}
		r.load()
		r.list.Reveal(at)
	}
}

func (r *rulesPanel) delete() {
	if r.window.Do(edit.DeleteRule(r.current)) {
		r.current = isNew
		r.load()
		r.list.Refresh()
	}
}

const switchWidth = 30

func (r *rulesPanel) press(at int, p paint.Point, _ *desktop.MouseEvent) {
	if p.X < switchWidth {
		r.window.Do(edit.EnableRule(at, !r.rules()[at].Enabled))
	} else {
		r.show(at)
	}
}

func (r *rulesPanel) paintRow(p paint.Painter, at int, area paint.Rect) {
	const lineHeight, lines = 16, 3
	shown := r.rules()[at]
	palette := kit.Palette()
	if at == r.current {
		kit.PaintSelected(p, area)
	}
	p.Line(paint.Point{Y: area.Bottom()}, paint.Point{X: area.W, Y: area.Bottom()}, 1, palette.Ruling)
	kit.PaintCheck(p, paint.Point{X: switchWidth/2 + 1, Y: area.Y + 14}, shown.Enabled)
	label := paint.Label{Font: kit.Head, Color: palette.Ink}
	title := shown.Name
	if !shown.Enabled {
		label.Color = palette.Faint
	} else if shown.Err != nil {
		label.Color = palette.Danger
		title = strings.TrimSuffix("Faulty: "+title, ": ")
	}
	width := area.W - switchWidth - 10
	next := paint.Point{X: switchWidth, Y: area.Y + 13}
	room := lines
	if title != "" {
		p.Text(kit.Measure.Shorten(title, label.Font, width), next, label)
		next.Y, room = next.Y+lineHeight, room-1
	}
	label.Font = kit.Small
	for _, line := range kit.Measure.Wrap(shown.Text, label.Font, width, room) {
		p.Text(line, next, label)
		next.Y += lineHeight
	}
}
