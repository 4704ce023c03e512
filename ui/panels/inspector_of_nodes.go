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
	"espalier/tree/rule"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// nodeInspector shows a node. For the root, that is the document.
type nodeInspector struct {
	editor  *editor.Editor
	host    InspectorHost
	content fyne.CanvasObject
	// controls is all that changes the document.
	controls []fyne.Disableable
	// node is the one that the fields were filled from.
	node *tree.Node

	heading, problem  *widget.Label
	name, description *parts.Input
	marksBadInput     *kit.Check

	use *useSection
	// transitions is shown for a classification, in a tree that has any.
	transitions *kit.Button
	setup       *parts.Input
	forSetup    *fyne.Container
	isOutput    *kit.Check
	forOutput   *fyne.Container
	when        *parts.RuleField
	condition   *parts.Input

	forClass, forInput, forNumber         *fyne.Container
	figures                               map[tree.Figure]*parts.Input
	effective                             *widget.Label
	number, values, requirements, aliases *parts.Input
	invalid, takesTurns                   *kit.Check
}

func newNodeInspector(e *editor.Editor, host InspectorHost) *nodeInspector {
	in := &nodeInspector{editor: e, host: host, heading: kit.Heading(""), problem: kit.Note("")}
	in.name = in.input(kit.NewField("Name"))
	in.description = in.input(kit.NewArea("Description", 3))
	in.marksBadInput = in.check("Write ~ before bad input in TSV", edit.SetMarksBadInput)
	in.buildClassFields()
	in.buildOutputFields()
	in.use = newUseSection(e, host)
	in.transitions = host.Button(EditTransitions, "Start and transitions…", nil)
	in.transitions.Importance = widget.MediumImportance
	in.controls = append(in.controls, in.use.ownWeights, in.use.detach)
	in.setup = in.input(kit.NewField("To change its class, such as 20m"))
	in.forSetup = container.NewVBox(kit.Heading("Set-up time"), in.setup.Field)
	in.content = scrolling(in.heading, in.use.content, in.name.Field, in.problem, in.description.Field,
		in.marksBadInput, in.isOutput, in.forSetup, in.transitions, in.forOutput, in.forClass)
	return in
}

func (in *nodeInspector) input(field *kit.Field) *parts.Input {
	input := parts.NewInput(in.editor, in.host, field)
	input.OnRefused = in.showProblem
	in.controls = append(in.controls, field)
	return input
}

func (in *nodeInspector) showProblem(err error) {
	kit.SetMessage(in.problem, parts.Sentence(err.Error()), true)
	in.problem.Show()
	in.content.Refresh()
}

func (in *nodeInspector) check(label string, change func(bool) edit.Edit) *kit.Check {
	check := kit.NewCheck(label, func(isOn bool) { in.host.Do(change(isOn)) })
	in.controls = append(in.controls, check)
	return check
}

func (in *nodeInspector) buildClassFields() {
	weights := kit.NewForm()
	in.figures = map[tree.Figure]*parts.Input{}
	for _, figure := range tree.Figures {
		in.figures[figure] = in.input(kit.NewField(""))
		weights.AddRow(parts.Sentence(string(figure)), in.figures[figure].Field)
	}
	in.invalid = in.check("Bad input: at most one in a test", func(invalid bool) edit.Edit {
		return edit.SetBadInput(in.editor.State().Nodes, invalid)
	})
	in.effective = kit.Note("")
	in.number = in.input(kit.NewField(""))
	in.values = in.input(kit.NewArea("Examples for testers, one on each line", 2))
	in.requirements = in.input(kit.NewField("Tags, such as R1, R7"))
	in.aliases = in.input(kit.NewArea("For tables and rules, one on each line", 2))
	in.takesTurns = in.check("New tests use the names in turn", func(takesTurns bool) edit.Edit {
		return edit.SetTakesTurns(in.node.ID, takesTurns)
	})
	in.forNumber = container.NewVBox(kit.Heading("Number in rules"), in.number.Field)
	in.forInput = container.NewVBox(weights.Container, in.invalid, in.effective)
	in.forClass = container.NewVBox(in.forInput, in.forNumber,
		kit.Heading("Values"), in.values.Field, kit.Heading("Requirements"), in.requirements.Field,
		kit.Heading("Other names"), in.aliases.Field, in.takesTurns)
}

func (in *nodeInspector) buildOutputFields() {
	e := in.editor
	in.isOutput = kit.NewCheck("Output: follows from the inputs", func(isOutput bool) {
		in.isOutput.Set(!isOutput) // until the edit is made, as the user may cancel it
		in.host.SetOutput(isOutput)
	})
	in.controls = append(in.controls, in.isOutput)
	in.when = parts.NewRuleField(e, in.host.Canvas(), func() { in.when.Commit(kit.ByEnter) })
	in.when.SetLanguage(parts.Condition("Otherwise",
		"Without a condition, the output takes this class when it takes none of those before it.",
		"The output takes the first class whose condition holds."))
	in.when.Scope = func() *tree.Index { return e.State().Index.ScopeAt(e.NodeOrRoot().ID) }
	in.when.Judge = func(parsed rule.Parsed) error {
		index, class := e.State().Index, e.NodeOrRoot().ID
		if !index.IsOutput(class) { // the field is hidden
			return nil
		}
		return index.ReadCondition(class, parsed.Text).Err
	}
	in.condition = in.input(in.when.Field)
	in.forOutput = container.NewVBox(kit.Heading("When"), in.when.Content)
}

// show gives a field the text of the node, and the edit that changes that.
func (in *nodeInspector) show(input *parts.Input, what string, set func(tree.NodeID, string) edit.Edit, text string) {
	id := in.node.ID
	title := "the " + what + " of " + in.editor.Quoted(id)
	input.Show(in.editor.Target(title, func(text string) edit.Edit { return set(id, text) }), text)
}

func (in *nodeInspector) fill(node *tree.Node) {
	e := in.editor
	doc := e.State().Doc
	heading := parts.Sentence(string(node.Kind))
	if count := len(e.State().Nodes); count > 1 {
		heading += fmt.Sprintf(", and %d more selected", count-1)
	} else if node == doc.Root {
		heading = "Document"
	}
	in.node = node
	kit.SetMessage(in.heading, heading, false)
	kit.ShowIf(in.problem, false)
	in.name.Show(e.NameTarget(node.ID), node.Name)
	in.show(in.description, "description", edit.Describe, node.Description)
	kit.ShowIf(in.marksBadInput, node == doc.Root && (doc.MarksBadInput || hasBadInput(node)))
	in.marksBadInput.Set(doc.MarksBadInput)
	in.use.fill(node)
	kit.ShowIf(in.isOutput, node.Kind == tree.Classification)
	in.isOutput.Set(node.IsOutput)
	kit.ShowIf(in.transitions, e.CanHaveTransitions(node) && e.SaysHowClassesChange())
	isInput := node.Kind == tree.Classification && !node.IsOutput
	kit.ShowIf(in.forSetup, isInput)
	if isInput {
		in.show(in.setup, "set-up time", edit.SetSetup, tree.FormatDuration(node.Setup))
	}
	isClass := node.Kind == tree.Class
	isOfOutput := isClass && e.State().Index.IsOutput(node.ID)
	kit.ShowIf(in.forClass, isClass)
	kit.ShowIf(in.forInput, !isOfOutput)
	kit.ShowIf(in.forOutput, isOfOutput)
	if !isClass {
		return
	}
	in.fillClass(node)
	in.fillNumber(node)
	if isOfOutput {
		in.show(in.condition, "condition", edit.SetCondition, node.When)
		in.when.Check()
	} else {
		in.fillWeights(node)
	}
}

func hasBadInput(root *tree.Node) bool {
	return root.Invalid || slices.ContainsFunc(root.Children, hasBadInput)
}

func (in *nodeInspector) fillClass(class *tree.Node) {
	selected := in.editor.State().Nodes
	tagSelected := func(_ tree.NodeID, text string) edit.Edit { return edit.SetRequirements(selected, text) }
	in.show(in.values, "values", edit.SetValues, strings.Join(class.Values, "\n"))
	in.show(in.requirements, "requirements", tagSelected, strings.Join(class.Requirements, ", "))
	in.show(in.aliases, "other names", edit.SetAliases, strings.Join(class.Aliases, "\n"))
	in.invalid.Set(class.Invalid)
	in.takesTurns.Set(class.TakesTurns)
	kit.ShowIf(in.takesTurns, len(class.Aliases) > 0 && !in.editor.State().Index.IsOutput(class.ID))
}

// fillWeights shows the figures of a class. What is typed goes to every selected class.
func (in *nodeInspector) fillWeights(class *tree.Node) {
	e := in.editor
	state := e.State()
	classes := state.SelectedInputClasses()
	for figure, input := range in.figures {
		input.Show(weightTarget(e, figure, classes...), class.Weight(figure).String())
		input.Field.Hint(cmp.Or(derivedWeight(e.Weights(), class, figure), figureHints[figure]))
	}
	share := diagram.Percent(e.Weights().Of(class.ID).Share)
	note := fmt.Sprintf("%s of the usage of %s.", share, state.Index.Parent(class.ID).Name)
	isDerived := func(figure tree.Figure) bool { return e.Weights().Has(figure) && !class.Weight(figure).Set }
	if slices.ContainsFunc(tree.Figures, isDerived) {
		note += " Numbers in brackets are derived from other classes."
	}
	if e.Weights().HasEvidence() {
		note += "\n" + e.Weights().Sources(class.ID)
	}
	kit.SetMessage(in.effective, note, false)
}

func (in *nodeInspector) fillNumber(class *tree.Node) {
	state := in.editor.State()
	kit.ShowIf(in.forNumber, state.TakesNumber(class.ID))
	in.show(in.number, "number", edit.SetNumber, class.Number)
	hint := "Such as 10 or 2.5"
	if number := state.Index.Number(class.ID).Text; number != "" && class.Number == "" {
		hint = "(" + number + ")"
	}
	in.number.Field.Hint(hint)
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
