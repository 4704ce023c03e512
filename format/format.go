// Package format opens any file that Espalier reads, telling the formats apart by content.
package format

import (
	"errors"
	"path/filepath"
	"strings"

	"espalier/format/acts"
	"espalier/format/cte"
	"espalier/format/draft"
	"espalier/format/grid"
	"espalier/format/native"
	"espalier/format/pict"
	"espalier/format/table"
	"espalier/internal/safefile"
	"espalier/tree"
)

// Kind is a file format.
type Kind string

// The formats that can be read.
const (
	Document       Kind = "Espalier document"
	PICT           Kind = "PICT model"
	ACTS           Kind = "ACTS model"
	ACTSXML        Kind = "ACTS XML model"
	CTE            Kind = "CTE XL tree"
	Testona        Kind = "TESTONA tree"
	MindMap        Kind = "mind map"
	Outline        Kind = "outline"
	Lists          Kind = "map of lists"
	Table          Kind = "table of tests"
	TableOfClasses Kind = "table of classes"
)

// Readable lists what can be read, for messages.
const Readable = "its own documents; tables; indented or Markdown outlines; " +
	"YAML or JSON that gives each name a list; and the files of FreeMind, Freeplane, CTE XL, TESTONA, ACTS and PICT"

// readModel reads the model of another tool, or a draft.
func readModel(kind Kind, root *tree.Node, text string, options Options) (*tree.Document, []tree.Problem, error) {
	switch kind {
	case PICT:
		return pict.Read(root, text, options.Solver)
	case ACTS:
		return acts.ReadText(root, text)
	case ACTSXML:
		return acts.ReadXML(root, text)
	case MindMap:
		return draft.ReadMindMap(root, text)
	case Outline:
		return draft.ReadOutline(root, text)
	case Lists:
		return draft.ReadLists(root, text)
	default:
		return cte.Read(root, text)
	}
}

// Options says how to read a file.
type Options struct {
	// Encoding is for a file that is neither UTF-8, nor UTF-16 with a byte order mark. It never applies to a document.
	Encoding string
	// Model, if set, is the tree that the columns of a table refer to.
	Model *tree.Document
	// Renames answers a [native.MissingError].
	Renames native.Renames
	Table   table.Options
	// Solver lets the PICT reader leave out rules and expected results that can never apply. It may be nil.
	Solver pict.Solver
}

// File is what a file held.
type File struct {
	Kind Kind
	// Document may have rules with errors, which the user can then fix.
	Document *tree.Document
	// Notes says what was left out or read in a way that the user may not expect.
	Notes []tree.Problem
	// Account sums up an import in one line. It is empty for a document.
	Account string
	// Table says how a table was read. It has the sheets even after an error, for [ReadTable] to try again.
	Table table.Reading
}

// Open reads the file at path.
func Open(path string, options Options) (File, error) {
	data, err := load(path)
	if err != nil {
		return File{}, err
	}
	return Read(path, data, options)
}

// Read reads the content of a file. Its path serves for messages, and as the title if it has none.
func Read(path string, data []byte, options Options) (File, error) {
	if grid.IsWorkbook(data) {
		return readWorkbook(path, data, options)
	}
	text, err := decode(path, data, options.Encoding)
	if err != nil {
		return File{}, err
	}
	root := rootOf(path)
	if err := checkMerged(path, text); err != nil {
		return File{}, err
	}
	kind, err := detect(path, text, options.Model == nil)
	if err != nil {
		return File{}, err
	}
	file := File{Kind: kind}
	switch file.Kind {
	case Document:
		file.Document, file.Notes, err = native.Read(root, text, options.Renames)
	case Table:
		file, err = readTextTable(path, text, options)
		if err == nil && options.Table.Shape == "" && isOnlyIndented(text, file.Table.Sheet) {
			file = File{Table: file.Table}
			err = root.Position.Problemf("these indented lines are not clearly an outline or a table").
				WithRemedy(tree.ConfirmTable)
		}
		return file, withReadable(err, options)
	default:
		file.Document, file.Notes, err = readModel(kind, root, text, options)
	}
	if err != nil {
		return File{}, err
	}
	file.Document.NumberRules()
	if file.Kind != Document {
		file.Account = account(path, file, nil)
	} else if len(options.Renames) == 0 {
		file.Document.Source = &tree.Source{Bytes: data, Document: *file.Document}
	}
	return file, nil
}

// withReadable adds what Espalier reads to the refusal of text that is not clearly a table.
func withReadable(err error, options Options) error {
	problem, _ := errors.AsType[tree.Problem](err)
	if problem.Remedy != tree.ConfirmTable || options.Model != nil {
		return err
	}
	problem.Message += " (Espalier reads " + Readable + ")"
	return problem
}

func rootOf(path string) *tree.Node {
	start := tree.Position{File: path, Line: 1, Column: 1}
	return &tree.Node{ID: 1, Kind: tree.Composition, Name: title(path), Position: start}
}

func title(path string) string {
	name := strings.ToValidUTF8(filepath.Base(path), "?")
	if bare := strings.TrimSuffix(name, filepath.Ext(name)); strings.TrimSpace(bare) != "" {
		return bare
	}
	return name
}

// CheckOverwrite fails if writing the outputs would destroy source, a file of this kind.
// Only a document may be replaced, and only by a document.
func (k Kind) CheckOverwrite(source string, outputs ...string) error {
	for _, output := range outputs {
		staysDocument := k == Document && strings.EqualFold(filepath.Ext(output), native.Extension)
		if safefile.SameFile(source, output) && !staysDocument {
			return tree.Position{File: output}.Problemf(
				"this is the %s that was read, and it is never overwritten; choose another name", k)
		}
	}
	return nil
}
