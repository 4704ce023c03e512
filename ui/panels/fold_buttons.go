package panels

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"espalier/ui/kit"
)

// FoldHost is what the buttons that fold the panels need of their window.
type FoldHost interface {
	Buttons
	HasDocument() bool
	// IsChecked reports whether a command has its check mark.
	IsChecked(Command) bool
}

// foldButtons fold the panels away, and bring them back. A button has a label while its panel is away.
type foldButtons struct {
	content *fyne.Container
	host    FoldHost
	buttons []foldButton
}

type foldButton struct {
	*kit.Button
	command       Command
	label         string
	shown, folded fyne.Resource
}

func newFoldButtons(host FoldHost) *foldButtons {
	f := &foldButtons{content: container.NewHBox(), host: host}
	f.add(FoldOutline, "Outline", "M3 5h6v14H3z", "M8 5h1.5v14H8z")
	f.add(FoldCoverage, "Coverage", "M3 13h18v6H3z", "M3 13h18v1.5H3z")
	f.add(FoldSide, "Inspector", "M15 5h6v14h-6z", "M14.5 5H16v14h-1.5z")
	return f
}

// add takes the panel's shape in a window as SVG paths: filled, and as a mere line.
func (f *foldButtons) add(command Command, label, filled, line string) {
	icon := func(name, path string) fyne.Resource {
		const frame = "M2 4h20v1.5H2zM2 18.5h20V20H2zM2 4h1.5v16H2zM20.5 4H22v16h-1.5z"
		const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="%s"/><path d="%s"/></svg>`
		return theme.NewThemedResource(fyne.NewStaticResource(label+name+".svg", fmt.Appendf(nil, svg, frame, path)))
	}
	b := foldButton{command: command, label: label, shown: icon("Shown", filled), folded: icon("Folded", line)}
	b.Button = f.host.Button(command, "", b.shown)
	f.buttons = append(f.buttons, b)
	f.content.Add(b.Button)
}

// update reports whether the buttons need other room than before.
func (f *foldButtons) update(problems int) (changed bool) {
	changed = f.content.Visible() != f.host.HasDocument()
	kit.ShowIf(f.content, f.host.HasDocument())
	for _, b := range f.buttons {
		label, icon := b.label, b.folded
		if f.host.IsChecked(b.command) {
			label, icon = "", b.shown
		} else if b.command == FoldSide && problems > 0 {
			label = titleWithCount("Problems", problems)
		}
		if b.Text != label {
			b.Icon = icon
			b.SetText(label)
			changed = true
		}
	}
	return changed
}
