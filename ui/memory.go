package ui

import (
	"fyne.io/fyne/v2/container"
	"github.com/dustin/go-humanize"

	"espalier/engine/space"
	"espalier/ui/kit"
)

var memoryLimits = []uint64{1 << 30, space.DefaultMemory, 4 << 30, 8 << 30, 16 << 30, 32 << 30, 64 << 30, 128 << 30}

func (w *Window) askMemoryLimit() {
	limit := w.prefs.memoryLimit()
	choice := kit.NewChoice(memoryLimits, humanize.IBytes, func(chosen uint64) { limit = chosen })
	choice.Set(limit)
	text := kit.Paragraph("Work that would need more memory than this is refused before it starts. Stay well below what this computer has.")
	w.askWith("Memory limit", container.NewVBox(text, choice.Select), answer{"OK", func() {
		w.prefs.setMemoryLimit(limit)
		w.editor.SetMemoryLimit(limit)
	}})
}
