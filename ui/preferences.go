package ui

import (
	"slices"

	"fyne.io/fyne/v2"

	"espalier/engine/space"
	"espalier/ui/kit"
)

// preferences is what the window remembers between runs.
type preferences struct{ store fyne.Preferences }

// mostRecentFiles is as many as the start screen has room for.
const mostRecentFiles = 8

func (p preferences) appearance() kit.Appearance {
	return kit.Appearance(p.store.StringWithFallback("appearance", string(kit.System)))
}

func (p preferences) setAppearance(a kit.Appearance) { p.store.SetString("appearance", string(a)) }

func (p preferences) memoryLimit() uint64 {
	return uint64(max(p.store.IntWithFallback("memory.gib", space.DefaultMemory>>30), 1)) << 30
}

func (p preferences) setMemoryLimit(bytes uint64) { p.store.SetInt("memory.gib", int(bytes>>30)) }

// tester is the name in the last run that was added in the window.
func (p preferences) tester() string { return p.store.String("tester") }

func (p preferences) setTester(name string) { p.store.SetString("tester", name) }

func (p preferences) RecentFiles() []string { return p.store.StringList("recent") }

func (p preferences) addRecentFile(path string) {
	others := slices.DeleteFunc(slices.Clone(p.RecentFiles()), func(other string) bool { return other == path })
	p.store.SetStringList("recent", slices.Insert(others, 0, path)[:min(len(others)+1, mostRecentFiles)])
}

// windowSize is the size that the user has last given to a window, or zero.
func (p preferences) windowSize() fyne.Size {
	return fyne.NewSize(float32(p.store.Float("window.width")), float32(p.store.Float("window.height")))
}

func (p preferences) setWindowSize(size fyne.Size) {
	p.store.SetFloat("window.width", float64(size.Width))
	p.store.SetFloat("window.height", float64(size.Height))
}

func (p preferences) restorePanels(s *splits) {
	for _, panel := range s.panels() {
		panel.divider.Offset = p.store.FloatWithFallback(panel.key+".offset", panel.divider.Offset)
		panel.isFolded = p.store.Bool(panel.key + ".hidden")
	}
}

func (p preferences) rememberPanels(s *splits) {
	for _, panel := range s.panels() {
		p.store.SetFloat(panel.key+".offset", panel.divider.Offset)
		p.store.SetBool(panel.key+".hidden", panel.isFolded)
	}
}
