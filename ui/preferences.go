package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"espalier/engine/space"
	"espalier/ui/kit"
)

// preferences is what the window remembers between runs.
type preferences struct{ store fyne.Preferences }

const mostRecentFiles = 8

func (p preferences) appearance() kit.Appearance {
	return kit.Appearance(p.store.StringWithFallback("appearance", string(kit.System)))
}

func (p preferences) setAppearance(a kit.Appearance) { p.store.SetString("appearance", string(a)) }

func (p preferences) memoryLimit() uint64 {
	return uint64(max(p.store.IntWithFallback("memory.gib", space.DefaultMemory>>30), 1)) << 30
}

func (p preferences) setMemoryLimit(bytes uint64) { p.store.SetInt("memory.gib", int(bytes>>30)) }

func (p preferences) recentFiles() []string { return p.store.StringList("recent") }

func (p preferences) addRecentFile(path string) {
	others := slices.DeleteFunc(slices.Clone(p.recentFiles()), func(other string) bool { return other == path })
	p.store.SetStringList("recent", slices.Insert(others, 0, path)[:min(len(others)+1, mostRecentFiles)])
}

// windowSize fits a screen of 1280×720 at first, with its title bar and a task bar.
func (p preferences) windowSize() fyne.Size {
	return fyne.NewSize(float32(p.store.FloatWithFallback("width", 1260)), float32(p.store.FloatWithFallback("height", 644)))
}

// splits is the dividers between the panels.
type splits struct{ outline, side, coverage *container.Split }

// each visits the dividers, with the panel that can be hidden and the usual position.
func (s splits) each(visit func(key string, split *container.Split, panel fyne.CanvasObject, usual float64)) {
	visit("outline", s.outline, s.outline.Leading, 0.125)
	visit("side", s.side, s.side.Trailing, 0.76)
	visit("coverage", s.coverage, s.coverage.Trailing, 0.74)
}

func (p preferences) restore(s splits) {
	s.each(func(key string, split *container.Split, panel fyne.CanvasObject, usual float64) {
		split.Offset = p.store.FloatWithFallback(key+".offset", usual)
		kit.ShowIf(panel, !p.store.Bool(key+".hidden"))
	})
}

func (p preferences) remember(size fyne.Size, s splits) {
	p.store.SetFloat("width", float64(size.Width))
	p.store.SetFloat("height", float64(size.Height))
	s.each(func(key string, split *container.Split, panel fyne.CanvasObject, _ float64) {
		p.store.SetFloat(key+".offset", split.Offset)
		p.store.SetBool(key+".hidden", !panel.Visible())
	})
}
