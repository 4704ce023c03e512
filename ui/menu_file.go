package ui

import (
	"fyne.io/fyne/v2"

	"espalier/ui/panels"
)

func (t *actionTable) fileMenu() []*action {
	f, v := t.flows, t.view
	quit := func() {
		t.program.bringForward(f.own)
		t.program.quit()
	}
	t.importTests = t.editAction("Import tests from a table…", f.importTests).when(v.isFree)
	return []*action{
		t.action("New", f.newDocument).key(ctrl(fyne.KeyN)).always().as(panels.NewDocument),
		t.action("Open…", f.chooseAndOpen).key(ctrl(fyne.KeyO)).always().as(panels.Open),
		t.action("Examples and recent files", f.showStartScreen),
		t.action("Close", f.closeDocument).key(ctrl(fyne.KeyW)).when(f.canClose),
		nil,
		t.action("Save", func() { f.save(nil) }).key(ctrl(fyne.KeyS)).as(panels.Save),
		t.action("Save as…", func() { f.saveAs(nil) }).key(ctrlShift(fyne.KeyS)),
		nil,
		t.importTests,
		t.action("Export…", func() { f.ExportFirst(0) }).key(ctrl(fyne.KeyE)).as(panels.Export),
		t.editAction("Export for several testers…", f.exportForTesters).when(v.canWorkOnSuite),
		t.action("Export report…", f.exportReport).key(ctrlShift(fyne.KeyE)).when(v.canWorkOnSuite),
		t.action("Export the tree as PDF or picture…", f.exportTree),
		t.action("Export chart…", f.exportChart),
		nil,
		t.action("Quit", quit).key(ctrl(fyne.KeyQ)).always(),
	}
}
