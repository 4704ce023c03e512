package kit

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
)

// lag makes up for a fault of Fyne's entry. A space that is typed where a line wraps belongs to no row,
// so the cursor falls back before it, and the next word would be glued to the last.
type lag struct {
	// It holds while the field has this text, and shows its cursor at this offset.
	text      string
	at, runes int
}

// CursorTextOffset returns how many characters come before the cursor.
func (f *Field) CursorTextOffset() int {
	at := f.Entry.CursorTextOffset()
	if f.lag.at == at && f.lag.text == f.Text {
		at += f.lag.runes
	}
	return at
}

// catchUp puts the entry's cursor where the user has typed it to, until the entry is next drawn.
func (f *Field) catchUp() {
	f.CursorColumn += f.CursorTextOffset() - f.Entry.CursorTextOffset()
	f.lag = lag{}
}

// TypedRune implements [fyne.Focusable].
func (f *Field) TypedRune(r rune) {
	f.catchUp()
	wanted := f.CursorTextOffset() + 1
	replaces := f.SelectedText() != ""
	f.Entry.TypedRune(r)
	if at := f.CursorTextOffset(); r == ' ' && !replaces && at < wanted {
		f.lag = (lag{f.Text, at, wanted - at})
		if f.OnCursorChanged != nil {
			f.OnCursorChanged()
		}
	}
}

// TypedShortcut implements [fyne.Shortcutable].
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if _, pastes := shortcut.(*fyne.ShortcutPaste); pastes {
		f.catchUp()
	}
	f.Entry.TypedShortcut(shortcut)
}

// MoveCursor puts the cursor before a byte of the text. Only the entry knows where its lines wrap, so they are tried in turn.
func (f *Field) MoveCursor(offset int) {
	f.lag = lag{}
	wanted := utf8.RuneCountInString(f.Text[:offset])
	row := 0
	rowStart := 0
	for f.CursorRow, f.CursorColumn = 1, 0; f.CursorTextOffset() > rowStart && f.CursorTextOffset() <= wanted; f.CursorRow++ {
		row = f.CursorRow
		rowStart = f.CursorTextOffset()
	}
	f.CursorRow, f.CursorColumn = row, wanted-rowStart
	f.Refresh()
	if f.OnCursorChanged != nil {
		f.OnCursorChanged()
	}
}
