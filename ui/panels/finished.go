package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// FinishedBar says that a finished round is in view, and leads back. At other times it is hidden.
type FinishedBar struct {
	Content fyne.CanvasObject
	// OnResize is called when the bar has come or gone.
	OnResize func()

	editor *editor.Editor
	text   *widget.Label
}

// NewFinishedBar returns the bar.
func NewFinishedBar(e *editor.Editor, buttons Buttons) *FinishedBar {
	b := &FinishedBar{editor: e, text: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	back := buttons.Button(ShowCurrentRound, "Back to the current round", nil)
	back.Importance = widget.HighImportance
	icon := container.NewPadded(widget.NewIcon(theme.HistoryIcon()))
	b.Content = kit.Highlighted(container.NewBorder(nil, nil, icon, back, b.text))
	b.Content.Hide()
	return b
}

// Update implements [Panel].
func (b *FinishedBar) Update(editor.Change) {
	isShown := b.editor.IsReadOnly()
	if isShown {
		const text = "” is finished. The tree, the tests and the figures are as they were then, and cannot be changed."
		kit.SetMessage(b.text, "“"+wording.OneLine(b.editor.Round().Label())+text, false)
	}
	if isShown != b.Content.Visible() {
		kit.ShowIf(b.Content, isShown)
		b.OnResize()
	}
}
