package parts

import (
	"errors"

	"fyne.io/fyne/v2"

	"espalier/ui/editor"
	"espalier/ui/kit"
)

// InputHost is what an [Input] needs of its window.
type InputHost interface {
	Canvas() fyne.Canvas
	ShowError(error)
	// AskAboutTyped shows a text that the document has refused, until the user corrects or discards it.
	AskAboutTyped(typed editor.Typed, refusal error)
}

// Input takes the text of a field into the document, on every way out of the field.
// Text that the document refuses stays in the field for as long as the user does. After that, the user is asked.
type Input struct {
	Field *kit.Field
	// OnLeft, if set, is called once the focus has moved to another place in the window.
	OnLeft func()
	// OnRefused, if set, is told why Enter has not worked.
	OnRefused func(error)

	editor *editor.Editor
	host   InputHost
	target editor.Target
}

// NewInput returns an input, which needs a target from [Input.Show] before the user can type.
func NewInput(e *editor.Editor, host InputHost, field *kit.Field) *Input {
	in := &Input{Field: field, editor: e, host: host}
	field.OnExit = in.exit
	WhenLeft(e, host.Canvas(), field, func() {
		field.Flush()
		if in.OnLeft != nil {
			in.OnLeft()
		}
	})
	e.AddForm(in)
	return in
}

// Show gives the field a target, and the text that the document has for it. It never overwrites typed text.
func (in *Input) Show(target editor.Target, text string) {
	if typed := in.Typed(); len(typed) > 0 {
		if target.Is(in.target) {
			return
		}
		in.editor.Later(func() { in.putOrAsk(typed[0]) }) // not now, as the editor is telling of a change
	}
	in.target = target
	in.Field.Load(text)
}

// Typed implements [editor.Form].
func (in *Input) Typed() []editor.Typed {
	if !in.Field.IsChanged() {
		return nil
	}
	return []editor.Typed{{Target: in.target, Text: in.Field.Text}}
}

// DiscardTyped implements [editor.Form].
func (in *Input) DiscardTyped() { in.Field.Revert() }

func (in *Input) putOrAsk(typed editor.Typed) {
	if err := in.editor.Put(typed); err != nil {
		in.host.AskAboutTyped(typed, err)
	}
}

func (in *Input) exit(text string, by kit.Exit) kit.Outcome {
	typed := editor.Typed{Target: in.target, Text: text}
	switch err := in.editor.Put(typed); {
	case err == nil:
		return kit.Taken
	case by == kit.ByFocus: // the user may only have switched to another program
		return kit.Stays
	case by == kit.ByEnter && !errors.As(err, new(*editor.AmbiguousRenameError)):
		in.host.ShowError(err)
		if in.OnRefused != nil {
			in.OnRefused(err)
		}
		return kit.Stays
	default:
		in.host.AskAboutTyped(typed, err)
		return kit.HandedOn
	}
}
