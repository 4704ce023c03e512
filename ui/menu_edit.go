package ui

import (
	"strings"

	"fyne.io/fyne/v2"

	"espalier/export"
	"espalier/ui/board"
	"espalier/ui/panels"
)

func (t *actionTable) historyAction(verb string, run func(), step func() string) *action {
	a := t.action(verb, run).when(func() bool { return t.view.HasDocument() && step() != "" })
	a.title = func() string { return strings.TrimSpace(verb + " " + step()) }
	return a
}

func (t *actionTable) editMenu() []*action {
	f, v := t.flows, t.view
	t.cut = t.editAction("Cut", f.cut).key(&fyne.ShortcutCut{}).when(v.hasSelection)
	t.copy = t.action("Copy", f.copy).key(&fyne.ShortcutCopy{}).when(v.hasSelection)
	t.paste = t.editAction("Paste", f.paste).key(&fyne.ShortcutPaste{})
	t.duplicate = t.editAction("Duplicate", f.duplicate).boardKey(ctrl(fyne.KeyD)).when(v.hasSelection)
	t.remove = t.editAction("Delete", func() { v.board.Delete() }).key(bare(fyne.KeyDelete)).when(v.hasSelection)
	t.rename = t.boardAction("Rename", (*board.Board).Rename).key(bare(fyne.KeyF2)).when(v.hasSelection)
	t.rename.title = func() string {
		if t.editor.StatePlace() >= 0 {
			return "Set the time"
		}
		return t.rename.label
	}
	return []*action{
		t.historyAction("Undo", t.editor.Undo, t.editor.UndoLabel).key(&fyne.ShortcutUndo{}).as(panels.Undo),
		t.historyAction("Redo", t.editor.Redo, t.editor.RedoLabel).key(&fyne.ShortcutRedo{}).as(panels.Redo),
		nil,
		t.cut, t.copy, t.paste, t.duplicate, t.remove, t.rename,
		nil,
		t.editAction("Move left or up", func() { v.board.Shift(-1) }).
			boardKey(ctrl(fyne.KeyUp)).when(v.hasSelection),
		t.editAction("Move right or down", func() { v.board.Shift(+1) }).
			boardKey(ctrl(fyne.KeyDown)).when(v.hasSelection),
		nil,
		t.action("Select all", f.selectAll).key(&fyne.ShortcutSelectAll{}),
		t.action("Find", v.showSearch).key(ctrl(fyne.KeyF)),
		t.replaceAction(),
		nil,
		t.action("Copy picture as PNG", func() { f.copyPicture(export.PNG) }).key(ctrlShift(fyne.KeyC)),
		t.action("Copy picture as SVG", func() { f.copyPicture(export.SVG) }),
		nil,
		t.action("Memory limit…", f.askMemoryLimit).always(),
	}
}
