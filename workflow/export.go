package workflow

import (
	"context"
	"slices"

	"espalier/analysis"
	"espalier/export"
	"espalier/internal/safefile"
	"espalier/tree"
)

// Save writes a document to a file, whatever its ending.
func (j Job) Save(ctx context.Context, doc *tree.Document, path string) error {
	return j.SaveAndExport(ctx, export.Subject{Document: doc}, path)
}

// SaveAndExport saves a subject's document to a file, and exports it to any others. If one fails, none is touched.
func (j Job) SaveAndExport(ctx context.Context, subject export.Subject, path string, others ...string) error {
	formats, err := formatsOf(others)
	if err != nil {
		return err
	}
	return j.export(ctx, subject, append([]string{path}, others...), slices.Insert(formats, 0, export.Document))
}

// Export writes a subject to files, each in the format of its ending. If one fails, none is touched.
// It refuses to replace a file that has results which the document lacks.
func (j Job) Export(ctx context.Context, subject export.Subject, paths ...string) error {
	formats, err := formatsOf(paths)
	if err != nil {
		return err
	}
	return j.export(ctx, subject, paths, formats)
}

func (j Job) export(ctx context.Context, subject export.Subject, paths []string, formats []export.Format) error {
	ctx, release := j.untilStopped(ctx)
	defer release()
	var all prepared
	if err := j.prepare(ctx, &subject, paths, formats, &all); err != nil {
		return err
	}
	return j.write(ctx, &all)
}

// prepared is files that are ready to be written, with the notes that are told once they are there.
type prepared struct {
	files []safefile.Output
	notes []tree.Problem
}

func (p *prepared) note(note tree.Problem) {
	if !slices.Contains(p.notes, note) { // several files or pages may have the same
		p.notes = append(p.notes, note)
	}
}

// prepare adds the files of a subject, and gives the subject its report if they need one.
func (j Job) prepare(
	ctx context.Context, subject *export.Subject, paths []string, formats []export.Format, into *prepared,
) (err error) {
	if len(paths) > 1 && slices.Contains(formats, export.Document) {
		subject.Document = subject.Document.AfterExport()
	}
	for i, path := range paths {
		if err := j.checkNoLoss(ctx, *subject, path, formats[i]); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(formats, subject.NeedsMeasuring) {
		subject.Report, err = j.Report(ctx, *subject, formats...)
		if err != nil {
			return err
		}
	}
	if subject.Report != nil {
		subject.Violations = subject.Report.Violations
	} else if subject.Violations == nil && export.AnyHas(formats, export.Runnable) {
		checked := analysis.CheckRules(subject.Record())
		subject.Violations = checked.Violations
		into.notes = append(into.notes, checked.Notes()...)
	}
	j.stage("Writing")
	subject.Note = into.note
	files, err := filesOf(ctx, *subject, paths, formats)
	into.files = append(into.files, files...)
	return err
}

func (j Job) write(ctx context.Context, p *prepared) error {
	if err := j.Originals.Write(ctx, p.files...); err != nil {
		return err
	}
	j.note(p.notes...)
	return nil
}

func filesOf(
	ctx context.Context, subject export.Subject, paths []string, formats []export.Format,
) (all []safefile.Output, err error) {
	for i, path := range paths {
		files, err := subject.Files(ctx, path, formats[i])
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	for _, file := range all {
		if safefile.HasOtherNames(file.Path) {
			const text = "this file had a hard link, which keeps the old content; use a symbolic link to share the file"
			subject.Note(tree.Position{File: file.Path}.Problemf(text))
		}
	}
	return all, nil
}

func formatsOf(paths []string) ([]export.Format, error) {
	var formats []export.Format
	for _, path := range paths {
		format, err := export.FormatOf(path)
		if err != nil {
			return nil, err
		}
		formats = append(formats, format)
	}
	return formats, nil
}
