package dialogs

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/dustin/go-humanize"

	"espalier/engine/space"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// Ask shows a question. Any answer closes it.
func (s *Stack) Ask(title, text string, answers ...Answer) *Modal {
	return s.askWith(title, Width, kit.Paragraph(text), answers...)
}

// Confirm shows a question with one answer besides Cancel.
func (s *Stack) Confirm(title, text, label string, run func()) *Modal {
	return s.Ask(title, text, Answer{label, run})
}

// askWith is like Ask, with any body.
func (s *Stack) askWith(title string, width float32, body fyne.CanvasObject, answers ...Answer) *Modal {
	var m *Modal
	for i, a := range answers {
		answers[i].Run = func() {
			m.Close()
			a.Run()
		}
	}
	m = s.show(title, width, body, answers...)
	return m
}

// ShowError shows a message that may be long, and that users may want to copy.
func (s *Stack) ShowError(title, message string) {
	const longestUnscrolled = 600 // characters; more might not fit a small window
	label := kit.Paragraph(message)
	label.Selectable = true
	var body fyne.CanvasObject = label
	if len(message) > longestUnscrolled {
		body = kit.AtLeast(0, 260, container.NewVScroll(label))
	}
	s.askWith(title, Width, body)
}

// AskName asks for a name, until the edit that is made with it succeeds.
func AskName(s *Stack, e *editor.Editor, title, name string, change func(name string) edit.Edit) {
	field := kit.NewField("Name")
	field.Load(name)
	problem := kit.Note("")
	var m *Modal
	m = s.show(title, 380, container.NewVBox(field, problem), Answer{"OK", func() {
		if err := e.Do(change(field.Text)); err != nil {
			kit.SetMessage(problem, parts.Sentence(err.Error()), true)
			return
		}
		m.Close()
	}})
	field.OnChanged = func(text string) { kit.EnableIf(m.main(), strings.TrimSpace(text) != "") }
	s.canvas.Focus(field)
	field.SelectAll()
}

var memoryLimits = []uint64{1 << 30, space.DefaultMemory, 4 << 30, 8 << 30, 16 << 30, 32 << 30, 64 << 30, 128 << 30}

// AskMemoryLimit asks how many bytes a job may use.
func AskMemoryLimit(s *Stack, limit uint64, set func(uint64)) {
	choice := kit.NewChoice(memoryLimits, humanize.IBytes, func(chosen uint64) { limit = chosen })
	choice.Set(limit)
	text := kit.Paragraph("Work that needs more memory than this is refused before it starts. " +
		"Choose much less than this computer has.")
	s.askWith("Memory limit", Width, container.NewVBox(text, choice.Select), Answer{"OK", func() { set(limit) }})
}
