package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/workflow"
)

// onBoard returns a command that first brings the board into view, with the tree unless a test is selected.
func (w *Window) onBoard(run func()) func() {
	return func() {
		if w.viewBar.current() == weightsView || !w.hasTests() {
			w.viewBar.show(treeView)
		}
		run()
	}
}

func (w *Window) cut() {
	if w.viewBar.current() == weightsView {
		w.copy()
		w.weights.clear()
		return
	}
	w.app.Clipboard().SetContent(w.editor.Cut())
	w.status.say("Select a new place, and paste to move it there.", false)
}

func (w *Window) copy() {
	if w.viewBar.current() == weightsView {
		w.app.Clipboard().SetContent(w.weights.copy())
	} else {
		w.app.Clipboard().SetContent(w.editor.Copy())
	}
}

func (w *Window) paste() {
	text := w.app.Clipboard().Content()
	if w.viewBar.current() == weightsView {
		w.weights.paste(text, edit.Leniency{})
		return
	}
	if w.hasTests() {
		w.status.say("Pasting builds the tree, so select a node first. To copy tests within a suite, duplicate them.", true)
		return
	}
	moves := len(w.editor.CutNodes()) > 0
	switch change, err := w.editor.Paste(text); {
	case err != nil:
		w.Complain(err)
	case moves:
		w.Restructure(change)
	default:
		w.Do(change)
	}
}

func (w *Window) duplicate() {
	if w.hasTests() {
		w.Do(edit.DuplicateTests())
	} else {
		w.Do(edit.Duplicate(w.editor.State().Nodes))
	}
}

// selectAll selects every test, or else the siblings of the selected node.
func (w *Window) selectAll() {
	if w.hasTests() || w.viewBar.current() == tableView {
		var ids []tree.TestID
		for _, test := range slices.Backward(w.editor.Tests()) {
			ids = append(ids, test.ID)
		}
		w.editor.SelectTests(ids...)
		return
	}
	node := w.editor.NodeOrRoot()
	if parent := w.editor.State().Index.Parent(node.ID); parent != nil {
		node = parent
	}
	var ids []tree.NodeID
	for _, sibling := range node.Children {
		ids = append(ids, sibling.ID)
	}
	w.editor.SelectNodes(ids...)
}

func (w *Window) collapseAll(collapsed bool) {
	var ids []tree.NodeID
	for node := range w.editor.State().Doc.Root.All() {
		if node.Kind == tree.Classification || !collapsed {
			ids = append(ids, node.ID)
		}
	}
	w.editor.Collapse(collapsed, ids...)
}

// addTest adds a test with the selected classes.
func (w *Window) addTest() {
	state := w.editor.State()
	classes := slices.DeleteFunc(slices.Clone(state.Nodes), func(id tree.NodeID) bool { return state.Index.Node(id).Kind != tree.Class })
	if w.Do(edit.AddTest(classes...)) {
		w.onBoard(func() { w.Canvas().Focus(w.board) })()
	}
}

func (w *Window) addRule(change edit.Edit) {
	if w.Do(change) {
		w.rules.show(len(w.editor.State().Doc.Rules) - 1)
	}
}

// Restructure implements [board.Host].
func (w *Window) Restructure(change edit.Edit) {
	w.editor.Propose(change, func(proposal editor.Proposal, err error) {
		accept := func() {
			if err := proposal.Accept(); err != nil {
				w.Complain(err)
			}
		}
		switch verb := sentence(change.Label); {
		case err != nil:
			w.Complain(err)
		case proposal.IsEmpty():
			accept()
		default:
			w.ask(verb+" "+describeNodes(proposal.Nodes)+"?", describeEffects(proposal.Effects), answer{verb, accept})
		}
	})
}

func describeNodes(nodes []*tree.Node) string {
	if len(nodes) != 1 {
		return wording.Count(len(nodes), "node")
	}
	return "“" + nodes[0].Name + "”"
}

func describeEffects(effects edit.Effects) string {
	const listedRules = 5
	var lines []string
	add := func(count int, noun, fate string) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf("%s will %s", wording.Count(count, noun), fate))
		}
	}
	list := func(rules []tree.Rule, fate string) {
		add(len(rules), "rule", fate)
		for _, r := range rules[:min(len(rules), listedRules)] {
			lines = append(lines, "    "+kit.Measure.Shorten(r.Label(), kit.Body, dialogWidth-60))
		}
	}
	add(effects.Tests, "test", "lose a class, counting all suites.")
	list(effects.Faulty, "be flagged as faulty until mended, switched off or deleted:")
	list(effects.Shortened, "lose a class from a list:")
	list(effects.Redirected, "name a class under another classification, which may change their meaning:")
	add(effects.Groups, "strength group", "lose a classification.")
	if effects.BreaksScript {
		lines = append(lines, "The steps or an expected result will name something that is gone, and need mending.")
	}
	return strings.Join(append(lines, "", "You can undo this."), "\n")
}

func (w *Window) showNewSuite(outcome editor.Outcome) {
	if w.viewBar.current() == weightsView {
		w.viewBar.show(treeView)
	}
	w.focusView()
	w.board.ShowNewSuite()
	w.report(outcome)
}

func (w *Window) copyPicture(as workflow.Format) {
	w.editor.Render(as, func(data []byte) error {
		if as == workflow.PNG {
			return w.platform.CopyImage(data)
		}
		w.app.Clipboard().SetContent(string(data))
		return nil
	}, w.report)
}

func (w *Window) showPanel(split *container.Split, panel fyne.CanvasObject, shown bool) {
	if panel.Visible() != shown {
		kit.ShowIf(panel, shown)
		split.Refresh()
		w.updateFrame()
	}
}

func (w *Window) showSidePage(page int) {
	w.showPanel(w.splits.side, w.splits.side.Trailing, true)
	w.side.Show(page)
}

func (w *Window) setAppearance(appearance kit.Appearance) {
	w.prefs.setAppearance(appearance)
	w.app.Settings().SetTheme(kit.Theme{Appearance: appearance})
	w.updateFrame()
}
