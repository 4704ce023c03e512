package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
	"espalier/workflow"
)

// actions is all that the user can do, by menu. Those with a name here also appear elsewhere.
type actions struct {
	menus []menu

	create, open, save, export                                       *action
	undo, redo, cut, copy, paste, duplicate, remove, rename          *action
	addChild, addSibling, addComposition, boundaries, invalid, fold  *action
	never, requires, newRule                                         *action
	generate, generateWith, addTest, finish, pin, findRedundant      *action
	addSuite, renameSuite, deleteSuite, importTests, zoomIn, zoomOut *action
	fit                                                              *action
	updateSuite, steps, merge, followUp, reorderRemaining            *action
	orders, statuses                                                 []*action
}

type menu struct {
	title   string
	actions []*action // nil is a separator
}

// act returns an action that needs a document.
func (w *Window) act(label string, run func()) *action {
	return &action{label: label, run: run, window: w, enabled: w.hasDocument}
}

func (w *Window) doing(change func() edit.Edit) func() { return func() { w.Do(change()) } }

func (w *Window) hasNodes() bool { return w.hasDocument() && len(w.editor.State().Nodes) > 0 }
func (w *Window) hasTests() bool { return w.hasDocument() && len(w.editor.State().Tests) > 0 }
func (w *Window) hasSuite() bool { return w.hasDocument() && len(w.editor.State().Doc.Suites) > 0 }
func (w *Window) isFree() bool   { return w.hasDocument() && w.editor.Job() == nil }

func (w *Window) hasSelection() bool   { return w.hasNodes() || w.hasTests() }
func (w *Window) canWorkOnSuite() bool { return w.isFree() && len(w.editor.Tests()) > 0 }

func (w *Window) newActions() actions {
	var a actions
	a.menus = []menu{
		{"File", w.fileActions(&a)}, {"Edit", w.editActions(&a)}, {"Tree", w.treeActions(&a)},
		{"Tests", w.testActions(&a)}, {"Results", w.resultActions(&a)}, {"View", w.viewActions(&a)},
		{"Help", []*action{w.act("Keyboard shortcuts", w.showShortcuts).key(ctrl(fyne.KeyK)).when(nil), w.act("About Espalier", w.showAbout).when(nil)}},
	}
	return a
}

func (w *Window) fileActions(a *actions) []*action {
	a.create = w.act("New", func() { w.leaveDocument(w.editor.NewDocument) }).key(ctrl(fyne.KeyN)).when(nil)
	a.open = w.act("Open…", w.chooseAndOpen).key(ctrl(fyne.KeyO)).when(nil)
	a.save = w.act("Save", func() { w.save(nil) }).key(ctrl(fyne.KeyS))
	a.export = w.act("Export…", func() { w.export(0) }).key(ctrl(fyne.KeyE))
	a.importTests = w.act("Import tests from a table…", w.importTests).when(w.isFree)
	return []*action{
		a.create, a.open, w.act("Close, and show examples and recent files", w.closeDocument).key(ctrl(fyne.KeyW)), nil,
		a.save, w.act("Save as…", func() { w.saveAs(nil) }).key(ctrlShift(fyne.KeyS)), nil,
		a.importTests, a.export, w.act("Export report…", w.exportReport).key(ctrlShift(fyne.KeyE)).when(w.canWorkOnSuite),
		w.act("Export picture of the tree…", w.exportTree), w.act("Export chart…", w.exportChart), nil, w.act("Quit", w.quit).key(ctrl(fyne.KeyQ)).when(nil),
	}
}

func (w *Window) editActions(a *actions) []*action {
	travel := func(verb string, shortcut fyne.KeyboardShortcut, run func(), step func() string) *action {
		act := w.act(verb, run).key(shortcut).when(func() bool { return w.hasDocument() && step() != "" })
		act.title = func() string { return strings.TrimSpace(verb + " " + step()) }
		return act
	}
	a.undo = travel("Undo", &fyne.ShortcutUndo{}, w.editor.Undo, w.editor.UndoLabel)
	a.redo = travel("Redo", &fyne.ShortcutRedo{}, w.editor.Redo, w.editor.RedoLabel)
	a.cut = w.act("Cut", w.cut).key(&fyne.ShortcutCut{}).when(w.hasNodes)
	a.copy = w.act("Copy", w.copy).key(&fyne.ShortcutCopy{}).when(w.hasSelection)
	a.paste = w.act("Paste", w.paste).key(&fyne.ShortcutPaste{})
	a.duplicate = w.act("Duplicate", w.duplicate).boardKey(ctrl(fyne.KeyD)).when(w.hasSelection)
	a.remove = w.act("Delete", w.board.Delete).key(bare(fyne.KeyDelete)).when(w.hasSelection)
	a.rename = w.act("Rename", w.onBoard(w.board.Rename)).key(bare(fyne.KeyF2)).when(w.hasSelection)
	return []*action{
		a.undo, a.redo, nil, a.cut, a.copy, a.paste, a.duplicate, a.remove, a.rename, nil,
		w.act("Move left or up", func() { w.board.Shift(-1) }).boardKey(ctrl(fyne.KeyUp)).when(w.hasSelection),
		w.act("Move right or down", func() { w.board.Shift(+1) }).boardKey(ctrl(fyne.KeyDown)).when(w.hasSelection), nil,
		w.act("Select all", w.selectAll).key(&fyne.ShortcutSelectAll{}), w.act("Find", func() { w.outline.find() }).key(ctrl(fyne.KeyF)), nil,
		w.act("Copy picture as PNG", func() { w.copyPicture(workflow.PNG) }).key(ctrlShift(fyne.KeyC)),
		w.act("Copy picture as SVG", func() { w.copyPicture(workflow.SVG) }), nil,
		w.act("Memory limit…", w.askMemoryLimit).when(nil),
	}
}

func (w *Window) treeActions(a *actions) []*action {
	nodes := func() []tree.NodeID { return w.editor.State().Nodes }
	canRelate := func() bool { return w.hasDocument() && edit.CanRelate(w.editor.State().Index, nodes()) }
	isClass := func() bool { return w.hasNodes() && w.editor.Node().Kind == tree.Class }
	a.addChild = w.act("Add child", w.onBoard(func() { w.board.AddChild(edit.ChildKind(w.editor.NodeOrRoot().Kind)) })).key(bare(fyne.KeyTab))
	a.addChild.title = func() string { return "Add " + string(edit.ChildKind(w.editor.NodeOrRoot().Kind)) + " below" }
	a.addSibling = w.act("Add sibling", w.onBoard(w.board.AddSibling)).key(bare(fyne.KeyReturn))
	a.addComposition = w.act("Add composition", w.onBoard(func() { w.board.AddChild(tree.Composition) })).key(ctrlShift(fyne.KeyN))
	a.boundaries = w.act("Add boundary values…", w.showBoundaries).key(ctrl(fyne.KeyB))
	a.invalid = w.act("Bad input", w.doing(func() edit.Edit { return edit.SetInvalid(nodes(), !w.editor.Node().Invalid) })).boardKey(ctrl(fyne.KeyI)).when(isClass)
	a.invalid.checked = func() bool { return isClass() && w.editor.Node().Invalid }
	a.fold = w.act("Collapse or expand", w.board.ToggleCollapsed).key(bare(fyne.KeySpace)).when(w.hasNodes)
	a.never = w.act("Never together", func() { w.addRule(edit.NeverTogether(nodes())) }).key(ctrl(fyne.KeyL)).when(canRelate)
	a.requires = w.act("First requires the others", func() { w.addRule(edit.Requires(nodes())) }).key(ctrlShift(fyne.KeyL)).when(canRelate)
	a.newRule = w.act("New rule", func() { w.rules.startNew() }).key(ctrl(fyne.KeyR))
	return []*action{
		a.addChild, a.addSibling, a.addComposition, a.boundaries, a.invalid, nil, a.never, a.requires, a.newRule, nil,
		a.fold, w.act("Collapse all classifications", func() { w.collapseAll(true) }), w.act("Expand all", func() { w.collapseAll(false) }),
	}
}

func (w *Window) testActions(a *actions) []*action {
	isPinned := func() bool {
		return w.hasTests() && w.editor.TestPlace() >= 0 && w.editor.Tests()[w.editor.TestPlace()].Pinned
	}
	a.generate = w.act("Generate", w.generate).key(ctrl(fyne.KeyG)).when(w.isFree)
	a.generateWith = w.act("Generate with options…", w.showGenerateOptions).key(ctrlShift(fyne.KeyG)).when(w.isFree)
	a.updateSuite = w.act("Update suite…", func() { w.updateSuite(false) }).key(ctrl(fyne.KeyU)).when(w.canWorkOnSuite)
	a.steps = w.act("Steps and expected results…", w.showSteps).key(ctrl(fyne.Key4))
	a.addTest = w.act("Add test", w.addTest).key(ctrl(fyne.KeyT))
	a.finish = w.act("Complete open choices", func() { w.editor.FinishTests(w.report) }).key(ctrl(fyne.KeyReturn)).when(w.hasTests)
	a.pin = w.act("Pin, to keep in new suites", w.doing(func() edit.Edit { return edit.Pin(w.editor.State().Tests, !isPinned()) })).boardKey(ctrl(fyne.KeyP)).when(w.hasTests)
	a.pin.checked = isPinned
	for _, order := range tree.Orders {
		a.orders = append(a.orders, w.act("Reorder: "+orderLabels[order], func() { w.editor.Reorder(order, w.showNewSuite) }).when(w.canWorkOnSuite))
	}
	a.findRedundant = w.act("Find redundant tests", func() { w.editor.SelectRedundant(w.showNewSuite) }).when(w.canWorkOnSuite)
	a.addSuite = w.act("New empty suite…", func() { w.askName("New suite", "My tests", edit.AddSuite) })
	a.renameSuite = w.act("Rename suite…", func() { w.askName("Rename suite", w.editor.State().CurrentSuite().Name, edit.RenameSuite) }).when(w.hasSuite)
	a.deleteSuite = w.act("Delete suite", w.doing(edit.DeleteSuite)).when(w.hasSuite)
	stop := w.act("Stop", w.editor.Stop).key(ctrl(fyne.KeyPeriod)).when(func() bool { return w.editor.Job() != nil })
	return slices.Concat([]*action{a.generate, a.generateWith, a.updateSuite, stop, nil, a.steps, nil, a.addTest, a.finish, a.pin, nil},
		a.orders, []*action{a.findRedundant, w.act("Judge the suite…", w.judgeSuite).key(ctrl(fyne.KeyJ)).when(w.canWorkOnSuite), nil, a.addSuite, a.renameSuite, a.deleteSuite})
}

var orderLabels = map[tree.Order]string{
	tree.OrderIICBP: "IICBP, classes first, then pairs", tree.OrderICBP: "ICBP, most new combinations first",
	tree.OrderPPS: "PPS, most new weight first", tree.OrderWeighted: "weighted, by weight per duration", tree.OrderRandom: "random",
}

func (w *Window) viewActions(a *actions) []*action {
	showing := func(label string, v view, key fyne.KeyName) *action {
		return w.act(label, func() { w.viewBar.show(v) }).key(ctrl(key))
	}
	hiding := func(label string, split func() *container.Split, panel func() fyne.CanvasObject) *action {
		act := w.act(label, func() { w.showPanel(split(), panel(), !panel().Visible()) })
		act.checked = func() bool { return panel().Visible() }
		return act
	}
	a.zoomIn = w.act("Zoom in", func() { w.board.ZoomBy(+1) }).key(ctrl(fyne.KeyEqual))
	a.zoomOut = w.act("Zoom out", func() { w.board.ZoomBy(-1) }).key(ctrl(fyne.KeyMinus))
	a.fit = w.act("Fit the tree", w.board.Fit).key(ctrl(fyne.Key9))
	list := []*action{
		showing("Tree", treeView, fyne.Key1), showing("Table", tableView, fyne.Key2), showing("Weights", weightsView, fyne.Key3), nil,
		a.zoomIn, a.zoomOut, w.act("Actual size", w.board.ResetZoom).key(ctrl(fyne.Key0)), a.fit, nil,
		hiding("Outline", func() *container.Split { return w.splits.outline }, func() fyne.CanvasObject { return w.outline.content }),
		hiding("Coverage", func() *container.Split { return w.splits.coverage }, func() fyne.CanvasObject { return w.coverage.content }),
		hiding("Inspector, rules and problems", func() *container.Split { return w.splits.side }, func() fyne.CanvasObject { return w.splits.side.Trailing }), nil,
	}
	for _, appearance := range []kit.Appearance{kit.System, kit.Light, kit.Dark} {
		act := w.act(string(appearance)+" theme", func() { w.setAppearance(appearance) }).when(nil)
		act.checked = func() bool { return w.prefs.appearance() == appearance }
		list = append(list, act)
	}
	return list
}

func (a *actions) mainMenu() *fyne.MainMenu {
	bar := fyne.NewMainMenu()
	for _, m := range a.menus {
		built := menuOf(m.actions...)
		for i, act := range m.actions {
			if act != nil {
				act.item = built.Items[i]
				act.item.IsQuit = act.label == "Quit"
			}
		}
		built.Label, bar.Items = m.title, append(bar.Items, built)
	}
	return bar
}

func (a *actions) update() {
	for _, m := range a.menus {
		for _, act := range m.actions {
			if act != nil {
				act.update()
			}
		}
	}
}

// ContextMenu implements [board.Host].
func (w *Window) ContextMenu() *fyne.Menu {
	a := &w.actions
	if w.hasTests() {
		return menuOf(slices.Concat(a.statuses, []*action{nil, a.finish, a.pin, a.rename, nil, a.addTest, a.duplicate, a.copy, a.remove})...)
	}
	return menuOf(a.addChild, a.addSibling, a.addComposition, a.boundaries, nil, a.never, a.requires, a.addTest, nil,
		a.rename, a.invalid, a.fold, nil, a.cut, a.copy, a.paste, a.duplicate, a.remove)
}
