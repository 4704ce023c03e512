package ui

import (
	"time"

	"espalier/export"
	"espalier/ui/dialogs"
	"espalier/ui/editor"
	"espalier/workflow"
)

// replan asks how to plan the rest of the round, and does that.
func (f *suiteFlow) replan(eachClassFirst bool) {
	if f.checkRules() {
		dialogs.AskReplan(f.dialogs, f.editor, eachClassFirst, func(rest workflow.Rest) {
			f.editor.Replan(rest, f.view.ShowNewSuite)
		})
	}
}

func (f *exportFlow) exportForTesters() {
	dialogs.AskTesters(f.dialogs, f.testers, func(testers []string, each time.Duration) {
		f.testers = testers
		f.editor.Divide(testers, each, func(division editor.Division) {
			dialogs.ReviewShares(f.dialogs, division.Shares, f.exportForTesters, func() { f.exportShares(division) })
		})
	})
}

func (f *exportFlow) exportShares(division editor.Division) {
	f.pickers.PickForShares(division.Shares, func(path string, format export.Format) {
		f.offerSave(format, func() { f.editor.ExportShares(division, path, f.view.report) })
	})
}
