package treetest

import (
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"

	"espalier/format"
	"espalier/format/native"
	"espalier/tree"
)

// Import reads a file that has this text, and checks that saving it loses nothing.
func Import(t Fataler, name, text string) format.File {
	t.Helper()
	file, err := format.Read(name, []byte(text), format.Options{})
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	CheckReopens(t, file.Document)
	return file
}

func encode(t Fataler, doc *tree.Document) string {
	t.Helper()
	saved, err := native.Encode(doc)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return saved
}

// Reopened returns a document as it is after it has been saved and opened again.
func Reopened(t Fataler, doc *tree.Document) *tree.Document {
	t.Helper()
	return Parse(t, encode(t, doc))
}

// CheckReopens fails unless a document is the same after it has been saved and opened again.
func CheckReopens(t Fataler, doc *tree.Document) {
	t.Helper()
	saved := encode(t, doc)
	if diff := cmp.Diff(Describe(doc), Describe(Parse(t, saved))); diff != "" {
		t.Fatalf("%s\nin:\n%s", diff, saved)
	}
}

// CheckNotes fails unless the notes of a file start as given, as in "3:1: the rule".
func CheckNotes(t Fataler, file format.File, starts ...string) {
	t.Helper()
	var notes []string
	for i, note := range file.Notes {
		text := fmt.Sprintf("%d:%d: %s", note.Position.Line, note.Position.Column, note.Message)
		if i < len(starts) && strings.HasPrefix(text, starts[i]) {
			text = starts[i]
		}
		notes = append(notes, text)
	}
	if diff := cmp.Diff(starts, notes); diff != "" {
		t.Fatalf("notes: %s", diff)
	}
}

// CheckRefusals fails unless each text is refused, or has a rule with an error, and the message starts as given.
func CheckRefusals(t Fataler, name string, starts map[string]string) {
	t.Helper()
	for text, want := range starts {
		file, err := format.Read(name, []byte(text), format.Options{})
		if err == nil {
			CheckReopens(t, file.Document)
			_, err = file.Document.EnabledRules()
		}
		if err == nil || !strings.HasPrefix(err.Error(), name+":"+want) {
			t.Fatalf("%.500s\ngot %v\nwant %s", text, err, want)
		}
	}
}

// AllTestsOf lists every way to choose classes in a document, valid or not.
func AllTestsOf(doc *tree.Document) []Choices { return (&Model{Doc: doc}).AllTests() }

// Names writes the classes of a test in the tree's order, with spaces between them.
func (c Choices) Names(doc *tree.Document) string {
	var names []string
	for node := range doc.Root.All() {
		if class := c[node]; class != nil {
			names = append(names, class.Name)
		}
	}
	return strings.Join(names, " ")
}
