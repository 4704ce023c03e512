package ui

import (
	"errors"
	"fmt"
	"strings"

	"espalier/internal/decimal"
	"espalier/internal/spelling"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/panels"
	"espalier/ui/parts"
)

// editFlow is the commands that act on the selection.
type editFlow struct{ shared }

func (f *editFlow) cut() {
	if f.view.showsWeights() {
		f.copy()
		f.view.weights.Clear()
		return
	}
	f.app.Clipboard().SetContent(f.editor.Cut())
	tests := len(f.editor.State().Tests)
	if tests == 0 {
		f.view.ShowHint("Select a new place, and paste to move it there.")
		return
	}
	deletion := f.editor.Deletion()
	deletion.Label = "cut tests"
	hint := "Cut " + wording.Count(tests, "test") + ". Paste after another test, or into another suite."
	if states := len(f.editor.SelectedStates().Places); states > 0 {
		deletion.Label = "cut states"
		hint = "Cut " + wording.Count(states, "state") + ". Paste after another state."
	}
	if f.view.Do(deletion) {
		f.view.ShowHint(hint)
	}
}

func (f *editFlow) copy() {
	if f.view.showsWeights() {
		f.app.Clipboard().SetContent(f.view.weights.Copy())
	} else {
		f.app.Clipboard().SetContent(f.editor.Copy())
	}
}

func (f *editFlow) paste() {
	text := f.app.Clipboard().Content()
	if f.view.showsWeights() {
		f.pasteWeights(text, edit.PasteOptions{})
		return
	}
	switch pasting, err := f.editor.Paste(text); {
	case err != nil:
		f.view.ShowError(err)
	case pasting.Moves:
		f.restructure(pasting.Edit, f.editor.CancelCut)
	case pasting.Tests+pasting.States > 0:
		f.pasteTests(pasting)
	default:
		f.view.Do(pasting.Edit)
	}
}

// pasteTests asks first if the tests would lose something.
func (f *editFlow) pasteTests(pasting editor.Pasting) {
	const listed = 8 // so that the question fits a small window
	tests := wording.Count(pasting.Tests, "test")
	if pasting.States > 0 {
		tests = wording.Count(pasting.States, "state")
	}
	paste := func() {
		if f.view.Do(pasting.Edit) {
			f.view.ShowHint("Pasted " + tests + ".")
		}
	}
	if len(pasting.Unmatched) == 0 {
		paste()
		return
	}
	short := func(text string) string {
		return kit.Measure.Shorten(wording.OneLine(text), kit.Body, dialogs.Width-60)
	}
	text := "These have no match here, and will be left out: " + wording.List(pasting.Unmatched, listed, short) + "."
	f.dialogs.Confirm("Paste "+tests+"?", text, "Paste the rest", paste)
}

// pasteWeights sets all of the weights or none. If the user can decide what is unclear, it asks.
func (f *editFlow) pasteWeights(text string, leniency edit.PasteOptions) {
	const title = "Nothing was pasted"
	change, ok := f.view.weights.PasteEdit(text, leniency)
	if !ok {
		return
	}
	again := func() { f.pasteWeights(text, leniency) }
	err := f.editor.Do(change)
	switch {
	case err == nil:
		f.view.ShowHint("Pasted the weights.")
	case errors.Is(err, decimal.ErrAmbiguous):
		answer := func(label string, mark decimal.Mark) dialogs.Answer {
			return dialogs.Answer{Label: label, Run: func() {
				leniency.Mark = mark
				again()
			}}
		}
		f.dialogs.Ask(title, parts.Sentence(err.Error())+".",
			answer("Read as decimals", decimal.Decimals), answer("Read as thousands", decimal.Thousands))
	case errors.As(err, new(*spelling.UnknownError)):
		leniency.SkipUnknown = true
		f.dialogs.Confirm(title, parts.Sentence(err.Error()), "Skip all unknown names", again)
	default:
		f.dialogs.Ask(title, parts.Sentence(err.Error())+".")
	}
}

// EditSteps shows the dialog for the steps and the expected results.
func (f *editFlow) EditSteps() {
	dialogs.ShowSteps(f.dialogs, f.editor, struct {
		*workspace
		*editFlow
	}{f.view, f})
}

func (f *editFlow) duplicate() {
	if states := f.editor.SelectedStates(); !states.IsEmpty() {
		f.view.Do(edit.DuplicateStates(states))
	} else if f.view.hasTests() {
		f.view.Do(edit.DuplicateTests())
	} else {
		f.view.Do(edit.Duplicate(f.editor.State().Nodes))
	}
}

// selectAll selects every shown test, or else the siblings of the selected node.
// In a sequence, it first selects the states of that.
func (f *editFlow) selectAll() {
	if some := len(f.editor.SelectedStates().Places); some > 0 && some < len(f.editor.Sequence().States) {
		f.editor.SelectStatesFrom(len(f.editor.Sequence().States)-1, 0)
		return
	}
	if f.view.hasTests() || f.view.viewBar.Current() == panels.TableView {
		f.editor.SelectShown()
		return
	}
	node := f.editor.NodeOrRoot()
	if parent := f.editor.State().Index.Parent(node.ID); parent != nil {
		node = parent
	}
	var ids []tree.NodeID
	for _, sibling := range node.Children {
		ids = append(ids, sibling.ID)
	}
	f.editor.SelectNodes(ids...)
}

func (f *editFlow) collapseAll(collapsed bool) {
	var ids []tree.NodeID
	for node := range f.editor.State().Doc.Root.All() {
		if node.Kind == tree.Classification || !collapsed {
			ids = append(ids, node.ID)
		}
	}
	f.editor.Collapse(collapsed, ids...)
}

// addTest adds a test with the selected classes.
func (f *editFlow) addTest() {
	state := f.editor.State()
	if f.view.Do(edit.AddTest(state.SelectedInputClasses()...)) {
		f.view.showBoard()
		f.view.canvas.Focus(f.view.board)
	}
}

func (f *editFlow) addRule(change edit.Edit) {
	if f.view.Do(change) {
		f.view.ShowRule(f.editor.State().Doc.LastRule)
	}
}

// Restructure implements [board.Host].
func (f *editFlow) Restructure(change edit.Edit) { f.restructure(change, func() {}) }

// restructure calls done only if the edit is made.
func (f *editFlow) restructure(change edit.Edit, done func()) {
	f.restructureAsking(change, done, describeEffects)
}

func (f *editFlow) restructureAsking(change edit.Edit, done func(), describe func(edit.Effects) string) {
	f.editor.Propose(change, func(proposal editor.Proposal, err error) {
		accept := func() {
			if err := proposal.Accept(); err != nil {
				f.view.ShowError(err)
				return
			}
			done()
		}
		switch {
		case err != nil:
			f.view.ShowError(err)
		case proposal.IsEmpty():
			accept()
		default:
			title := questionFor(change.Label, describeNodes(proposal.Nodes))
			f.dialogs.Confirm(title, describe(proposal.Effects), parts.Sentence(change.Label), accept)
		}
	})
}

// questionFor puts the nodes after the verb of an edit's label.
func questionFor(label, nodes string) string {
	switch verb, object, _ := strings.Cut(parts.Sentence(label), " "); {
	case object == "":
		return verb + " " + nodes + "?"
	case verb == "Make":
		return "Make " + nodes + " an " + object + "?"
	default:
		return verb + " the " + object + " of " + nodes + "?"
	}
}

// SetOutput turns the selected classification into an output, or back.
func (f *editFlow) SetOutput(isOutput bool) {
	id := f.editor.Node().ID
	if !isOutput {
		f.Restructure(edit.MakeInput(id))
		return
	}
	change := edit.MakeOutput(id)
	f.restructureAsking(change, func() {}, func(effects edit.Effects) string {
		return describeNewOutput(f.editor.State(), change, effects)
	})
}

func describeNewOutput(before edit.State, change edit.Edit, effects edit.Effects) string {
	var lines []string
	if effects.Tests > 0 {
		lines = append(lines, "In "+wording.Count(effects.Tests, "test")+
			", its class will be computed from the conditions, in place of the present mark.")
	}
	doc := *before.Doc
	doc.Suites = nil // which take long, and make no difference to the rules
	before.Doc = &doc
	if after, err := change.Apply(before); err == nil && len(after.Doc.Rules) < len(doc.Rules) {
		rules := wording.Count(len(doc.Rules)-len(after.Doc.Rules), "rule")
		lines = append(lines, rules+" will move into the conditions of its classes.")
	}
	effects.Tests = 0
	return strings.Join(append(lines, describeEffects(effects)), "\n")
}

func describeNodes(nodes []*tree.Node) string {
	if len(nodes) != 1 {
		return wording.Count(len(nodes), "node")
	}
	return "“" + nodes[0].Name + "”"
}

func describeEffects(effects edit.Effects) string {
	const listedRules = 5 // of each kind, so that the question fits a small window
	var lines []string
	add := func(count int, noun, effect string) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf("%s will %s", wording.Count(count, noun), effect))
		}
	}
	list := func(rules []tree.Rule, effect string) {
		add(len(rules), "rule", effect)
		for _, r := range rules[:min(len(rules), listedRules)] {
			lines = append(lines, "    "+kit.Measure.Shorten(r.Label(), kit.Body, dialogs.Width-60))
		}
	}
	add(effects.Tests, "test", "lose a class (in all suites together).")
	list(effects.BrokenRules, "have an error until fixed, turned off or deleted:")
	list(effects.Shortened, "lose a class from a list:")
	list(effects.Redirected, "name a class under another classification, which may change their meaning:")
	add(effects.Groups, "strength group", "lose a classification.")
	goals := strings.Join(effects.Goals, ", ")
	add(len(effects.Goals), "suite", "have a goal that names something that is gone: "+goals+".")
	if effects.BreaksScript {
		lines = append(lines, "You must fix the steps, an expected result or the condition of an output: "+
			"it will name something that is gone.")
	}
	return strings.Join(append(lines, "", "You can undo this."), "\n")
}
