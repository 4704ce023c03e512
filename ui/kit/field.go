package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Exit is a way out of a field.
type Exit uint8

// The exits.
const (
	// ByEnter lets the user stay in the field.
	ByEnter Exit = iota
	// ByFocus may only be a switch to another program.
	ByFocus
	// ByCommand is for anything that cannot wait: a menu, a shortcut, or another selection.
	ByCommand
)

// Outcome is what has become of the text at an exit.
type Outcome uint8

// The outcomes.
const (
	Taken Outcome = iota
	// Stays leaves the text in the field, as typed but not committed.
	Stays
	// HandedOn means that something else has the text now. The field shows its earlier text again.
	HandedOn
)

// Field is an entry whose text counts once the user presses Enter or leaves it.
type Field struct {
	widget.Entry
	// OnCommit, if set, is given the text if the user has changed it.
	OnCommit func(text string)
	// OnExit is in place of OnCommit, for a text that may be refused.
	OnExit func(text string, by Exit) Outcome
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(key fyne.KeyName) bool
	// OnLeave, if set, is called when the focus goes elsewhere, which may be another program.
	OnLeave func()
	// WantsTab, if set, says whether Tab goes to OnKey instead of moving the focus.
	WantsTab func() bool

	loaded    string
	isLeaving bool
	hasFocus  bool
	cursor    trueCursor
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

// Revert takes back what the user has typed.
func (f *Field) Revert() { f.Reset(f.loaded) }

func (f *Field) commits() bool { return f.OnCommit != nil || f.OnExit != nil }

// Flush commits what the user has typed so far.
func (f *Field) Flush() { f.Commit(ByCommand) }

// Commit hands over what the user has typed. It reports false if that is not taken.
func (f *Field) Commit(by Exit) bool {
	if !f.IsChanged() || !f.commits() {
		return true
	}
	before := f.loaded
	f.loaded = f.Text // first, as the handler may load another text
	if f.OnExit == nil {
		f.OnCommit(f.Text)
		return true
	}
	outcome := f.OnExit(f.Text, by)
	if outcome != Taken {
		f.loaded = before
	}
	if outcome == HandedOn {
		f.Revert()
	}
	return outcome == Taken
}

// SelectAll selects the text, so that typing replaces it.
func (f *Field) SelectAll() { f.TypedShortcut(&fyne.ShortcutSelectAll{}) }

// HasFocus reports whether keys go to the field.
func (f *Field) HasFocus() bool { return f.hasFocus }

// FocusGained implements [fyne.Focusable].
func (f *Field) FocusGained() {
	f.hasFocus = true
	f.Entry.FocusGained()
}

// FocusLost implements [fyne.Focusable].
func (f *Field) FocusLost() {
	f.hasFocus = false
	f.Entry.FocusLost()
	f.isLeaving = true
	f.Commit(ByFocus)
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
	case confirms && f.commits():
		f.Commit(ByEnter)
	case event.Name == fyne.KeyEscape && f.IsChanged() && f.commits() && !f.MultiLine:
		f.Revert()
	case confirms || event.Name == fyne.KeyEscape:
		if f.Commit(ByEnter) {
			PassOn(f, event)
		}
	default:
		f.editByKey(event)
	}
}
