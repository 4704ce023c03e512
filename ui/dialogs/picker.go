package dialogs

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/draw/paint"
	"espalier/export"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// picker is our own file dialog, for a system that has none. Fyne's empties the chosen file before
// anything has been written, so a failed save would destroy it.
type picker struct {
	*fileQuestion
	modal *Modal

	dir          string
	entries      []pickerEntry
	folder, name *kit.Field
	list         *kit.Rows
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

// NameSeparator stands between the names of several files. Windows does not allow it in a name.
const NameSeparator = " | "

func showPicker(q *fileQuestion) {
	const rowHeight = 26
	p := &picker{fileQuestion: q, folder: kit.NewField(""), problem: kit.Note("")}
	p.folder.OnExit = func(text string, _ kit.Exit) kit.Outcome {
		p.enter(text)
		return kit.Taken
	}
	p.name = kit.NewField("File name, or a whole path")
	p.name.OnKey = p.nameKey
	p.list = kit.NewRows(rowHeight, func() int { return len(p.entries) }, p.paintRow)
	p.list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { p.clicked(p.entries[row]) }
	p.list.Keys.OnKey = p.listKey
	home, _ := os.UserHomeDir() // without one, the button leads to the working folder
	up := kit.NewButton("Up", func() { p.enter("..") })
	up.Icon, up.Tip = theme.MoveUpIcon(), "Go to the folder above (Backspace in the list)"
	toHome := kit.NewButton("Home", func() { p.enter(home) })
	toHome.Icon = theme.HomeIcon()
	fields := kit.NewForm()
	fields.AddRow("Name", p.name)
	if p.writes() {
		p.kind = p.addFormatRows(fields, p.followFormat, p.followSuggestion)
		p.name.Load(p.suggestedName())
		p.name.OnChanged = p.followEnding
	} else if p.takesSeveral() {
		p.name.Hint("Click each file that you want")
	}
	top := container.NewBorder(nil, nil, container.NewHBox(up, toHome), nil, p.folder)
	bottom := container.NewVBox(fields.Container, p.problem)
	body := container.NewBorder(top, bottom, nil, nil, kit.AtLeast(0, 8*rowHeight, p.list))
	p.modal = p.stack.show(p.title, 620, body, Answer{p.verb, p.confirm})
	p.enter(p.startingFolder())
	p.stack.canvas.Focus(p.name)
	p.name.SelectAll()
}

func (p *picker) isOffered(name string) bool {
	ending := strings.ToLower(filepath.Ext(name))
	switch {
	case p.takesSeveral():
		return slices.Contains(p.endings, ending)
	case p.writes():
		return ending == string(p.format)
	default:
		return !slices.Contains(neverRead, ending)
	}
}

func (p *picker) pickedNames() []string {
	return slices.DeleteFunc(strings.Split(p.name.Text, NameSeparator), isBlank)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func (p *picker) paintRow(painter paint.Painter, row int, area paint.Rect) {
	const textLeft = 32
	entry := p.entries[row]
	isPicked := slices.Contains(p.pickedNames(), entry.name)
	sign := paint.Point{X: 16, Y: area.Center().Y}
	if isPicked {
		kit.PaintSelected(painter, area)
	}
	switch {
	case entry.isDir:
		folder := paint.Shape{Fill: kit.Palette().Faint, Radius: 2}
		painter.Box(paint.Rect{X: sign.X - 8, Y: sign.Y - 7, W: 8, H: 6}, folder)
		painter.Box(paint.Rect{X: sign.X - 8, Y: sign.Y - 4, W: 16, H: 11}, folder)
	case p.takesSeveral():
		kit.PaintCheck(painter, sign, isPicked)
	default:
		page := paint.Shape{Stroke: kit.Palette().Faint, Width: 1.5, Radius: 2}
		painter.Box(paint.Rect{X: sign.X - 5, Y: sign.Y - 7, W: 11, H: 14}, page)
	}
	at := paint.Point{X: textLeft, Y: sign.Y}
	kit.FitText(painter, entry.name, at, area.W-textLeft-kit.ScrollerWidth, kit.Ink(kit.Body))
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
	p.list.GoToTop()
}

// pick enters a folder, or puts a file into the name field. Of several files, it takes out one that is there.
func (p *picker) pick(entry pickerEntry) {
	switch names := p.pickedNames(); {
	case entry.isDir:
		p.enter(entry.name)
	case !p.takesSeveral():
		p.name.Load(entry.name)
	case slices.Contains(names, entry.name):
		others := slices.DeleteFunc(names, func(name string) bool { return name == entry.name })
		p.name.Load(strings.Join(others, NameSeparator))
	default:
		p.name.Load(strings.Join(append(names, entry.name), NameSeparator))
	}
	p.list.Refresh()
}

func (p *picker) clicked(entry pickerEntry) {
	const doubleClick = 500 * time.Millisecond
	p.stack.canvas.Focus(p.name)
	if !p.takesSeveral() && entry.name == p.name.Text && time.Since(p.clickedAt) < doubleClick {
		p.confirm()
		return
	}
	p.clickedAt = time.Now()
	p.pick(entry)
}

func (p *picker) nameKey(key fyne.KeyName) bool {
	goesToList := key == fyne.KeyUp || key == fyne.KeyDown
	if goesToList {
		p.stack.canvas.Focus(p.list)
	}
	return goesToList
}

func (p *picker) listKey(row int, key fyne.KeyName) bool {
	switch entry := p.entries[row]; {
	case key == fyne.KeyBackspace:
		p.enter("..")
	case key == fyne.KeySpace || kit.IsEnter(key) && entry.isDir:
		p.pick(entry)
	case kit.IsEnter(key):
		if !p.takesSeveral() || len(p.pickedNames()) == 0 {
			p.pick(entry)
		}
		p.confirm()
	default:
		return false
	}
	return true
}

func (p *picker) followFormat(old export.Format) {
	p.name.Load(strings.TrimSuffix(p.name.Text, string(old)) + string(p.format))
	p.enter(p.dir)
}

func (p *picker) followSuggestion(oldName, newName string) {
	if p.name.Text == oldName {
		p.name.Load(newName)
	}
}

// followEnding lets an ending that is typed choose the format.
func (p *picker) followEnding(name string) {
	if typed, _ := export.FormatOf(name); typed != p.format && slices.Contains(p.formats, typed) {
		p.kind.Set(typed)
		p.useFormat(typed)
		p.enter(p.dir)
	}
}

func (p *picker) confirm() {
	switch path := p.resolve(strings.TrimSpace(p.name.Text)); {
	case isFolder(path):
		p.name.Load("")
		p.enter(path)
	case p.writes():
		p.confirmTarget(p.withEnding(path))
	case p.takesSeveral():
		p.confirmSources(p.pickedNames()...)
	default:
		p.confirmSources(path)
	}
}

func (p *picker) confirmTarget(path string) {
	if objection := p.objection(path); objection != "" {
		kit.SetMessage(p.problem, objection, true)
		return
	}
	p.confirmReplace(path, func() {
		p.modal.Close()
		p.chosen([]string{path})
	})
}

func (p *picker) confirmSources(names ...string) {
	var paths []string
	for _, name := range names {
		path := p.resolve(strings.TrimSpace(name))
		if !exists(path) {
			kit.SetMessage(p.problem, "There is no file "+path+".", true)
			return
		}
		paths = append(paths, path)
	}
	if len(paths) > 0 {
		p.modal.Close()
		p.chosen(paths)
	}
}
