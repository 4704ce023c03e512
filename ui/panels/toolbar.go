package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/tree"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// ToolbarHost is what the toolbar needs of its window.
type ToolbarHost interface {
	Buttons
	Method() tree.Method
	SetMethod(tree.Method)
	FocusView()
}

// Toolbar has the main steps from left to right: open, generate, export.
type Toolbar struct {
	Content fyne.CanvasObject

	editor           *editor.Editor
	host             ToolbarHost
	method           *kit.Choice[tree.Method]
	terms            parts.TermChoices
	generate, update *kit.Button
}

// NewToolbar returns the toolbar.
func NewToolbar(e *editor.Editor, host ToolbarHost) *Toolbar {
	t := &Toolbar{editor: e, host: host, terms: parts.NewTermChoices(e)}
	t.method = kit.NewChoice(tree.Methods, tree.Method.Title, host.SetMethod)
	for _, list := range []*kit.Select{t.method.Select, t.terms.Strength.Select, t.terms.Weights.Select} {
		chosen := list.OnChanged
		list.OnChanged = func(option string) {
			chosen(option)
			host.FocusView() // so that Enter and Tab continue to build the tree
		}
	}
	t.generate = host.Button(Generate, "Generate", theme.MediaPlayIcon())
	t.generate.Importance = widget.HighImportance
	t.update = host.Button(UpdateSuite, "Update…", theme.ViewRefreshIcon())
	export := host.Button(Export, "Export…", theme.UploadIcon())
	export.Importance = widget.MediumImportance
	files := container.NewHBox(
		host.Button(Open, "Open", theme.FolderOpenIcon()),
		host.Button(Save, "Save", theme.DocumentSaveIcon()),
		widget.NewSeparator())
	history := container.NewHBox(
		host.Button(Undo, "Undo", theme.ContentUndoIcon()),
		host.Button(Redo, "Redo", theme.ContentRedoIcon()))
	t.Content = container.NewPadded(kit.NewShrinkingRow([]fyne.CanvasObject{history, files},
		files, history, layout.NewSpacer(),
		widget.NewLabel("Method"), t.method.Select,
		widget.NewLabel("Strength"), t.terms.Strength.Select,
		widget.NewLabel("Weights"), t.terms.Weights.Select,
		host.Button(GenerateWithOptions, "Options…", theme.SettingsIcon()), t.generate, t.update, layout.NewSpacer(),
		host.Button(EditSteps, "Steps…", theme.ListIcon()), export))
	return t
}

// ShowMethod shows the host's current method.
func (t *Toolbar) ShowMethod() { t.method.Set(t.host.Method()) }

// Update implements [Panel]. While the suite is out of date, it highlights Update instead of Generate,
// which would start a new suite.
func (t *Toolbar) Update(change editor.Change) {
	t.ShowMethod()
	t.terms.Update()
	kit.EnableIf(t.method, t.editor.Terms().Sequences == "") // sequences have a method of their own
	if !change.Has(editor.CoverageChanged) {
		return
	}
	next, other := t.generate, t.update
	if t.editor.NeedsUpdate() {
		next, other = other, next
	}
	if next.Importance != widget.HighImportance {
		next.Importance = widget.HighImportance
		other.Importance = widget.LowImportance
		next.Refresh()
		other.Refresh()
	}
}
