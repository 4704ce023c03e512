package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"espalier/analysis"
	"espalier/export"
	"espalier/format"
	"espalier/format/table"
	"espalier/internal/safefile"
	"espalier/internal/spelling"
	"espalier/tree"
	"espalier/workflow"
)

// invocation is one run of the program: the flags that commands share, and their common steps.
type invocation struct {
	encoding, model string
	suite, round    string
	branch          string
	formats         []export.Format // of the outputs
	outputs         []string
	testers         []string
	isDryRun        bool
	memory, seed    uint64
	terms           analysis.Terms
	tables          tableFlags
	options         export.Options
	renames         renameFlags

	// untilStop ends at the first Ctrl+C. untilAbort lasts longer, for work that can stop with a result.
	untilStop, untilAbort context.Context
	started               bool
	progress              progressBar
	originals             safefile.Originals
}

func (s *invocation) job() workflow.Job {
	return workflow.Job{Memory: s.memory, Progress: s.progress.show, Note: s.note, Originals: s.originals}
}

// say writes a message to standard error, which keeps it out of the results.
func (s *invocation) say(line string) {
	s.progress.clear()
	fmt.Fprintln(os.Stderr, line)
}

func (s *invocation) note(note tree.Problem) {
	note.Message = "note: " + note.Message
	s.say(withAdvice(note))
}

// open reads a file, and refuses it if a rule that is turned on has an error.
func (s *invocation) open(path string, model *tree.Document) (format.File, error) {
	return s.openAs(path, format.Options{Model: model, Table: s.tables.options})
}

// openModel opens a file that is wanted for its tree, and not for its tests.
func (s *invocation) openModel(path string) (format.File, error) {
	s.tables.options.Expected = table.Model
	return s.open(path, nil)
}

func (s *invocation) openAs(path string, options format.Options) (format.File, error) {
	s.originals.Remember(path)
	options.Encoding = s.encoding
	file, err := s.renames.open(s.untilStop, path, options)
	if err != nil {
		return format.File{}, err
	}
	if err := file.Kind.CheckOverwrite(path, s.outputs...); err != nil {
		return format.File{}, err
	}
	if _, err := file.Document.EnabledRules(); err != nil {
		return format.File{}, err
	}
	if options.Model == nil { // otherwise the warnings were shown with the model
		for _, warning := range file.Document.Warnings() {
			file.Notes = append(file.Notes, warning.Problem)
		}
	}
	for _, note := range file.Notes {
		s.note(note)
	}
	if file.Account != "" {
		s.say(file.Account)
	}
	return file, nil
}

// openWithModel reads a file, against the model if there is one.
func (s *invocation) openWithModel(path string) (*tree.Document, error) {
	var model format.File
	var err error
	if s.model != "" {
		model, err = s.openAs(s.model, format.Options{Table: s.tables.ofModel()})
		if err != nil {
			return nil, modelError{err}
		}
	}
	file, err := s.open(path, model.Document)
	if err == nil && s.model != "" && file.Kind != format.Table {
		err = tree.Position{File: path}.Problemf("this %s has its own tree; leave out --model", file.Kind)
	}
	s.options.IsPassedThrough = file.Kind == format.Table && !slices.Contains(s.formats, export.Document)
	return file.Document, err
}

// pickSuite returns the suite that the user means.
func (s *invocation) pickSuite(path string, doc *tree.Document) (tree.Fingerprint, error) {
	file := tree.Position{File: path}
	names := doc.SuiteNames()
	switch {
	case len(names) == 0:
		return "", file.Problemf("this is a model without tests; create tests with 'espalier-cli generate'")
	case s.suite != "":
		return findSuite(path, doc, s.suite)
	case len(names) > 1 && s.model == "":
		s.note(file.Problemf("using the last suite, %q; use --suite to choose another", names[len(names)-1]))
	}
	return doc.LastSuite().Fingerprint, nil
}

func findSuite(path string, doc *tree.Document, name string) (tree.Fingerprint, error) {
	names := doc.SuiteNames()
	if at := slices.Index(names, name); at >= 0 {
		return doc.Suites[at].Fingerprint, nil
	}
	name, err := spelling.Choose("suite", name, names)
	if err != nil {
		return "", tree.Position{File: path}.Problemf("%v", err)
	}
	return doc.Suites[slices.Index(names, name)].Fingerprint, nil
}

func (s *invocation) openSuite(path string) (*tree.Document, tree.Fingerprint, error) {
	doc, err := s.openWithModel(path)
	if err != nil {
		return nil, "", err
	}
	suite, err := s.pickSuite(path, doc)
	return doc, suite, err
}

// writeResult writes a suite to the output files, or else to standard output, and prints its summary.
func (s *invocation) writeResult(ctx context.Context, result workflow.Result) error {
	if len(s.outputs) > 0 {
		return s.export(ctx, result.Subject(), result.Summary())
	}
	s.progress.clear()
	if err := result.Subject().Write(ctx, os.Stdout, export.TSV); err != nil {
		return err
	}
	s.say(result.Summary())
	return nil
}

func (s *invocation) export(ctx context.Context, subject export.Subject, summary string) error {
	subject, err := s.withOptions(subject)
	if err != nil {
		return err
	}
	if err := s.job().Export(ctx, subject, s.outputs...); err != nil {
		return err
	}
	if summary != "" {
		s.say(summary)
	}
	s.say("Wrote " + strings.Join(s.outputs, ", "))
	return nil
}
