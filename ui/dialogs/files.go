package dialogs

import (
	"espalier/draw/chart"
	"espalier/export"
	"espalier/ui/editor"
)

// PickerHost is what the file picker needs of its window.
type PickerHost interface {
	RecentFiles() []string
}

// Files asks for the paths of files.
type Files struct {
	stack  *Stack
	editor *editor.Editor
	host   PickerHost
}

// NewFiles returns file pickers that start in the folder of the editor's document.
func NewFiles(s *Stack, e *editor.Editor, host PickerHost) Files { return Files{s, e, host} }

func (f Files) newPicker() *picker { return &picker{stack: f.stack, editor: f.editor, host: f.host} }

// Pick asks for a file to read or, given formats, for a file to write in one of them.
func (f Files) Pick(title, verb string, chosen func(path string), formats ...export.Format) {
	f.PickNamed(title, verb, f.editor.SuggestedName(), chosen, formats...)
}

// PickNamed is like Pick, and suggests a name. That has no ending.
func (f Files) PickNamed(title, verb, name string, chosen func(path string), formats ...export.Format) {
	p := f.newPicker()
	p.suggested = name
	p.formats = formats
	p.chosen = chosen
	p.show(title, verb)
}

// PickSeveral asks for one or more files to read. It lists the files for which offers is true.
func (f Files) PickSeveral(title, verb string, offers func(name string) bool, chosen func(paths []string)) {
	p := f.newPicker()
	p.offers = offers
	p.chosenAll = chosen
	p.show(title, verb)
	p.name.Hint("Click each file that you want")
}

// PickExport asks for a file to write in one of the formats, and for what it should contain.
// shown is the picture that is selected at first.
func (f Files) PickExport(title string, shown chart.Name, formats []export.Format,
	chosen func(path string, options export.Options),
) {
	p := f.newPicker()
	p.formats = formats
	p.suggested = f.editor.SuggestedName()
	p.options = &exportOptions{Options: export.Options{Chart: shown, Comparing: export.CompareIfQuick}}
	p.chosen = func(path string) { chosen(path, p.options.Options) }
	p.show(title, "Export")
}
