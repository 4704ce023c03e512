package dialogs

import (
	"fmt"

	"fyne.io/fyne/v2/container"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// AskMakePart asks for the name of a part that is made of the selected nodes.
func AskMakePart(s *Stack, e *editor.Editor) {
	state := e.State()
	nodes := edit.Topmost(state.Index, state.Nodes)
	var lookAlikes []*tree.Node
	if len(nodes) == 1 {
		lookAlikes = edit.LookAlikes(state.Index, nodes[0].ID)
	}
	name := kit.NewField("Name of the part")
	name.Load(nodes[0].Name)
	const named = 4
	names := wording.List(lookAlikes, named, func(node *tree.Node) string { return "“" + node.Name + "”" })
	alikeText := kit.Paragraph(fmt.Sprintf("The same nodes are under %s.", names))
	useForAll := kit.NewCheck("Use the part there too", func(bool) {})
	useForAll.Set(true)
	alike := container.NewVBox(alikeText, useForAll)
	kit.ShowIf(alike, len(lookAlikes) > 0)
	text := kit.Paragraph("A part can be used several times. A change to one use, or to its rules, reaches all uses.")
	problem := kit.Note("")
	var m *Modal
	m = s.show("Make a part", Width, container.NewVBox(text, name, alike, problem), Answer{"Make part", func() {
		others := lookAlikes
		if !useForAll.Checked {
			others = nil
		}
		if err := e.Do(edit.MakePart(state.Nodes, name.Text, others)); err != nil {
			kit.SetMessage(problem, parts.Sentence(err.Error()), true)
			return
		}
		m.Close()
	}})
	s.canvas.Focus(name)
	name.SelectAll()
}

// AskWhichPart lets the user choose one of several parts.
func AskWhichPart(s *Stack, names []string, use func(part string)) {
	chosen := names[0]
	choice := kit.NewChoice(names, func(name string) string { return name }, func(name string) { chosen = name })
	choice.Set(chosen)
	s.askWith("Use a part", Width, choice.Select, Answer{"Use", func() { use(chosen) }})
	s.canvas.Focus(choice.Select)
}
