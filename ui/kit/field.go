package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Field is an entry whose text counts once the user presses Enter or leaves it.
type Field struct {
	widget.Entry
	// OnCommit, if set, is given the text if the user has changed it.
	OnCommit func(text string)
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(key fyne.KeyName) bool
	// OnLeave, if set, is called when the focus goes elsewhere, which may be another program.
	OnLeave func()
	// WantsTab, if set, says whether Tab goes to OnKey instead of moving the focus.
	WantsTab func() bool

	loaded    string
	isLeaving bool
	cursorLag cursorLag
}

var _ fyne.Tabbable = (*Field)(nil)

// NewField returns a field of one line.
func NewField(placeholder string) *Field {
	f := &Field{}
	f.PlaceHolder = placeholder
	f.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	f.ExtendBaseWidget(f)
	return f
}

// NewArea returns a field of several lines.
func NewArea(placeholder string, lines int) *Field {
	f := NewField(placeholder)
	f.MultiLine = true
	f.Wrapping = fyne.TextWrapWord
	f.SetMinRowsVisible(lines)
	return f
}

// Load shows a text that the user has not typed. The commit on losing the focus cannot change the text:
// the user may have switched to another program, and will type on after a final space or comma.
func (f *Field) Load(text string) {
	if !f.isLeaving {
		f.Reset(text)
	}
}

// Reset is like Load, but always replaces the text.
func (f *Field) Reset(text string) {
	f.loaded = text
	if f.Text != text {
		f.SetText(text)
	}
}

// Hint sets the placeholder.
func (f *Field) Hint(text string) {
	if f.PlaceHolder != text {
		f.SetPlaceHolder(text)
	}
}

// IsChanged reports whether the user has typed since the text was loaded or committed.
func (f *Field) IsChanged() bool { return f.Text != f.loaded }

// Flush commits what the user has typed so far.
func (f *Field) Flush() {
	if f.IsChanged() && f.OnCommit != nil {
		f.loaded = f.Text
		f.OnCommit(f.Text)
	}
}

// SelectAll selects the text, so that typing replaces it.
func (f *Field) SelectAll() { f.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// FocusLost implements [fyne.Focusable].
func (f *Field) FocusLost() {
	f.Entry.FocusLost()
	f.isLeaving = true
	f.Flush()
	f.isLeaving = false
	if f.OnLeave != nil {
		f.OnLeave()
	}
}

// AcceptsTab implements [fyne.Tabbable].
func (f *Field) AcceptsTab() bool { return f.WantsTab != nil && f.WantsTab() }

// TypedKey implements [fyne.Focusable]. Escape, and Enter in a field with nothing to commit to,
// go to the window, which lets them answer a dialog. Escape takes back one line, but keeps a longer text.
func (f *Field) TypedKey(event *fyne.KeyEvent) {
	confirms := IsEnter(event.Name) && !f.MultiLine
	handled := f.OnKey != nil && f.OnKey(event.Name)
	if handled {
		return
	}
	switch {
	case confirms && f.OnCommit != nil:
		f.Flush()
	case event.Name == fyne.KeyEscape && f.IsChanged() && f.OnCommit != nil && !f.MultiLine:
		f.SetText(f.loaded)
	case confirms || event.Name == fyne.KeyEscape:
		f.Flush()
		PassOn(f, event)
	default:
		if event.Name == fyne.KeyBackspace || IsEnter(event.Name) {
			f.correctCursor()
		}
		f.cursorLag = cursorLag{}
		f.Entry.TypedKey(event)
	}
}
