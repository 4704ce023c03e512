package ui

import (
	"maps"
	"path/filepath"

	"fyne.io/fyne/v2/container"

	"espalier/format/native"
	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// askAboutMissing asks what became of names that were changed by hand in a document's tree, but not in its tests.
func (w *Window) askAboutMissing(failure *editor.OpenError, all []native.Missing) {
	const asked = 50 // at a time; the next try asks for more
	options := failure.Options
	fields := newForm()
	options.Renames = native.Renames{}
	maps.Copy(options.Renames, failure.Options.Renames)
	all = all[:min(len(all), asked)]
	for _, missing := range all {
		choice := kit.NewChoice(append([]string{""}, missing.Candidates...), func(now string) string {
			if now == "" {
				return "was removed"
			}
			return "is now “" + wording.OneLine(now) + "”"
		}, func(now string) { options.Renames[missing.Name] = now })
		choice.Set("")
		options.Renames[missing.Name] = ""
		fields.row(kit.Measure.Shorten(missing.Label(), kit.Body, dialogWidth/2), choice.Select)
	}
	text := kit.Paragraph("Its tests use names that its tree no longer has. Say what became of them; the file stays as it is until you save.")
	list := kit.AtLeast(0, 34*float32(min(len(all), 8)), container.NewVScroll(fields.Container))
	w.askWith("The tree in "+filepath.Base(failure.Path)+" has changed", container.NewVBox(text, list), answer{"Open", func() { failure.Retry(options) }})
	w.modals[len(w.modals)-1].ignoresEnter = true
}
