// Package filedialog shows the system's dialogs for choosing files: those of Windows and macOS,
// and on Linux that of the desktop portal. It only returns paths, and never touches a file.
package filedialog

import (
	"context"
	"errors"
)

// Request says what a dialog asks for.
type Request struct {
	// Title names the dialog, and Verb its button, where the system allows that.
	Title, Verb string
	// Parent is the system's handle of the window that waits for the dialog, or zero.
	Parent uintptr
	Folder string
	// SaveAs is the suggested name of a file to write. It is empty for choosing files to read.
	SaveAs  string
	Several bool
	// Types are offered as filters, the first one at the start.
	Types []Type
}

// Type is a kind of file.
type Type struct {
	Title string
	// Endings start with a dot. Without any, the type is all files.
	Endings []string
}

// Show shows a dialog and waits for it, so call it on a goroutine of its own. It returns no paths if the user
// cancels. Before it returns an existing file to write, the system has asked whether to replace it.
type Show func(ctx context.Context, request Request) (paths []string, err error)

// ErrUnsupported means that the system has no dialog for a request.
var ErrUnsupported = errors.New("the system has no such file dialog")

func (r Request) isSave() bool { return r.SaveAs != "" }

// patterns returns the names that a type matches, such as "*.csv".
func (t Type) patterns() []string {
	if len(t.Endings) == 0 {
		return []string{"*"}
	}
	var patterns []string
	for _, ending := range t.Endings {
		patterns = append(patterns, "*"+ending)
	}
	return patterns
}
