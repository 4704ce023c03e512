package main

import (
	"context"
	"slices"
	"strings"

	"espalier/export"
	"espalier/format"
	"espalier/internal/safefile"
	"espalier/tree"
)

// openInPlace reads a document that a command is to change in place.
func (s *invocation) openInPlace(path string) (*tree.Document, error) {
	file, err := s.open(path, nil)
	if err == nil && file.Kind != format.Document {
		err = tree.Position{File: path}.Problemf(
			"this is not an Espalier document; create one with 'espalier-cli convert %s -o NAME.espalier'", path)
	}
	return file.Document, err
}

// saveInPlace saves a document in place if it has changed, together with any other files that were asked for.
func (s *invocation) saveInPlace(ctx context.Context, path string, isChanged bool, subject export.Subject) error {
	s.outputs = slices.DeleteFunc(s.outputs, func(output string) bool { return safefile.SameFile(output, path) })
	switch {
	case s.isDryRun:
		s.say("This was a dry run; no file was changed")
		return nil
	case !isChanged && len(s.outputs) == 0:
		return nil
	case !isChanged:
		return s.export(ctx, subject, "")
	}
	subject, err := s.withOptions(subject)
	if err != nil {
		return err
	}
	if err := s.job().SaveAndExport(ctx, subject, path, s.outputs...); err != nil {
		return err
	}
	s.say("Saved " + path)
	if len(s.outputs) > 0 {
		s.say("Wrote " + strings.Join(s.outputs, ", "))
	}
	return nil
}
