package panels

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
	"espalier/ui/parts"
)

// InspectorHost is what the inspector needs of its window.
type InspectorHost interface {
	Buttons
	Do(edit.Edit) bool
	ShowError(error)
	// AskAboutRename asks whether a class that has runs is still the same under a new name, and renames it.
	AskAboutRename(class tree.NodeID, name string)
	RunsHost
}

// Inspector shows the selected node or test. With neither, it shows the document.
type Inspector struct {
	Content fyne.CanvasObject

	editor *editor.Editor
	host   InspectorHost
	test   *testInspector

	// node is the one that the fields were filled from.
	node                 *tree.Node
	forNode              fyne.CanvasObject
	forClass             *fyne.Container
	heading, problem     *widget.Label
	name, description    *kit.Field
	values, requirements *kit.Field
	figures              map[tree.Figure]*kit.Field
	number               *kit.Field
	forNumber            *fyne.Container
	invalid              *kit.Check
	effective            *widget.Label
}

// NewInspector returns the inspector.
func NewInspector(e *editor.Editor, host InspectorHost) *Inspector {
	in := &Inspector{
		editor:      e,
		host:        host,
		test:        newTestInspector(e, host),
		heading:     kit.Heading(""),
		problem:     kit.Note(""),
		name:        kit.NewField("Name"),
		description: kit.NewArea("Description", 3),
	}
	in.name.OnCommit = in.rename
	in.description.OnCommit = func(text string) { in.do(edit.Describe(in.node.ID, text)) }
	in.buildClassFields()
	in.forNode = scrolling(in.heading, in.name, in.description, in.forClass, in.problem)
	in.Content = container.NewStack(in.forNode, in.test.content)
	return in
}

func scrolling(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVScroll(container.NewPadded(container.NewVBox(objects...)))
}

// StartRun opens the form for a new run of the selected tests.
func (in *Inspector) StartRun() {
	in.test.tabs.Show(runsTab)
	in.test.runs.openForm()
}

// HasTypedRun reports whether the form for a new run holds text that is not in the document yet.
func (in *Inspector) HasTypedRun() bool { return in.test.runs.form.hasText() }

// DiscardRun closes the form for a new run.
func (in *Inspector) DiscardRun() { in.test.runs.closeForm() }

func (in *Inspector) rename(name string) {
	if !in.editor.IsAmbiguousRename(in.node.ID, name) {
		in.do(edit.Rename(in.node.ID, name))
		return
	}
	in.name.Reset(in.node.Name) // which stays if the user cancels
	in.host.AskAboutRename(in.node.ID, name)
}

func (in *Inspector) buildClassFields() {
	weights := kit.NewForm()
	in.figures = map[tree.Figure]*kit.Field{}
	for _, figure := range tree.Figures {
		in.figures[figure] = kit.NewField("")
		in.figures[figure].OnCommit = func(text string) { in.setWeights(figure, text) }
		weights.AddRow(parts.Sentence(string(figure)), in.figures[figure])
	}
	in.invalid = kit.NewCheck("Bad input: at most one in a test", func(invalid bool) {
		in.do(edit.SetBadInput(in.editor.State().Nodes, invalid))
	})
	in.effective = kit.Note("")
	in.values = kit.NewArea("Examples for testers, one on each line", 2)
	in.values.OnCommit = func(text string) { in.do(edit.SetValues(in.node.ID, text)) }
	in.requirements = kit.NewField("Tags, such as R1, R7")
	in.requirements.OnCommit = func(text string) { in.do(edit.SetRequirements(in.editor.State().Nodes, text)) }
	in.number = kit.NewField("")
	in.number.OnCommit = func(text string) { in.do(edit.SetNumber(in.node.ID, text)) }
	in.forNumber = container.NewVBox(kit.Heading("Number in rules"), in.number)
	in.forClass = container.NewVBox(weights.Container, in.invalid, in.effective, in.forNumber,
		kit.Heading("Values"), in.values, kit.Heading("Requirements"), in.requirements)
}

func (in *Inspector) do(change edit.Edit) {
	if err := in.editor.Do(change); err != nil {
		kit.SetMessage(in.problem, parts.Sentence(err.Error()), true)
		in.host.ShowError(err)
	}
}

// setWeights sets a figure of every selected class.
func (in *Inspector) setWeights(figure tree.Figure, text string) {
	state := in.editor.State()
	var cells []edit.WeightCell
	for _, id := range state.Nodes {
		if state.Index.Node(id).Kind == tree.Class {
			cells = append(cells, edit.WeightCell{Class: id, Figure: figure, Text: text})
		}
	}
	in.do(edit.SetWeights(cells...))
}

// Update implements [Panel].
func (in *Inspector) Update(change editor.Change) {
	e := in.editor
	at := e.TestPlace()
	kit.ShowIf(in.forNode, at < 0)
	in.test.follow(change)
	switch {
	case at >= 0:
		in.test.update(at, change)
	case change.Has(editor.SelectionChanged | editor.TreeChanged):
		in.fill(e.NodeOrRoot())
	case change.Has(editor.RulesChanged) && in.node != nil && in.node.Kind == tree.Class:
		in.fillNumber(in.node)
	}
	kit.ShowIf(in.test.content, at >= 0)
	in.enableFields()
}

// enableFields lets the user type only while the document can take the text.
func (in *Inspector) enableFields() {
	canEdit := in.editor.CanEdit()
	kit.EnableAllIf(canEdit, in.name, in.description, in.values, in.requirements, in.invalid, in.number, in.test.pinned)
	for _, field := range in.figures {
		kit.EnableIf(field, canEdit)
	}
	for _, field := range in.test.fields {
		kit.EnableIf(field, canEdit)
	}
}

func (in *Inspector) fill(node *tree.Node) {
	e := in.editor
	heading := parts.Sentence(string(node.Kind))
	if count := len(e.State().Nodes); count > 1 {
		heading += fmt.Sprintf(", and %d more selected", count-1)
	} else if node == e.State().Doc.Root {
		heading = "Document"
	}
	in.node = node
	kit.SetMessage(in.heading, heading, false)
	kit.SetMessage(in.problem, "", false)
	in.name.Load(node.Name)
	in.description.Load(node.Description)
	kit.ShowIf(in.forClass, node.Kind == tree.Class)
	if node.Kind != tree.Class {
		return
	}
	for _, figure := range tree.Figures {
		in.figures[figure].Load(node.Weight(figure).String())
		in.figures[figure].Hint(cmp.Or(derivedWeight(e.Weights(), node, figure), figureHints[figure]))
	}
	in.values.Load(strings.Join(node.Values, "\n"))
	in.requirements.Load(strings.Join(node.Requirements, ", "))
	in.invalid.Set(node.Invalid)
	in.fillNumber(node)
	share := diagram.Percent(e.Weights().Of(node.ID).Share)
	note := fmt.Sprintf("%s of the usage of %s.", share, e.State().Index.Parent(node.ID).Name)
	isDerived := func(figure tree.Figure) bool { return e.Weights().Has(figure) && !node.Weight(figure).Set }
	if slices.ContainsFunc(tree.Figures, isDerived) {
		note += " Numbers in brackets are derived from other classes."
	}
	kit.SetMessage(in.effective, note, false)
}

func (in *Inspector) fillNumber(class *tree.Node) {
	state := in.editor.State()
	kit.ShowIf(in.forNumber, state.TakesNumber(class.ID))
	in.number.Load(class.Number)
	hint := "Such as 10 or 2.5"
	if number := state.Index.Number(class.ID).Text; number != "" && class.Number == "" {
		hint = "(" + number + ")"
	}
	in.number.Hint(hint)
}

var figureHints = map[tree.Figure]string{
	tree.Usage: "A share or a count",
	tree.Error: "Probability, 0 to 1",
	tree.Cost:  "The cost of a failure",
}

// derivedWeight returns the figure that applies to a class that does not set it, in brackets.
// It is empty if no class sets that figure.
func derivedWeight(weights *tree.Weights, class *tree.Node, figure tree.Figure) string {
	switch effective := weights.Of(class.ID); {
	case !weights.Has(figure):
		return ""
	case figure == tree.Usage:
		return "(" + diagram.Percent(effective.Share) + ")"
	case figure == tree.Error:
		return "(" + diagram.Number(effective.Error.Value) + ")"
	default:
		return "(" + diagram.Number(effective.Cost.Value) + ")"
	}
}
