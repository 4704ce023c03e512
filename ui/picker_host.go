package ui

import (
	"fyne.io/fyne/v2/driver"

	"espalier/internal/filedialog"
)

// pickerHost implements [dialogs.PickerHost].
type pickerHost struct{ *Window }

func (h pickerHost) RecentFiles() []string { return h.prefs.RecentFiles() }

func (h pickerHost) SystemDialog() filedialog.Show { return h.platform.FileDialog }

func (h pickerHost) Post(run func()) { h.platform.Post(run) }

func (h pickerHost) IsOpenElsewhere(path string) bool {
	isOwner := func(w *Window) bool { return w != h.Window && w.editor.Path() != "" && w.editor.Shows(path) }
	return h.program.find(isOwner) != nil
}

func (h pickerHost) Handle() (handle uintptr) {
	if native, ok := h.window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch context := context.(type) {
			case driver.WindowsWindowContext:
				handle = context.HWND
			case driver.X11WindowContext:
				handle = context.WindowHandle
			}
		})
	}
	return handle
}
