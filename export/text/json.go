package text

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

type suiteJSON struct {
	Document        string           `json:"document"`
	Suite           string           `json:"suite"`
	Fingerprint     tree.Fingerprint `json:"fingerprint"`
	Round           string           `json:"round"`
	Build           string           `json:"build,omitempty"`
	Method          tree.Method      `json:"method,omitempty"`
	Strength        int              `json:"strength,omitempty"`
	Cover           string           `json:"cover,omitempty"`
	Where           string           `json:"where,omitempty"`
	Weights         tree.WeightModel `json:"weights,omitempty"`
	Classifications []string         `json:"classifications"`
	Outputs         []string         `json:"outputs,omitempty"`
	Tests           []testJSON       `json:"tests"`
}

type testJSON struct {
	ID           string            `json:"id"`
	Rank         int               `json:"rank"`
	Name         string            `json:"name,omitempty"`
	Description  string            `json:"description,omitempty"`
	Classes      map[string]string `json:"classes"`
	Outputs      map[string]string `json:"outputs,omitempty"`
	Values       map[string]string `json:"values,omitempty"`
	BadInput     map[string]string `json:"bad_input,omitempty"`
	Removed      map[string]string `json:"removed_classes,omitempty"`
	Steps        string            `json:"steps,omitempty"`
	Expected     string            `json:"expected,omitempty"`
	Requirements []string          `json:"requirements,omitempty"`
	Seconds      float64           `json:"duration_seconds,omitempty"`
	Invalid      string            `json:"invalid,omitempty"`
	Outdated     string            `json:"outdated,omitempty"`
	Conflict     bool              `json:"conflict,omitempty"`
	Status       string            `json:"status"`
	Tester       string            `json:"tester,omitempty"`
	Date         string            `json:"date,omitempty"`
	Defect       string            `json:"defect,omitempty"`
	Comment      string            `json:"comment,omitempty"`
	Extra        map[string]string `json:"extra,omitempty"`
	Title        string            `json:"title"`
	Code         string            `json:"code"`
}

// WriteJSON writes a suite for test management tools, with each test on a line of its own.
func WriteJSON(w io.Writer, record *runs.Record, violations map[tree.TestID]string) error {
	doc, index, suite := record.Document, record.Index, record.Suite
	table, err := sheet.NewTable(record, violations)
	if err != nil {
		return err
	}
	cases, err := newCaseWriter(record, violations)
	if err != nil {
		return err
	}
	head := suiteJSON{
		Document:        doc.Name(),
		Suite:           suite.Name,
		Fingerprint:     suite.Fingerprint,
		Round:           record.Round.Title(),
		Build:           record.Round.Build,
		Method:          suite.Settings.Method,
		Strength:        suite.Settings.Strength,
		Cover:           suite.Settings.Cover,
		Where:           suite.Settings.Where,
		Weights:         suite.Settings.Weights,
		Classifications: []string{},
		Tests:           []testJSON{},
	}
	paths := make([]string, index.IDs())
	for _, classification := range index.Classifications() {
		paths[classification.ID] = index.Path(classification.ID)
		head.Classifications = append(head.Classifications, paths[classification.ID])
	}
	for _, output := range index.Outputs() {
		paths[output.ID] = index.Path(output.ID)
		head.Outputs = append(head.Outputs, paths[output.ID])
	}
	data, err := json.MarshalIndent(head, "", "  ")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	separator := "\n    "
	_, _ = out.Write(bytes.TrimSuffix(data, []byte("]\n}"))) // Flush reports the first error
	for i := range record.Tests {
		test := &record.Tests[i]
		item := newTestJSON(table, test, paths)
		item.Rank = i + 1
		item.Title = cases.titles.Title(test.Test)
		item.Code = cases.codeOf(test.Test, test.Former).String()
		item.Invalid = violations[test.ID]
		item.Seconds = cmp.Or(test.Duration, doc.Duration).Seconds()
		for _, id := range test.Classes {
			class := index.Node(id)
			path := paths[index.Parent(id).ID]
			item.Classes[path] = index.NameIn(test.Test, class)
			if len(class.Values) > 0 {
				item.Values[path] = script.Value(class, test.Test)
			}
		}
		for _, class := range sheet.BadInputsOf(index, test.Test) {
			item.BadInput[paths[index.Parent(class.ID).ID]] = index.NameIn(test.Test, class)
		}
		data, err = json.Marshal(item)
		if err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		_, _ = out.Write(data)
		separator = ",\n    "
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

// newTestJSON gets the paths of the outputs by their IDs.
func newTestJSON(table *sheet.Table, test *runs.Test, paths []string) testJSON {
	result := test.Result
	item := testJSON{
		Name:         test.Name,
		Description:  test.Description,
		Requirements: table.Script.Requirements(test.Test),
		Classes:      make(map[string]string, len(test.Classes)),
		Outputs:      map[string]string{},
		Values:       map[string]string{},
		BadInput:     map[string]string{},
		Removed:      map[string]string{},
		Extra:        map[string]string{},
		Outdated:     string(test.Change),
		Conflict:     len(test.Conflict) > 0,
		Status:       result.Status.Title(),
		Tester:       result.Tester,
		Date:         result.Date,
		Defect:       result.Defect,
		Comment:      result.Comment,
	}
	for _, former := range test.Former {
		item.Removed[former.Classification] = former.Class
	}
	for i, cell := range table.Cells(test) {
		switch column := table.Columns[i]; {
		case column.Field == sheet.ID:
			item.ID = cell
		case column.Field == sheet.Steps:
			item.Steps = cell
		case column.Field == sheet.Expected:
			item.Expected = cell
		case cell == "" || column.Classification != 0:
		case column.Output != 0:
			item.Outputs[paths[column.Output]] = cell
		case column.IsTesters || column.IsOwn() && cell != column.Field.Text(test):
			item.Extra[column.Header] = cell
		}
	}
	return item
}
