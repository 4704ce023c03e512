package ui

import (
	"espalier/ui/dialogs"
	"espalier/ui/kit"
)

// settingsFlow changes the preferences.
type settingsFlow struct{ shared }

func (f *settingsFlow) setAppearance(appearance kit.Appearance) {
	f.prefs.setAppearance(appearance)
	f.app.Settings().SetTheme(kit.Theme{Appearance: appearance})
	f.program.updateWindows()
}

func (f *settingsFlow) askMemoryLimit() {
	dialogs.AskMemoryLimit(f.dialogs, f.prefs.memoryLimit(), func(limit uint64) {
		f.prefs.setMemoryLimit(limit)
		f.program.updateWindows()
	})
}
