package dialogs

import (
	"os"
	"path/filepath"
	"slices"

	"espalier/export"
	"espalier/internal/filedialog"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// PickerHost is what the file dialogs need of their window.
type PickerHost interface {
	RecentFiles() []string
	// IsOpenElsewhere reports whether a file belongs to the document of another window.
	IsOpenElsewhere(path string) bool
	// SystemDialog returns the system's file dialog, or nil if there is none.
	SystemDialog() filedialog.Show
	// Handle returns the system's handle of the window, or zero.
	Handle() uintptr
	// Post runs a function on the window's goroutine.
	Post(func())
}

// Files asks for the paths of files: in the system's dialog, or in our own where there is none.
type Files struct {
	stack  *Stack
	editor *editor.Editor
	host   PickerHost
}

// NewFiles returns file dialogs that start in the folder of the editor's document.
func NewFiles(s *Stack, e *editor.Editor, host PickerHost) Files { return Files{s, e, host} }

// fileQuestion is one request for files.
type fileQuestion struct {
	Files
	title, verb string
	// formats is what may be written, and empty when files are to be read. format is the chosen one.
	formats []export.Format
	format  export.Format
	// suffix ends the suggested name.
	suffix string
	// options is set for an export.
	options *exportOptions
	// endings, if set, asks for several files to read, with these endings.
	endings []string
	chosen  func(paths []string)
}

// Pick asks for a file to read or, given formats, for a file to write in one of them.
func (f Files) Pick(title, verb string, chosen func(path string), formats ...export.Format) {
	f.ask(&fileQuestion{title: title, verb: verb, formats: formats, chosen: func(paths []string) { chosen(paths[0]) }})
}

// PickMany asks for one or more files to read, with one of the endings.
func (f Files) PickMany(title, verb string, endings []string, chosen func(paths []string)) {
	f.ask(&fileQuestion{title: title, verb: verb, endings: endings, chosen: chosen})
}

// PickExportWith asks for a file to write in one of the formats, and lets the user change the options.
func (f Files) PickExportWith(title string, initial export.Options, formats []export.Format,
	chosen func(path string, options export.Options),
) {
	options := &exportOptions{Options: initial}
	f.ask(&fileQuestion{title: title, verb: "Export", formats: formats, options: options, chosen: func(paths []string) {
		chosen(paths[0], options.Options)
	}})
}

func (f Files) ask(q *fileQuestion) {
	q.Files = f
	if q.writes() {
		q.format = q.formats[0]
	}
	switch {
	case f.host.SystemDialog() == nil:
		showPicker(q)
	case q.options != nil:
		q.askOptions()
	default:
		q.askSystem()
	}
}

func (q *fileQuestion) writes() bool { return len(q.formats) > 0 }

func (q *fileQuestion) takesSeveral() bool { return len(q.endings) > 0 }

func (q *fileQuestion) startingFolder() string {
	for _, path := range append([]string{q.editor.Origin()}, q.host.RecentFiles()...) {
		if path != "" && isFolder(filepath.Dir(path)) {
			return filepath.Dir(path)
		}
	}
	dir, _ := os.Getwd() // without one, the system's dialog chooses
	return dir
}

func (q *fileQuestion) suggestedName() string {
	if q.options != nil {
		return q.options.suggestedName()
	}
	return q.editor.SuggestedName() + q.suffix + string(q.format)
}

// addFormatRows adds the choice of the format and the options of an export. onFormat is called after the user has
// chosen another format, and onRenamed after an option has changed the suggested name.
func (q *fileQuestion) addFormatRows(
	fields kit.Form, onFormat func(old export.Format), onRenamed func(oldName, newName string),
) *kit.Choice[export.Format] {
	kind := kit.NewChoice(q.formats, export.Format.Title, func(format export.Format) {
		old := q.format
		q.useFormat(format)
		onFormat(old)
	})
	kind.Set(q.format)
	fields.AddRow("Type", kind.Select)
	if q.options != nil {
		q.options.addRows(fields, q.editor, onRenamed)
	}
	q.useFormat(q.format)
	return kind
}

func (q *fileQuestion) useFormat(format export.Format) {
	q.format = format
	if q.options != nil {
		q.options.adaptTo(format)
	}
}

// withEnding adds the ending of the chosen format, unless the name has that of a format which may be written.
func (q *fileQuestion) withEnding(path string) string {
	if typed, _ := export.FormatOf(path); slices.Contains(q.formats, typed) {
		q.useFormat(typed)
		return path
	}
	return path + string(q.format)
}

// objection says why a file must not be written, or is empty.
func (q *fileQuestion) objection(path string) string {
	switch {
	case isFolder(path):
		return filepath.Base(path) + " is a folder. Choose another name."
	case !isFolder(filepath.Dir(path)):
		return "There is no folder " + filepath.Dir(path) + "."
	case q.editor.CheckOverwrite(path) != nil:
		return "The document was imported from this file, which is never overwritten. Choose another name."
	case q.host.IsOpenElsewhere(path):
		return filepath.Base(path) + " is open in another window. Close it there, or choose another name."
	default:
		return ""
	}
}

// confirmReplace runs then, after a question if the file exists.
func (q *fileQuestion) confirmReplace(path string, then func()) {
	if !exists(path) {
		then()
		return
	}
	text := "A file with this name already exists in " + filepath.Dir(path) + "."
	q.stack.Confirm("Replace "+filepath.Base(path)+"?", text, "Replace", then)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
