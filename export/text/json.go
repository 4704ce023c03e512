package text

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
	"espalier/tree/script"
)

type suiteJSON struct {
	Document        string               `json:"document"`
	Suite           string               `json:"suite"`
	Fingerprint     tree.Fingerprint     `json:"fingerprint"`
	Round           string               `json:"round"`
	Build           string               `json:"build,omitempty"`
	Method          tree.Method          `json:"method,omitempty"`
	Strength        int                  `json:"strength,omitempty"`
	Cover           string               `json:"cover,omitempty"`
	Where           string               `json:"where,omitempty"`
	Sequences       tree.SequenceTargets `json:"sequences,omitempty"`
	Weights         tree.WeightModel     `json:"weights,omitempty"`
	Classifications []string             `json:"classifications"`
	Outputs         []string             `json:"outputs,omitempty"`
	Tests           []testJSON           `json:"tests"`
}

type testJSON struct {
	ID          string `json:"id"`
	Rank        int    `json:"rank"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	marksJSON
	States       []stateJSON       `json:"states,omitempty"`
	Removed      map[string]string `json:"removed_classes,omitempty"`
	Steps        string            `json:"steps,omitempty"`
	Expected     string            `json:"expected,omitempty"`
	Requirements []string          `json:"requirements,omitempty"`
	Seconds      float64           `json:"duration_seconds,omitempty"`
	Invalid      string            `json:"invalid,omitempty"`
	Outdated     string            `json:"outdated,omitempty"`
	Conflict     bool              `json:"conflict,omitempty"`
	Status       string            `json:"status"`
	FailedState  int               `json:"failed_state,omitempty"`
	Tester       string            `json:"tester,omitempty"`
	Date         string            `json:"date,omitempty"`
	Defect       string            `json:"defect,omitempty"`
	Comment      string            `json:"comment,omitempty"`
	Extra        map[string]string `json:"extra,omitempty"`
	Title        string            `json:"title"`
	Code         string            `json:"code"`
}

// marksJSON is a line of marks, by the paths of the classifications.
type marksJSON struct {
	Classes  map[string]string `json:"classes"`
	Outputs  map[string]string `json:"outputs,omitempty"`
	Values   map[string]string `json:"values,omitempty"`
	BadInput map[string]string `json:"bad_input,omitempty"`
}

type stateJSON struct {
	marksJSON
	Steps    []string `json:"steps"`
	Expected string   `json:"expected,omitempty"`
	Seconds  float64  `json:"time_seconds,omitempty"`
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
		Sequences:       suite.Settings.Sequences,
		Weights:         suite.Settings.Weights,
		Classifications: []string{},
		Tests:           []testJSON{},
	}
	paths := make([]string, index.IDs())
	marks := marksWriter{index, tree.NewChoices(index), paths}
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
		item := newTestJSON(table, test)
		item.Rank = i + 1
		item.Title = cases.titles.Title(test.Test)
		item.Code = cases.codeOf(test.Test, test.Former).String()
		item.Invalid = violations[test.ID]
		item.Seconds = test.DurationOr(doc.Duration).Seconds()
		item.marksJSON = marks.of(test.Test)
		for at, state := range cases.script.States(test.Test) {
			item.States = append(item.States,
				stateJSON{marks.of(test.Line(at)), state.Steps, state.Expected, state.Time.Seconds()})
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

type marksWriter struct {
	index   *tree.Index
	choices *tree.Choices
	// paths has those of the classifications, by their IDs.
	paths []string
}

// of is empty for a sequence, whose states have the marks.
func (w marksWriter) of(test tree.Test) marksJSON {
	marks := marksJSON{map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}}
	if test.IsSequence() {
		return marks
	}
	pathOf := func(class tree.NodeID) string { return w.paths[w.index.Parent(class).ID] }
	for _, id := range test.Classes {
		class := w.index.Node(id)
		marks.Classes[pathOf(id)] = w.index.NameIn(test, class)
		if len(class.Values) > 0 {
			marks.Values[pathOf(id)] = script.Value(class, test)
		}
	}
	for _, class := range sheet.BadInputsOf(w.index, test) {
		marks.BadInput[pathOf(class.ID)] = w.index.NameIn(test, class)
	}
	for _, id := range w.choices.Outputs(test) {
		marks.Outputs[pathOf(id)] = w.index.Node(id).Name
	}
	return marks
}

func newTestJSON(table *sheet.Table, test *runs.Test) testJSON {
	result := test.Result
	item := testJSON{
		Name:         test.Name,
		Description:  test.Description,
		Requirements: table.Script.Requirements(test.Test),
		Removed:      map[string]string{},
		Extra:        map[string]string{},
		Outdated:     string(test.Change),
		Conflict:     len(test.Conflict) > 0,
		Status:       result.Status.Title(),
		FailedState:  result.FailedState,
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
		case cell == "" || column.Classification != 0 || column.Output != 0:
		case column.IsTesters || column.IsOwn() && cell != column.Field.Text(test):
			item.Extra[column.Header] = cell
		}
	}
	return item
}
