package kit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// trueCursor works around Fyne's entry, which keeps its cursor as a row and a column, and gets those wrong
// where lines wrap: what is typed next would land a character early or late. So the field keeps the offset
// to which the user has typed, until the cursor is moved in another way.
type trueCursor struct {
	isKnown bool
	// text is what the offset is for.
	text   string
	offset int
}

// CursorTextOffset returns how many characters come before the cursor.
func (f *Field) CursorTextOffset() int {
	if f.cursor.isKnown && f.cursor.text == f.Text {
		return f.cursor.offset
	}
	return f.Entry.CursorTextOffset()
}

// placeCursor puts the entry's cursor after so many characters, at least until the entry is next drawn.
// Only the entry knows where its lines wrap, so the rows are tried in turn.
func (f *Field) placeCursor(offset int) {
	if offset == f.Entry.CursorTextOffset() {
		return
	}
	row := 0
	rowStart := 0
	f.CursorColumn = 0
	for {
		f.CursorRow = row + 1
		nextStart := f.Entry.CursorTextOffset()
		if nextStart <= rowStart || nextStart > offset {
			break
		}
		row++
		rowStart = nextStart
	}
	f.CursorRow = row
	f.CursorColumn = offset - rowStart
}

// setCursor also lets the user and OnCursorChanged know.
func (f *Field) setCursor(offset int) {
	f.cursor = trueCursor{isKnown: true, text: f.Text, offset: offset}
	if offset != f.Entry.CursorTextOffset() {
		f.placeCursor(offset)
		f.Refresh()
	}
	if f.OnCursorChanged != nil {
		f.OnCursorChanged()
	}
}

// MoveCursor puts the cursor before a byte of the text.
func (f *Field) MoveCursor(offset int) { f.setCursor(utf8.RuneCountInString(f.Text[:offset])) }

// changeBeforeCursor runs a change that leaves what follows the cursor and the selection as it is.
func (f *Field) changeBeforeCursor(change func()) {
	runes := []rune(f.Text)
	at := min(f.CursorTextOffset(), len(runes))
	rest := string(runes[at:])
	if selected := f.SelectedText(); selected == "" {
		f.placeCursor(at)
	} else if endsAtCursor := strings.HasSuffix(string(runes[:at]), selected); !endsAtCursor {
		rest = strings.TrimPrefix(rest, selected)
	} else if strings.HasPrefix(rest, selected) { // the selection may be on either side
		f.cursor = trueCursor{}
		change()
		return
	}
	change()
	if before, isKept := strings.CutSuffix(f.Text, rest); isKept {
		f.MoveCursor(len(before))
	}
}

// TypedRune implements [fyne.Focusable].
func (f *Field) TypedRune(r rune) { f.changeBeforeCursor(func() { f.Entry.TypedRune(r) }) }

// editByKey lets the entry handle a key.
func (f *Field) editByKey(event *fyne.KeyEvent) {
	at := f.CursorTextOffset()
	switch key := event.Name; {
	case key == fyne.KeyBackspace || IsEnter(key) || key == fyne.KeyDelete && f.SelectedText() != "":
		f.changeBeforeCursor(func() { f.Entry.TypedKey(event) })
	case key == fyne.KeyDelete:
		f.placeCursor(at)
		f.Entry.TypedKey(event)
		f.setCursor(at)
	case slices.Contains(cursorKeys, key):
		f.cursor = trueCursor{}
		f.Entry.TypedKey(event)
	default: // such as the key of a letter, which comes before its rune
		f.Entry.TypedKey(event)
	}
}

var cursorKeys = []fyne.KeyName{
	fyne.KeyLeft, fyne.KeyRight, fyne.KeyUp, fyne.KeyDown, fyne.KeyHome, fyne.KeyEnd, fyne.KeyPageUp, fyne.KeyPageDown,
}

// MouseDown implements [desktop.Mouseable].
func (f *Field) MouseDown(event *desktop.MouseEvent) {
	f.cursor = trueCursor{}
	f.Entry.MouseDown(event)
}

// TypedShortcut implements [fyne.Shortcutable].
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if _, pastes := shortcut.(*fyne.ShortcutPaste); pastes {
		f.changeBeforeCursor(func() { f.Entry.TypedShortcut(shortcut) })
		return
	}
	f.cursor = trueCursor{}
	f.Entry.TypedShortcut(shortcut)
	window, takesShortcuts := fyne.CurrentApp().Driver().CanvasForObject(f).(fyne.Shortcutable)
	if _, isCustom := shortcut.(*desktop.CustomShortcut); isCustom && takesShortcuts {
		window.TypedShortcut(shortcut) // Fyne would not, while a field has the focus
	}
}
