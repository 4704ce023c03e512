package dialogs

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

	"espalier/export"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// picker asks for the path of a file. Fyne's own save dialog empties the chosen file before
// anything has been written, so a failed save would destroy it.
type picker struct {
	stack  *Stack
	editor *editor.Editor
	host   PickerHost
	modal  *Modal
	// formats is what may be written, and empty when a file is to be read.
	formats   []export.Format
	format    export.Format
	suggested string
	chosen    func(path string)
	// options is set for an export.
	options *exportOptions
	// If set, chosenAll takes several files to read, of those for which offers is true.
	chosenAll func(paths []string)
	offers    func(name string) bool

	dir          string
	entries      []pickerEntry
	folder, name *kit.Field
	list         *widget.List
	kind         *kit.Choice[export.Format]
	problem      *widget.Label
	// clickedAt is when the file in the name field was clicked.
	clickedAt time.Time
}

type pickerEntry struct {
	name  string
	isDir bool
}

// neverRead lists endings that are left out when opening. Models can have any other ending.
var neverRead = []string{".png", ".jpg", ".svg", ".pdf", ".html", ".docx", ".zip", ".exe"}

func (p *picker) isOffered(name string) bool {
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

// NameSeparator stands between the names of several files. Windows does not allow it in a name.
const NameSeparator = " | "

func (p *picker) pickedNames() []string {
	return slices.DeleteFunc(strings.Split(p.name.Text, NameSeparator), isBlank)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func (p *picker) startingFolder() string {
	for _, path := range append([]string{p.editor.Origin()}, p.host.RecentFiles()...) {
		if _, err := os.Stat(filepath.Dir(path)); path != "" && err == nil {
			return filepath.Dir(path)
		}
	}
	return "."
}

func (p *picker) show(title, verb string) {
	formats := p.formats
	p.folder = kit.NewField("")
	p.name = kit.NewField("File name, or a whole path")
	p.problem = kit.Note("")
	p.folder.OnCommit = p.enter
	p.list = widget.NewList(func() int { return len(p.entries) }, newPickerRow, p.fillRow)
	p.list.OnSelected = p.selected
	p.list.HideSeparators = true
	home, _ := os.UserHomeDir() // without one, the button leads to the working folder
	places := container.NewHBox(
		widget.NewButtonWithIcon("Up", theme.MoveUpIcon(), func() { p.enter("..") }),
		widget.NewButtonWithIcon("Home", theme.HomeIcon(), func() { p.enter(home) }))
	fields := kit.NewForm()
	fields.AddRow("Name", p.name)
	if len(formats) > 0 {
		p.format = formats[0]
		p.kind = kit.NewChoice(formats, export.Format.Title, p.setFormat)
		p.kind.Set(p.format)
		p.name.Load(p.suggested + string(p.format))
		p.name.OnChanged = p.followEnding
		fields.AddRow("Type", p.kind.Select)
	}
	if p.options != nil {
		p.options.addTo(fields, p)
	}
	files := container.NewStack(kit.NewPaper(0, 250), p.list)
	top := container.NewBorder(nil, nil, places, nil, p.folder)
	body := container.NewBorder(top, container.NewVBox(fields.Container, p.problem), nil, nil, files)
	p.modal = p.stack.show(title, 620, body, Answer{verb, p.confirm})
	p.enter(p.startingFolder())
	p.stack.canvas.Focus(p.name)
	p.name.SelectAll()
}

func newPickerRow() fyne.CanvasObject {
	name := &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	return container.NewBorder(nil, nil, widget.NewIcon(nil), nil, name)
}

func (p *picker) fillRow(i int, row fyne.CanvasObject) {
	icon := theme.FileIcon()
	objects := row.(*fyne.Container).Objects
	switch {
	case p.entries[i].isDir:
		icon = theme.FolderIcon()
	case p.chosenAll != nil && slices.Contains(p.pickedNames(), p.entries[i].name):
		icon = theme.CheckButtonCheckedIcon()
	case p.chosenAll != nil:
		icon = theme.CheckButtonIcon()
	}
	label := objects[0].(*widget.Label)
	label.TextStyle.Bold = slices.Contains(p.pickedNames(), p.entries[i].name)
	label.SetText(p.entries[i].name)
	objects[1].(*widget.Icon).SetResource(icon)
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
		kit.SetMessage(p.problem, parts.Sentence(err.Error()), true)
		return
	}
	p.dir = dir
	p.entries = nil
	for _, entry := range listed {
		isDir := entry.IsDir() || entry.Type()&os.ModeSymlink != 0 && isFolder(filepath.Join(dir, entry.Name()))
		if !strings.HasPrefix(entry.Name(), ".") && (isDir || p.isOffered(entry.Name())) {
			p.entries = append(p.entries, pickerEntry{entry.Name(), isDir})
		}
	}
	rank := map[bool]int{false: 1}
	slices.SortFunc(p.entries, func(a, b pickerEntry) int {
		return cmp.Or(rank[a.isDir]-rank[b.isDir], strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	p.folder.Load(dir)
	kit.SetMessage(p.problem, "", false)
	p.list.UnselectAll()
	p.list.ScrollToTop()
	p.list.Refresh()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// selected takes a click on a row. The list keeps no selection, or it would not report a second click.
func (p *picker) selected(i int) {
	const doubleClick = 500 * time.Millisecond
	p.list.UnselectAll()
	p.stack.canvas.Focus(p.name)
	switch entry, names := p.entries[i], p.pickedNames(); {
	case entry.isDir:
		p.enter(entry.name)
	case p.chosenAll != nil && slices.Contains(names, entry.name):
		others := slices.DeleteFunc(names, func(name string) bool { return name == entry.name })
		p.name.Load(strings.Join(others, NameSeparator))
	case p.chosenAll != nil:
		p.name.Load(strings.Join(append(names, entry.name), NameSeparator))
	case entry.name == p.name.Text && time.Since(p.clickedAt) < doubleClick:
		p.confirm()
	default:
		p.name.Load(entry.name)
		p.clickedAt = time.Now()
	}
	p.list.Refresh()
}

func (p *picker) setFormat(format export.Format) {
	p.name.Load(strings.TrimSuffix(p.name.Text, string(p.format)) + string(format))
	p.useFormat(format)
}

// followEnding lets an ending that is typed choose the format.
func (p *picker) followEnding(name string) {
	if typed, _ := export.FormatOf(name); typed != p.format && slices.Contains(p.formats, typed) {
		p.kind.Set(typed)
		p.useFormat(typed)
	}
}

func (p *picker) useFormat(format export.Format) {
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
			kit.SetMessage(p.problem, fmt.Sprintf("There is no file %s.", path), true)
			return
		}
		paths = append(paths, path)
	}
	p.modal.Close()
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
	if typed, _ := export.FormatOf(path); len(p.formats) > 0 && !slices.Contains(p.formats, typed) {
		path += string(p.format)
	}
	finish := func() {
		p.modal.Close()
		p.chosen(path)
	}
	_, err := os.Stat(path)
	switch exists := err == nil; {
	case len(p.formats) == 0 && !exists:
		kit.SetMessage(p.problem, fmt.Sprintf("There is no file %s.", path), true)
	case !isFolder(filepath.Dir(path)):
		kit.SetMessage(p.problem, fmt.Sprintf("There is no folder %s.", filepath.Dir(path)), true)
	case len(p.formats) > 0 && p.editor.CheckOverwrite(path) != nil:
		const text = "The document was imported from this file, which is never overwritten. Choose another name."
		kit.SetMessage(p.problem, text, true)
	case len(p.formats) > 0 && exists:
		text := "A file with this name already exists in " + filepath.Dir(path) + "."
		p.stack.Confirm("Replace "+filepath.Base(path)+"?", text, "Replace", finish)
	default:
		finish()
	}
}
