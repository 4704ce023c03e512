// Package dialogs holds the window's dialogs, and the stack on which they are shown.
// A dialog works on an [editor.Editor]. What else it needs is listed in its own host interface.
package dialogs

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/ui/kit"
)

// Width is the width of a dialog that asks a question.
const Width = 520

// Answer is a button of a dialog.
type Answer struct {
	Label string
	Run   func()
}

// Stack is the open dialogs of a window. Only the top one can be used.
type Stack struct {
	// OnClosed is called after a dialog has closed.
	OnClosed func()

	canvas fyne.Canvas
	open   []*Modal
}

// NewStack returns an empty stack.
func NewStack(canvas fyne.Canvas) *Stack { return &Stack{OnClosed: func() {}, canvas: canvas} }

// Top returns the dialog in front, or nil if none is open.
func (s *Stack) Top() *Modal {
	if len(s.open) == 0 {
		return nil
	}
	return s.open[len(s.open)-1]
}

// CancelAll cancels the open dialogs, from the top. One that has typed text may stay, and ask about it.
func (s *Stack) CancelAll() {
	for _, m := range slices.Backward(slices.Clone(s.open)) {
		m.cancel()
	}
}

// Undo takes back the last change in the dialog in front, if that can do so.
func (s *Stack) Undo() {
	if m := s.Top(); m != nil && m.undo != nil {
		m.undo.Tapped(nil)
	}
}

// Update tells the open dialogs that the editor has changed.
func (s *Stack) Update() {
	for _, m := range s.open {
		if m.onChange != nil {
			m.onChange()
		}
	}
}

// largeSize is the size of the body of a dialog that takes most of the window.
func (s *Stack) largeSize() fyne.Size {
	smallest, largest := fyne.NewSize(760, 360), fyne.NewSize(1060, 640)
	return s.canvas.Size().SubtractWidthHeight(80, 150).Min(largest).Max(smallest)
}

// Modal is a dialog. Enter gives its last answer, and Escape cancels it.
type Modal struct {
	// IgnoresEnter is for a dialog that can appear while the user is typing.
	IgnoresEnter bool

	stack   *Stack
	popUp   *widget.PopUp
	buttons []*kit.Button
	// If set, onChange is called when the editor changes, and onCancel when the user gives no answer.
	onChange, onCancel func()
	// undo, if set, is the button for Ctrl+Z.
	undo *kit.Button
	// beforeCancel, if set, decides when the cancelling goes on.
	beforeCancel func(goOn func())
}

// show shows a dialog with Cancel and the answers, which must close it. Without answers it has only Close.
func (s *Stack) show(title string, width float32, body fyne.CanvasObject, answers ...Answer) *Modal {
	m := &Modal{stack: s}
	dismiss := Answer{"Cancel", m.cancel}
	if len(answers) == 0 {
		dismiss.Label = "Close"
	}
	row := container.NewHBox(layout.NewSpacer())
	for _, a := range slices.Insert(answers, 0, dismiss) {
		button := kit.NewButton(a.Label, a.Run)
		m.buttons = append(m.buttons, button)
		row.Add(kit.AtLeast(84, 0, button))
	}
	m.main().Importance = widget.HighImportance
	heading := kit.Heading(title)
	heading.SizeName = theme.SizeNameSubHeadingText
	heading.Truncation = fyne.TextTruncateEllipsis
	content := container.NewBorder(heading, container.NewPadded(row), nil, nil, body)
	framed := kit.AtLeast(width, 0, container.New(layout.NewCustomPaddedLayout(6, 8, 10, 10), content))
	framed.Resize(fyne.NewSize(width, framed.MinSize().Height)) // wrapped text needs its width to know its height
	m.popUp = widget.NewModalPopUp(kit.TipLayer(framed), s.canvas)
	s.open = append(s.open, m)
	m.popUp.Show()
	return m
}

// Content returns all that the dialog shows.
func (m *Modal) Content() fyne.CanvasObject { return m.popUp }

// fit adapts the dialog to rows that have come or gone.
func (m *Modal) fit() { m.popUp.Resize(m.popUp.MinSize()) }

func (m *Modal) main() *kit.Button { return m.buttons[len(m.buttons)-1] }

// Close closes the dialog without an answer, and without cancelling it.
func (m *Modal) Close() {
	m.popUp.Hide()
	for _, button := range m.buttons {
		button.OnTapped = nil // Fyne keeps hidden widgets for a while, and an answer may hold a whole document
	}
	m.stack.open = slices.DeleteFunc(m.stack.open, func(other *Modal) bool { return other == m })
	m.stack.OnClosed()
}

func (m *Modal) cancel() {
	if m.beforeCancel != nil {
		m.beforeCancel(m.cancelNow)
	} else {
		m.cancelNow()
	}
}

func (m *Modal) cancelNow() {
	m.Close()
	if m.onCancel != nil {
		m.onCancel()
	}
}

// TypedKey handles Enter and Escape.
func (m *Modal) TypedKey(key fyne.KeyName) {
	if key == fyne.KeyEscape {
		m.cancel()
	} else if kit.IsEnter(key) && !m.IgnoresEnter && !m.main().Disabled() {
		m.main().OnTapped()
	}
}
