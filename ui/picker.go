package ui

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/ui/kit"
	"espalier/workflow"
)

// picker asks for the path of a file. Fyne's own save dialog empties the chosen file before
// anything has been written, so a failed save would destroy it.
type picker struct {
	window *Window
	modal  *modal
	// formats is what may be written, and empty when a file is to be read.
	formats []workflow.Format
	format  workflow.Format
	chosen  func(path string)
	// options is there for an export.
	options *exportOptions
	// If set, chosenAll takes several files to read, of those that offers admits.
	chosenAll func(paths []string)
	offers    func(name string) bool

	dir          string
	entries      []pickerEntry
	folder, name *kit.Field
	list         *widget.List
	kind         *kit.Choice[workflow.Format]
	fault        *widget.Label
	// clickedAt is when the file in the name field was clicked.
	clickedAt time.Time
}

type pickerEntry struct {
	name  string
	isDir bool
}

// neverRead lists endings that are left out when opening. Models have all sorts of others.
var neverRead = []string{".png", ".jpg", ".svg", ".pdf", ".html", ".docx", ".zip", ".exe"}

var formatTitles = map[workflow.Format]string{
	workflow.Workbook: "Excel workbook (.xlsx)", workflow.CSV: "Comma-separated table (.csv)", workflow.TSV: "Tab-separated table (.tsv)",
	workflow.HTML: "Report for managers (.html)", workflow.JSON: "Tests for other tools (.json)",
	workflow.SVG: "Picture that scales (.svg)", workflow.PNG: "Picture (.png)", workflow.Document: "Espalier document (.espalier)",
	workflow.PICT: "PICT model, without the tests (.pict)",
}

// pickFile asks for a file to read or, given formats, for one to write in one of them.
func (w *Window) pickFile(title, verb string, chosen func(path string), formats ...workflow.Format) {
	(&picker{window: w, formats: formats, chosen: chosen}).show(title, verb)
}

func (p *picker) fits(name string) bool {
	ending := strings.ToLower(filepath.Ext(name))
	switch {
	case p.offers != nil:
		return p.offers(name)
	case p.format != "":
		return ending == string(p.format)
	default:
		return !slices.Contains(neverRead, ending)
	}
}

// nameSeparator stands between the names of several files. Windows allows it in none.
const nameSeparator = " | "

// pickFiles asks for one or more files to read.
func (w *Window) pickFiles(title, verb string, offers func(name string) bool, chosen func(paths []string)) {
	p := &picker{window: w, chosenAll: chosen, offers: offers}
	p.show(title, verb)
	p.name.Hint("Click each file that you want")
}

func (p *picker) pickedNames() []string {
	return slices.DeleteFunc(strings.Split(p.name.Text, nameSeparator), func(name string) bool { return strings.TrimSpace(name) == "" })
}

func (p *picker) show(title, verb string) {
	w, formats := p.window, p.formats
	p.folder = kit.NewField("")
	p.name = kit.NewField("File name, or a whole path")
	p.fault = kit.Remark("")
	p.folder.OnCommit = p.enter
	p.list = widget.NewList(func() int { return len(p.entries) }, newPickerRow, p.fillRow)
	p.list.OnSelected, p.list.HideSeparators = p.selected, true
	home, _ := os.UserHomeDir() // without one, the button leads to the working folder
	places := container.NewHBox(
		widget.NewButtonWithIcon("Up", theme.MoveUpIcon(), func() { p.enter("..") }),
		widget.NewButtonWithIcon("Home", theme.HomeIcon(), func() { p.enter(home) }))
	fields := newForm()
	fields.row("Name", p.name)
	if len(formats) > 0 {
		p.format = formats[0]
		p.kind = kit.NewChoice(formats, func(f workflow.Format) string { return formatTitles[f] }, p.setFormat)
		p.kind.Set(p.format)
		p.name.Load(w.editor.SuggestedName() + string(p.format))
		p.name.OnChanged = p.followEnding
		fields.row("Type", p.kind.Select)
	}
	if p.options != nil {
		p.options.addTo(fields, p)
	}
	files := container.NewStack(kit.NewPaper(0, 250), p.list)
	body := container.NewBorder(container.NewBorder(nil, nil, places, nil, p.folder), container.NewVBox(fields.Container, p.fault), nil, nil, files)
	p.modal = w.showModal(title, 620, body, answer{verb, p.confirm})
	p.enter(w.startingFolder())
	w.Canvas().Focus(p.name)
	p.name.SelectAll()
}

func (w *Window) startingFolder() string {
	for _, path := range append([]string{w.editor.Origin()}, w.prefs.recentFiles()...) {
		if _, err := os.Stat(filepath.Dir(path)); path != "" && err == nil {
			return filepath.Dir(path)
		}
	}
	return "."
}

func newPickerRow() fyne.CanvasObject {
	return container.NewBorder(nil, nil, widget.NewIcon(nil), nil, &widget.Label{Truncation: fyne.TextTruncateEllipsis})
}

func (p *picker) fillRow(i int, row fyne.CanvasObject) {
	icon := theme.FileIcon()
	parts := row.(*fyne.Container).Objects
	switch {
	case p.entries[i].isDir:
		icon = theme.FolderIcon()
	case p.chosenAll != nil && slices.Contains(p.pickedNames(), p.entries[i].name):
		icon = theme.CheckButtonCheckedIcon()
	case p.chosenAll != nil:
		icon = theme.CheckButtonIcon()
	}
	label := parts[0].(*widget.Label)
	label.TextStyle.Bold = slices.Contains(p.pickedNames(), p.entries[i].name)
	label.SetText(p.entries[i].name)
	parts[1].(*widget.Icon).SetResource(icon)
}

// resolve makes a typed path absolute.
func (p *picker) resolve(path string) string {
	if rest, isHome := strings.CutPrefix(path, "~/"); isHome {
		home, _ := os.UserHomeDir() // without one, the path is taken as relative
		path = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(path) {
		path, _ = filepath.Abs(filepath.Join(p.dir, path)) // on failure, the empty path is refused later
	}
	return filepath.Clean(path)
}

func (p *picker) enter(dir string) {
	dir = p.resolve(dir)
	listed, err := os.ReadDir(dir)
	if err != nil {
		kit.Say(p.fault, sentence(err.Error()), true)
		return
	}
	p.dir, p.entries = dir, nil
	for _, entry := range listed {
		isDir := entry.IsDir() || entry.Type()&os.ModeSymlink != 0 && isFolder(filepath.Join(dir, entry.Name()))
		if !strings.HasPrefix(entry.Name(), ".") && (isDir || p.fits(entry.Name())) {
			p.entries = append(p.entries, pickerEntry{entry.Name(), isDir})
		}
	}
	rank := map[bool]int{false: 1}
	slices.SortFunc(p.entries, func(a, b pickerEntry) int {
		return cmp.Or(rank[a.isDir]-rank[b.isDir], strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	p.folder.Load(dir)
	kit.Say(p.fault, "", false)
	p.list.UnselectAll()
	p.list.ScrollToTop()
	p.list.Refresh()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// selected takes a click on a row. The list keeps no selection, or it would not tell of a second click.
func (p *picker) selected(i int) {
	const doubleClick = 500 * time.Millisecond
	p.list.UnselectAll()
	p.window.Canvas().Focus(p.name)
	switch entry, names := p.entries[i], p.pickedNames(); {
	case entry.isDir:
		p.enter(entry.name)
	case p.chosenAll != nil && slices.Contains(names, entry.name):
		p.name.Load(strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == entry.name }), nameSeparator))
	case p.chosenAll != nil:
		p.name.Load(strings.Join(append(names, entry.name), nameSeparator))
	case entry.name == p.name.Text && time.Since(p.clickedAt) < doubleClick:
		p.confirm()
	default:
		p.name.Load(entry.name)
		p.clickedAt = time.Now()
	}
	p.list.Refresh()
}

func (p *picker) setFormat(format workflow.Format) {
	p.name.Load(strings.TrimSuffix(p.name.Text, string(p.format)) + string(format))
	p.useFormat(format)
}

// followEnding lets an ending that is typed choose the format.
func (p *picker) followEnding(name string) {
	if typed, _ := workflow.FormatOf(name); typed != p.format && slices.Contains(p.formats, typed) {
		p.kind.Set(typed)
		p.useFormat(typed)
	}
}

func (p *picker) useFormat(format workflow.Format) {
	p.format = format
	if p.options != nil {
		p.options.adaptTo(format)
	}
	p.enter(p.dir)
}

func (p *picker) confirmAll() {
	var paths []string
	for _, name := range p.pickedNames() {
		path := p.resolve(strings.TrimSpace(name))
		if _, err := os.Stat(path); err != nil {
			kit.Say(p.fault, fmt.Sprintf("There is no file %s.", path), true)
			return
		}
		paths = append(paths, path)
	}
	p.modal.close()
	p.chosenAll(paths)
}

func (p *picker) confirm() {
	name := strings.TrimSpace(p.name.Text)
	path := p.resolve(name)
	if isFolder(path) {
		p.name.Load("")
		p.enter(path)
		return
	}
	if p.chosenAll != nil {
		p.confirmAll()
		return
	}
	if typed, _ := workflow.FormatOf(path); len(p.formats) > 0 && !slices.Contains(p.formats, typed) {
		path += string(p.format)
	}
	finish := func() {
		p.modal.close()
		p.chosen(path)
	}
	_, err := os.Stat(path)
	switch exists := err == nil; {
	case len(p.formats) == 0 && !exists:
		kit.Say(p.fault, fmt.Sprintf("There is no file %s.", path), true)
	case !isFolder(filepath.Dir(path)):
		kit.Say(p.fault, fmt.Sprintf("There is no folder %s.", filepath.Dir(path)), true)
	case len(p.formats) > 0 && p.window.editor.CheckOverwrite(path) != nil:
		kit.Say(p.fault, "The document was imported from this file, which is never overwritten. Choose another name.", true)
	case len(p.formats) > 0 && exists:
		p.window.ask("Replace "+filepath.Base(path)+"?", "A file of this name is already in "+filepath.Dir(path)+".", answer{"Replace", finish})
	default:
		finish()
	}
}
