package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/diagram"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// inspector shows the selected node or test. With neither, it shows the document.
type inspector struct {
	window  *Window
	content fyne.CanvasObject
	body    *fyne.Container
	test    *testInspector

	// node is the one that the fields were filled from.
	node                 *tree.Node
	forNode, forClass    *fyne.Container
	heading, fault       *widget.Label
	name, description    *kit.Field
	values, requirements *kit.Field
	figures              map[tree.Figure]*kit.Field
	invalid              *kit.Check
	inForce              *widget.Label
}

func newInspector(w *Window) *inspector {
	in := &inspector{
		window: w, test: newTestInspector(w), heading: kit.Heading(""), fault: kit.Remark(""), inForce: kit.Remark(""),
		name: kit.NewField("Name"), description: kit.NewArea("Description", 3), figures: map[tree.Figure]*kit.Field{},
	}
	in.name.OnCommit = func(text string) { in.do(edit.Rename(in.node.ID, text)) }
	in.description.OnCommit = func(text string) { in.do(edit.Describe(in.node.ID, text)) }
	weights := newForm()
	for _, figure := range tree.Figures {
		in.figures[figure] = kit.NewField("")
		in.figures[figure].OnCommit = func(text string) { in.setWeights(figure, text) }
		weights.row(sentence(string(figure)), in.figures[figure])
	}
	in.invalid = kit.NewCheck("Bad input: at most one in a test", func(invalid bool) { in.do(edit.SetInvalid(w.editor.State().Nodes, invalid)) })
	in.values = kit.NewArea("Examples for testers, one on each line", 2)
	in.requirements = kit.NewField("Tags, such as R1, R7")
	in.values.OnCommit = func(text string) { in.do(edit.SetValues(in.node.ID, text)) }
	in.requirements.OnCommit = func(text string) { in.do(edit.SetRequirements(w.editor.State().Nodes, text)) }
	in.forClass = container.NewVBox(weights.Container, in.invalid, in.inForce, kit.Heading("Values"), in.values, kit.Heading("Requirements"), in.requirements)
	in.forNode = container.NewVBox(in.heading, in.name, in.description, in.forClass, in.fault)
	in.body = container.NewPadded(container.NewVBox(in.forNode, in.test.content))
	in.content = container.NewVScroll(in.body)
	return in
}

func (in *inspector) do(change edit.Edit) {
	if err := in.window.editor.Do(change); err != nil {
		kit.Say(in.fault, sentence(err.Error()), true)
		in.window.Complain(err)
	}
}

// setWeights sets a figure of every selected class.
func (in *inspector) setWeights(figure tree.Figure, text string) {
	state := in.window.editor.State()
	var cells []edit.WeightCell
	for _, id := range state.Nodes {
		if state.Index.Node(id).Kind == tree.Class {
			cells = append(cells, edit.WeightCell{Class: id, Figure: figure, Text: text})
		}
	}
	in.do(edit.SetWeights(cells...))
}

// Update implements [panel].
func (in *inspector) Update(change editor.Change) {
	e := in.window.editor
	at := e.TestPlace()
	kit.ShowIf(in.forNode, at < 0)
	if at >= 0 {
		in.test.update(at, change)
	} else if change.Has(editor.SelectionChanged | editor.TreeChanged) {
		in.fill(e.NodeOrRoot())
	}
	kit.ShowIf(in.test.content, at >= 0)
}

func (in *inspector) fill(node *tree.Node) {
	e := in.window.editor
	heading := sentence(string(node.Kind))
	if count := len(e.State().Nodes); count > 1 {
		heading += fmt.Sprintf(", and %d more selected", count-1)
	} else if node == e.State().Doc.Root {
		heading = "Document"
	}
	in.node = node
	kit.Say(in.heading, heading, false)
	kit.Say(in.fault, "", false)
	in.name.Load(node.Name)
	in.description.Load(node.Description)
	kit.ShowIf(in.forClass, node.Kind == tree.Class)
	if node.Kind != tree.Class {
		return
	}
	for _, figure := range tree.Figures {
		in.figures[figure].Load(node.Weight(figure).String())
		in.figures[figure].Hint(cmp.Or(derived(e.Weights(), node, figure), figureHints[figure]))
	}
	in.values.Load(strings.Join(node.Values, "\n"))
	in.requirements.Load(strings.Join(node.Requirements, ", "))
	in.invalid.Set(node.Invalid)
	share := diagram.Percent(e.Weights().Of(node.ID).Share)
	remark := fmt.Sprintf("%s of the usage of %s.", share, e.State().Index.Parent(node.ID).Name)
	if slices.ContainsFunc(tree.Figures, func(figure tree.Figure) bool { return e.Weights().Has(figure) && !node.Weight(figure).Set }) {
		remark += " Figures in brackets are derived from other classes."
	}
	kit.Say(in.inForce, remark, false)
}

var figureHints = map[tree.Figure]string{tree.Usage: "A share or a count", tree.Error: "A chance, from 0 to 1", tree.Cost: "The harm of a failure"}

// derived returns the figure that is in force for a class that does not set it, in brackets; or nothing if no class sets one.
func derived(weights *tree.Weights, class *tree.Node, figure tree.Figure) string {
	switch inForce := weights.Of(class.ID); {
	case !weights.Has(figure):
		return ""
	case figure == tree.Usage:
		return "(" + diagram.Percent(inForce.Share) + ")"
	case figure == tree.Error:
		return "(" + diagram.Number(inForce.Error.Value) + ")"
	default:
		return "(" + diagram.Number(inForce.Cost.Value) + ")"
	}
}
