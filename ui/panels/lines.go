package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/ui/kit"
)

// lineList is scrolling text in which some lines are links. It wraps the text only when that has changed.
type lineList struct {
	*kit.Rows
	// build adds all lines.
	build func()

	// lines is the text, wrapped for a width and coloured for a theme; it is nil when it is out of date.
	lines   []textLine
	width   float32
	palette *paint.Palette
}

type textLine struct {
	text   string
	indent float32
	label  paint.Label
	// continues says that the line is not the first of its paragraph.
	continues bool
	// open, if set, is called for a click on the line.
	open func()
	// decorate, if set, paints more.
	decorate func(p paint.Painter, area paint.Rect)
	// aside, if it has a text, is a link at the right end that deletes what the line shows. So does the Delete key.
	aside link
}

type link struct {
	text string
	open func()
}

const (
	lineMargin = 10
	// asideMargin keeps a link clear of the scroll bar.
	asideMargin = kit.ScrollerWidth + 4
)

func newLineList(build func()) *lineList {
	l := &lineList{build: build}
	l.Rows = kit.NewRows(17, func() int { return len(l.current()) }, l.paintLine)
	l.OnPress = l.press
	l.Keys.Skips = func(row int) bool { return l.lines[row].continues || l.lines[row].text == "" }
	l.Keys.OnKey = l.typedKey
	return l
}

func (l *lineList) current() []textLine {
	if l.lines == nil || l.width != l.Size().Width || l.palette != kit.Palette() {
		l.lines = []textLine{}
		l.width = l.Size().Width
		l.palette = kit.Palette()
		l.build()
	}
	return l.lines
}

// invalidate has the lines built again.
func (l *lineList) invalidate() {
	l.lines = nil
	if l.Visible() {
		l.Refresh()
	}
}

// add adds a short paragraph. open may be nil.
func (l *lineList) add(text string, indent float32, label paint.Label, open func()) {
	const mostLines = 6
	l.addUpTo(mostLines, text, textLine{indent: indent, label: label, open: open})
}

// addItem adds a short paragraph with a bullet.
func (l *lineList) addItem(text string, label paint.Label, open func()) {
	const indent = 10
	first := len(l.lines)
	l.add(text, indent, label, open)
	l.lines[first].decorate = func(p paint.Painter, area paint.Rect) {
		bullet := paint.Point{X: lineMargin + 2, Y: area.Center().Y}
		p.Box(bullet.Around(2), paint.Shape{Fill: kit.Palette().Faint, Radius: 2})
	}
}

// addUpTo wraps a text into at most so many lines, each like a given one.
func (l *lineList) addUpTo(most int, text string, like textLine) {
	for _, like.text = range kit.Measure.Wrap(text, like.label.Font, l.width-like.indent-24, most) {
		l.lines = append(l.lines, like)
		like.continues = true
	}
}

// addGap adds an empty line, except at the top.
func (l *lineList) addGap() {
	if len(l.lines) > 0 {
		l.lines = append(l.lines, textLine{})
	}
}

func (l *lineList) press(row int, at paint.Point, _ *desktop.MouseEvent) {
	line := l.lines[row]
	if line.aside.text != "" && at.X > l.width-asideMargin-kit.Measure(line.aside.text, kit.Small) {
		line.aside.open()
	} else if line.open != nil {
		line.open()
	}
}

func (l *lineList) typedKey(row int, key fyne.KeyName) bool {
	aside := l.lines[row].aside
	if key != fyne.KeyDelete || aside.text == "" {
		return false
	}
	aside.open()
	return true
}

func (l *lineList) paintLine(p paint.Painter, row int, area paint.Rect) {
	line := l.lines[row]
	if line.decorate != nil {
		line.decorate(p, area)
	}
	p.Text(line.text, paint.Point{X: lineMargin + line.indent, Y: area.Center().Y}, line.label)
	if line.aside.text != "" {
		label := kit.Accent(kit.Small)
		label.Align = paint.Right
		p.Text(line.aside.text, paint.Point{X: area.W - asideMargin, Y: area.Center().Y}, label)
	}
}
