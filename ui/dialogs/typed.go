package dialogs

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// refusedText is the form of [AskAboutTyped].
type refusedText struct {
	target editor.Target
	field  *kit.Field
}

func (r *refusedText) Typed() []editor.Typed {
	return []editor.Typed{{Target: r.target, Text: r.field.Text}}
}

func (*refusedText) DiscardTyped() {}

// AskAboutTyped shows a text that the document has refused, until the user corrects or discards it.
// A name that needs a further answer is passed to askAboutRename.
func AskAboutTyped(
	s *Stack, e *editor.Editor, typed editor.Typed, refusal error, askAboutRename func(*editor.AmbiguousRenameError),
) {
	if rename, isAmbiguous := errors.AsType[*editor.AmbiguousRenameError](refusal); isAmbiguous {
		askAboutRename(rename)
		return
	}
	form := &refusedText{target: typed.Target, field: kit.NewField("")}
	if strings.Contains(typed.Text, "\n") {
		form.field = kit.NewArea("", 4)
	}
	form.field.Load(typed.Text)
	problem := kit.Paragraph("")
	explain := func(err error) { kit.SetMessage(problem, parts.Sentence(err.Error())+".", true) }
	explain(refusal)
	var m *Modal
	body := container.NewVBox(kit.Paragraph("You typed it for "+typed.Title+"."), form.field, problem)
	m = s.show("This text cannot be used", Width, body, Answer{"Apply", func() {
		err := e.Put(form.Typed()[0])
		rename, isAmbiguous := errors.AsType[*editor.AmbiguousRenameError](err)
		if err != nil && !isAmbiguous {
			explain(err)
			return
		}
		m.cancelNow()
		if isAmbiguous {
			askAboutRename(rename)
		}
	}})
	m.buttons[0].SetText("Discard")
	m.buttons[0].OnTapped = m.cancelNow
	form.field.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			m.cancelNow()
		}
		return key == fyne.KeyEscape
	}
	m.beforeCancel = func(goOn func()) { // as when the window is closed
		s.Confirm("Discard what you typed?", form.Typed()[0].Describe(), "Discard", goOn)
	}
	m.onCancel = func() { e.RemoveForm(form) }
	e.AddForm(form)
	s.canvas.Focus(form.field)
	form.field.MoveCursor(len(typed.Text))
}
