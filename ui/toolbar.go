package ui

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// toolbar has the main job from left to right: open, generate, export.
type toolbar struct {
	window           *Window
	content          fyne.CanvasObject
	method           *kit.Choice[tree.Method]
	terms            termChoices
	generate, update *widget.Button
}

func newToolbar(w *Window) *toolbar {
	a := &w.actions
	t := &toolbar{window: w, terms: newTermChoices(w.editor)}
	t.method = kit.NewChoice(tree.Methods, tree.Method.Title, func(method tree.Method) { w.options.method = method })
	for _, list := range []*kit.Select{t.method.Select, t.terms.strength.Select, t.terms.weights.Select} {
		chosen := list.OnChanged
		list.OnChanged = func(option string) {
			chosen(option)
			w.focusView() // so that Enter and Tab go on building the tree
		}
	}
	export := a.export.button("Export…", theme.UploadIcon())
	steps := a.steps.button("Steps…", theme.ListIcon())
	t.generate = a.generate.button("Generate", theme.MediaPlayIcon())
	t.update = a.updateSuite.button("Update…", theme.ViewRefreshIcon())
	t.generate.Importance = widget.HighImportance
	export.Importance = widget.MediumImportance
	files := container.NewHBox(a.open.button("Open", theme.FolderOpenIcon()), a.save.button("Save", theme.DocumentSaveIcon()), widget.NewSeparator())
	history := container.NewHBox(a.undo.button("Undo", theme.ContentUndoIcon()), a.redo.button("Redo", theme.ContentRedoIcon()))
	t.content = container.NewPadded(kit.NewShrinkingRow([]fyne.CanvasObject{history, files}, files, history, layout.NewSpacer(),
		widget.NewLabel("Method"), t.method.Select, widget.NewLabel("Strength"), t.terms.strength.Select, widget.NewLabel("Weights"), t.terms.weights.Select,
		a.generateWith.button("Options…", theme.SettingsIcon()), t.generate, t.update, layout.NewSpacer(), steps, export))
	return t
}

// Update implements [panel]. While the suite is behind the model, Update is the button to press, since Generate starts afresh.
func (t *toolbar) Update(change editor.Change) {
	t.method.Set(t.window.method())
	t.terms.update()
	if !change.Has(editor.CoverageChanged) {
		return
	}
	next, other := t.generate, t.update
	if t.window.editor.IsBehind() {
		next, other = other, next
	}
	if next.Importance != widget.HighImportance {
		next.Importance = widget.HighImportance
		other.Importance = widget.LowImportance
		next.Refresh()
		other.Refresh()
	}
}

// termChoices picks the strength and the weight model.
type termChoices struct {
	editor   *editor.Editor
	strength *kit.Choice[int]
	weights  *kit.Choice[tree.WeightModel]
}

func strengthTitle(strength int) string {
	if names := []string{"Each class", "Pairwise"}; strength <= len(names) {
		return names[strength-1]
	}
	return fmt.Sprintf("%d-wise", strength)
}

func strengthsFrom(lowest int) (strengths []int) {
	for strength := lowest; strength <= tree.MaxStrength; strength++ {
		strengths = append(strengths, strength)
	}
	return strengths
}

func newTermChoices(e *editor.Editor) termChoices {
	return termChoices{e, kit.NewChoice(strengthsFrom(1), strengthTitle, e.SetStrength),
		kit.NewChoice(tree.WeightModels, func(model tree.WeightModel) string { return sentence(string(model)) }, e.SetWeights)}
}

func (c termChoices) update() {
	c.strength.Set(c.editor.Terms().Strength)
	c.weights.Set(c.editor.Terms().Weights)
}
