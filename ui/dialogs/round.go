package dialogs

import (
	"fyne.io/fyne/v2/container"

	"espalier/tree"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// RoundQuestion asks for the name and the build of a round.
type RoundQuestion struct {
	// Text may be empty. Verb is on the button.
	Title, Text, Verb string
	Round             tree.Round
	// Apply is given the answer. If it fails, the user can try again.
	Apply func(name, build string) error
}

// AskRound shows the question.
func AskRound(s *Stack, q RoundQuestion) {
	name := kit.NewField(tree.Round{RoundID: q.Round.RoundID}.Title())
	name.Load(q.Round.Name)
	build := kit.NewField("Optional: the version that is tested")
	build.Load(q.Round.Build)
	fields := kit.NewForm()
	fields.AddRow("Name", name)
	fields.AddRow("Build", build)
	text := kit.Paragraph(q.Text)
	kit.ShowIf(text, q.Text != "")
	problem := kit.Note("")
	var m *Modal
	m = s.show(q.Title, 460, container.NewVBox(text, fields.Container, problem), Answer{q.Verb, func() {
		if err := q.Apply(name.Text, build.Text); err != nil {
			kit.SetMessage(problem, parts.Sentence(err.Error()), true)
			return
		}
		m.Close()
	}})
	s.canvas.Focus(name)
	name.SelectAll()
}
