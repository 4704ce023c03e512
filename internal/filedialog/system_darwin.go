//go:build cgo

package filedialog

import (
	"context"
	"errors"
	"strings"

	"github.com/sqweek/dialog"
)

// System returns the file dialog of macOS. It chooses only one file at a time.
func System() Show { return showPanel }

func showPanel(_ context.Context, request Request) ([]string, error) {
	if request.Several {
		return nil, ErrUnsupported
	}
	panel := dialog.File().Title(request.Title).SetStartDir(request.Folder)
	show := panel.Load
	if request.isSave() { // a panel for opening has no list of types, so it shows all files
		show = panel.SetStartFile(request.SaveAs).Save
		for _, t := range request.Types {
			for _, ending := range t.Endings {
				panel.Filter(t.Title, strings.TrimPrefix(ending, "."))
			}
		}
	}
	path, err := show()
	switch {
	case errors.Is(err, dialog.ErrCancelled):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return []string{path}, nil
	}
}
