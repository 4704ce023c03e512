package kit

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// cursorLag works around a bug in Fyne's entry. A space that is typed where a line wraps belongs to no row,
// so the cursor moves back before it, and the next word would be joined to the last.
type cursorLag struct {
	// It holds while the field has this text, and shows its cursor at this offset.
	text      string
	at, runes int
}

// CursorTextOffset returns how many characters come before the cursor.
func (f *Field) CursorTextOffset() int {
	at := f.Entry.CursorTextOffset()
	if f.cursorLag.at == at && f.cursorLag.text == f.Text {
		at += f.cursorLag.runes
	}
	return at
}

// correctCursor puts the entry's cursor where the user has typed it to, until the entry is next drawn.
func (f *Field) correctCursor() {
	f.CursorColumn += f.CursorTextOffset() - f.Entry.CursorTextOffset()
	f.cursorLag = cursorLag{}
}

// TypedRune implements [fyne.Focusable].
func (f *Field) TypedRune(r rune) {
	f.correctCursor()
	wanted := f.CursorTextOffset() + 1
	replaces := f.SelectedText() != ""
	f.Entry.TypedRune(r)
	if at := f.CursorTextOffset(); r == ' ' && !replaces && at < wanted {
		f.cursorLag = cursorLag{text: f.Text, at: at, runes: wanted - at}
		if f.OnCursorChanged != nil {
			f.OnCursorChanged()
		}
	}
}

// TypedShortcut implements [fyne.Shortcutable].
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if _, pastes := shortcut.(*fyne.ShortcutPaste); pastes {
		f.correctCursor()
	}
	f.Entry.TypedShortcut(shortcut)
	window, takesShortcuts := fyne.CurrentApp().Driver().CanvasForObject(f).(fyne.Shortcutable)
	if _, isCustom := shortcut.(*desktop.CustomShortcut); isCustom && takesShortcuts {
		window.TypedShortcut(shortcut) // Fyne would not, while a field has the focus
	}
}

// MoveCursor puts the cursor before a byte of the text.
// Only the entry knows where its lines wrap, so the rows are tried in turn.
func (f *Field) MoveCursor(offset int) {
	f.cursorLag = cursorLag{}
	wanted := utf8.RuneCountInString(f.Text[:offset])
	row := 0
	rowStart := 0
	f.CursorColumn = 0
	for {
		f.CursorRow = row + 1
		nextStart := f.CursorTextOffset()
		if nextStart <= rowStart || nextStart > wanted {
			break
		}
		row++
		rowStart = nextStart
	}
	f.CursorRow = row
	f.CursorColumn = wanted - rowStart
	f.Refresh()
	if f.OnCursorChanged != nil {
		f.OnCursorChanged()
	}
}
