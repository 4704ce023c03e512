package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/tree/edit"
	"espalier/ui/kit"
)

const dialogWidth = 520

// modal is a dialog. Enter gives its last answer, and Escape cancels it.
type modal struct {
	window  *Window
	popUp   *widget.PopUp
	title   string
	buttons []*kit.Button
	// ignoresEnter is for a dialog that appears unasked, perhaps while the user is typing.
	ignoresEnter bool
	// If set, onChange is told when the editor changes, and onCancel when the user gives no answer.
	onChange, onCancel func()
}

// answer is a button of a dialog.
type answer struct {
	label string
	run   func()
}

// showModal shows a dialog with Cancel and the answers, which close it themselves. Without answers it has only Close.
func (w *Window) showModal(title string, width float32, body fyne.CanvasObject, answers ...answer) *modal {
	m := &modal{window: w, title: title}
	dismiss := answer{"Cancel", m.cancel}
	if len(answers) == 0 {
		dismiss.label = "Close"
	}
	row := container.NewHBox(layout.NewSpacer())
	for _, a := range slices.Insert(answers, 0, dismiss) {
		m.buttons = append(m.buttons, kit.NewButton(a.label, a.run))
		row.Add(kit.AtLeast(84, 0, m.buttons[len(m.buttons)-1]))
	}
	m.main().Importance = widget.HighImportance
	heading := &widget.Label{Text: title, TextStyle: fyne.TextStyle{Bold: true}, SizeName: theme.SizeNameSubHeadingText, Truncation: fyne.TextTruncateEllipsis}
	content := container.New(layout.NewCustomPaddedLayout(6, 8, 10, 10), container.NewBorder(heading, container.NewPadded(row), nil, nil, body))
	framed := kit.AtLeast(width, 0, content)
	framed.Resize(fyne.NewSize(width, framed.MinSize().Height)) // wrapped text knows its height only once it has its width
	m.popUp = widget.NewModalPopUp(framed, w.Canvas())
	w.modals = append(w.modals, m)
	m.popUp.Show()
	return m
}

func (m *modal) main() *kit.Button { return m.buttons[len(m.buttons)-1] }

func (m *modal) close() {
	m.popUp.Hide()
	for _, button := range m.buttons {
		button.OnTapped = nil // Fyne keeps hidden widgets for a while, and an answer may hold a whole document
	}
	m.window.modals = slices.DeleteFunc(m.window.modals, func(other *modal) bool { return other == m })
}

func (m *modal) cancel() {
	m.close()
	if m.onCancel != nil {
		m.onCancel()
	}
}

func (m *modal) typedKey(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		m.cancel()
	} else if kit.IsEnter(key) && !m.ignoresEnter && !m.main().Disabled() {
		m.main().OnTapped()
	}
}

// ask shows a question. Any answer closes it.
func (w *Window) ask(title, text string, answers ...answer) {
	w.askWith(title, kit.Paragraph(text), answers...)
}

func (w *Window) askWith(title string, body fyne.CanvasObject, answers ...answer) {
	var m *modal
	for i, a := range answers {
		answers[i].run = func() {
			m.close()
			a.run()
		}
	}
	m = w.showModal(title, dialogWidth, body, answers...)
}

// showError shows a message that may be long, and that users may want to copy.
func (w *Window) showError(title, message string) {
	const tall = 600 // characters, from which it scrolls
	label := kit.Paragraph(message)
	label.Selectable = true
	if len(label.Text) > tall {
		w.askWith(title, kit.AtLeast(0, 260, container.NewVScroll(label)))
	} else {
		w.askWith(title, label)
	}
}

// askName asks for a name, until the edit that is made with it succeeds.
func (w *Window) askName(title, name string, change func(name string) edit.Edit) {
	field := kit.NewField("Name")
	fault := kit.Remark("")
	field.Load(name)
	var m *modal
	m = w.showModal(title, 380, container.NewVBox(field, fault), answer{"OK", func() {
		if err := w.editor.Do(change(field.Text)); err != nil {
			kit.Say(fault, sentence(err.Error()), true)
		} else {
			m.close()
		}
	}})
	field.OnChanged = func(text string) { kit.EnableIf(m.main(), strings.TrimSpace(text) != "") }
	w.Canvas().Focus(field)
	field.SelectAll()
}

// sentence starts a message with a capital.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// form lays out labels beside their controls.
type form struct{ *fyne.Container }

func newForm() form { return form{container.New(layout.NewFormLayout())} }

func (f form) row(label string, control fyne.CanvasObject) {
	f.Objects = append(f.Objects, widget.NewLabel(label), control)
}
