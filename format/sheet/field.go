package sheet

import (
	"regexp"
	"strings"
	"time"

	"espalier/tree"
	"espalier/tree/runs"
)

// Field is something about a test besides its classes, as the header that exports give it.
type Field string

// The fields.
const (
	ID           Field = "ID"
	Name         Field = "Name"
	Description  Field = "Description"
	Steps        Field = "Steps"
	Expected     Field = "Expected result"
	Requirements Field = "Requirements"
	Duration     Field = "Duration"
	Former       Field = "Removed classes"
	Status       Field = "Status"
	Tester       Field = "Tester"
	Date         Field = "Date"
	Defect       Field = "Defect"
	Comment      Field = "Comment"
	History      Field = "Earlier runs"
	Invalid      Field = "Invalid, because"
	BadInput     Field = "Bad input"
	Fingerprint  Field = "Fingerprint"
)

func (f Field) String() string { return string(f) }

// ResultFields are the fields that testers fill in.
var ResultFields = []Field{Status, Tester, Date, Defect, Comment}

// fieldHeaders has the headers that people and tools give to each field. Exports put "Test "
// before one that is taken.
var fieldHeaders = map[Field]*regexp.Regexp{
	Name:         headerOf(`name|title|case[ _]name`),
	Description:  headerOf(`description`),
	Steps:        headerOf(`steps`),
	Expected:     headerOf(`expected(?:[ _]?results?)?`),
	Requirements: headerOf(`requirements?`),
	Duration:     headerOf(`duration`),
	Former:       headerOf(`removed classes`),
	Status:       headerOf(`status|result|verdict|outcome`),
	Tester:       headerOf(`tester|(?:tested|executed|run)[ _]by`),
	Date:         headerOf(`(?:execution[ _]|run[ _])?date|(?:tested|executed|run)[ _]on`),
	Defect:       headerOf(`(?:defect|bug)(?:s|[ _]id)?`),
	Comment:      headerOf(`comments?|notes?|remarks?`),
	History:      headerOf(`earlier runs`),
	Invalid:      headerOf(`invalid, because`),
	Fingerprint:  headerOf(`fingerprint`),
}

func headerOf(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:test[ _]?)*(?:` + words + `):?$`)
}

// FieldOf returns the field that a header names, or nothing.
func FieldOf(header string) Field {
	header = strings.Join(strings.Fields(header), " ")
	if tree.IsIDHeader(header) {
		return ID
	}
	for field, pattern := range fieldHeaders {
		if pattern.MatchString(header) {
			return field
		}
	}
	return ""
}

// slot returns where a test keeps a field that is free text, or nil.
func (f Field) slot(test *runs.Test) *string {
	switch f {
	case Name:
		return &test.Name
	case Description:
		return &test.Description
	case Expected:
		return &test.Expected
	case Tester:
		return &test.Result.Tester
	case Date:
		return &test.Result.Date
	case Defect:
		return &test.Result.Defect
	case Comment:
		return &test.Result.Comment
	}
	return nil
}

// Text returns what a test itself holds of the field. It is empty for a test that has not been run.
func (f Field) Text(test *runs.Test) string {
	switch slot := f.slot(test); {
	case slot != nil:
		return *slot
	case f == Status && test.Result.Status != tree.NotRun:
		return test.Result.Status.Title()
	case f == Duration:
		return tree.FormatDuration(test.Duration)
	case f == Former:
		var names []string
		for _, class := range test.Former {
			names = append(names, class.String())
		}
		return strings.Join(names, ", ")
	}
	return ""
}

// Read sets the field of a test from a cell. It ignores fields that are derived.
func (f Field) Read(cell string, test *runs.Test) (err error) {
	text := strings.TrimSpace(cell)
	switch slot := f.slot(test); {
	case slot != nil:
		*slot = text
	case f == Status:
		test.Result.Status, err = tree.ParseStatus(text)
	case f == Duration && text == "":
		test.Duration = 0
	case f == Duration:
		test.Duration, err = tree.ParseDuration(text, time.Minute)
	}
	return err
}
