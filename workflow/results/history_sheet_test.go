package results_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"espalier/export"
	"espalier/format"
	"espalier/format/grid"
	"espalier/tree"
)

// paper is a sheet that is out with a tester.
type paper struct {
	path    string
	suite   tree.Fingerprint
	headers []string
	// classHeaders has the headers of the class columns, unless those were deleted.
	classHeaders []string
	lines        []line
}

// line is a row of a paper, with what the model saw when it was handed out.
type line struct {
	handout
	exported      cells
	hasClassCells bool
	texts         map[string]string
}

var resultHeaders = []string{"Status", "Tester", "Date", "Defect", "Comment", "Notes", "Actual result"}

func (l line) cells() cells {
	t := l.texts
	status := strings.TrimPrefix(t["Status"], "Not run")
	return cells{status, t["Tester"], t["Date"], t["Defect"], t["Comment"], t["Notes"], t["Actual result"]}
}

// rowsOf returns the header and the rows of an exported table.
func rowsOf(path string) [][]string {
	sheets := must(format.OpenGrid(path, format.Options{}))
	tests := sheets[slices.IndexFunc(sheets, func(s grid.Sheet) bool { return s.Name == "Tests" || s.Name == "" })]
	var rows [][]string
	for _, row := range tests.Rows {
		if len(rows) > 0 || slices.Contains(row.Cells, "Fingerprint") {
			rows = append(rows, row.Cells)
		}
	}
	return rows
}

// writeRows writes a CSV file or a workbook.
func writeRows(path string, rows [][]string) {
	var text bytes.Buffer
	if filepath.Ext(path) == ".csv" {
		check(csv.NewWriter(&text).WriteAll(rows))
	} else {
		book := excelize.NewFile()
		check(book.SetSheetName("Sheet1", "Tests"))
		for i, row := range rows {
			check(book.SetSheetRow("Tests", fmt.Sprint("A", i+1), &row))
		}
		check(book.Write(&text))
	}
	check(os.WriteFile(path, text.Bytes(), 0o600))
}

func (p *paper) save() {
	rows := [][]string{p.headers}
	for _, l := range p.lines {
		var row []string
		for _, header := range p.headers {
			row = append(row, l.texts[header])
		}
		rows = append(rows, row)
	}
	writeRows(p.path, rows)
}

// runsIn returns what a paper reports.
func (w *world) runsIn(p *paper) []*run {
	var found []*run
	for _, l := range p.lines {
		r := &run{
			handout:        l.handout,
			cells:          l.cells().typedOver(l.exported),
			hasFingerprint: slices.Contains(p.headers, "Fingerprint"),
			showsClasses:   l.hasClassCells && len(p.classHeaders) > 0,
			showsExpected:  slices.Contains(p.headers, "Expected result"),
			isLate:         l.edits != w.edits,
		}
		if !r.hasFingerprint {
			r.round, r.after, r.cells = w.currentRound(p.suite), nil, l.cells()
		}
		if r.cells != (cells{}) {
			found = append(found, r)
		}
	}
	return found
}

// handOut exports a suite, and notes what each row asks its tester to run.
func (w *world) handOut(suite tree.Fingerprint, path string) (*paper, error) {
	subject := export.Subject{Document: w.doc, Suite: suite}
	subject.Comparing = export.CompareNever
	if err := w.job.Export(w.ctx, subject, path); err != nil {
		return nil, err
	}
	rows := rowsOf(path)
	p := &paper{path: path, suite: suite, headers: rows[0]}
	for _, classification := range tree.NewIndex(w.doc.Root).Classifications() {
		p.classHeaders = append(p.classHeaders, classification.Name)
	}
	for _, row := range rows[1:] {
		l := line{texts: map[string]string{}}
		for i, text := range row {
			l.texts[p.headers[i]] = text
		}
		l.exported = l.cells()
		l.hasClassCells = slices.ContainsFunc(p.classHeaders, func(header string) bool { return l.texts[header] != "" })
		l.handout = w.handoutIn(p, l.texts)
		p.lines = append(p.lines, l)
	}
	return p, nil
}

func (w *world) handoutIn(p *paper, texts map[string]string) handout {
	test := must(tree.ParseTestID(texts["ID"]))
	h := handout{round: w.currentRound(p.suite), test: test, steps: w.steps, edits: w.edits}
	h.after = w.runsOf(h.round, h.test)
	for _, header := range p.classHeaders {
		if name := texts[header]; name != "" {
			h.classes = append(h.classes, w.classes[name])
		}
	}
	for removed := range strings.SplitSeq(texts["Removed classes"], ", ") {
		if _, name, found := strings.Cut(removed, " = "); found {
			h.classes = append(h.classes, w.everNamed[name])
			h.removed = append(h.removed, w.everNamed[name])
		}
	}
	slices.SortFunc(h.classes, func(a, b class) int { return strings.Compare(a.identity, b.identity) })
	return h
}

func (w *world) newPath(ending string) string {
	return filepath.Join(w.folder, w.fresh("sheet")+ending)
}

func (w *world) export(t *rapid.T) {
	ending := ".csv"
	if oneIn(t, 25, "workbook") {
		ending = ".xlsx"
	}
	p := must(w.handOut(w.anySuite(t), w.newPath(ending)))
	t.Logf("exported %s", filepath.Base(p.path))
	w.papers = append(w.papers, p)
	w.fillInPaper(t, p)
}

func (w *world) anyPaper(t *rapid.T) *paper { return w.papers[placeIn(t, w.papers, "sheet")] }

func (w *world) fillIn(t *rapid.T) { w.fillInPaper(t, w.anyPaper(t)) }

func (w *world) fillInPaper(t *rapid.T, p *paper) {
	for range rapid.IntRange(1, 4).Draw(t, "rows") {
		at := placeIn(t, p.lines, "row")
		l := p.lines[at]
		l.texts = maps.Clone(l.texts)
		way := rapid.SampledFrom([]string{"emptied", "typed over", "copied", "added"}).Draw(t, "way")
		if way != "typed over" {
			maps.DeleteFunc(l.texts, func(header, _ string) bool {
				return slices.Contains(resultHeaders, header) || way == "added" && header != "ID"
			})
		}
		w.typeResult(t, p, l)
		t.Logf("%s in %s, %s: %q", l.test, filepath.Base(p.path), way, l.cells())
		if way == "copied" || way == "added" {
			p.lines = append(p.lines, l)
		} else {
			p.lines[at] = l
		}
	}
	p.save()
}

func (w *world) typeResult(t *rapid.T, p *paper, l line) {
	statuses := []string{"Passed", "Failed", "Passed", "Failed", "Blocked", "Skipped", ""}
	l.texts["Status"] = rapid.SampledFrom(statuses).Draw(t, "status")
	for _, header := range resultHeaders[1:] {
		if !oneIn(t, map[bool]int{true: 2, false: 4}[header == "Date"], header) {
			continue
		}
		if !slices.Contains(p.headers, header) {
			p.headers = append(p.headers, header)
		}
		l.texts[header] = w.fresh(header)
		if header == "Date" {
			l.texts[header] = w.now(t)
		}
	}
}

// now lets some time pass, and returns the date with or without the time of day.
func (w *world) now(t *rapid.T) string {
	w.clock = w.clock.Add(rapid.SampledFrom(pauses).Draw(t, "pause"))
	return w.clock.Format(rapid.SampledFrom([]string{"2006-01-02", "2006-01-02 15:04"}).Draw(t, "layout"))
}

func (w *world) copyPaper(t *rapid.T) {
	p := *w.anyPaper(t)
	p.path = w.newPath(".csv")
	p.headers = slices.Clone(p.headers)
	p.lines = slices.Clone(p.lines)
	p.save()
	w.papers = append(w.papers, &p)
}

func (w *world) rearrange(t *rapid.T) {
	p := w.anyPaper(t)
	var deleted []string
	switch rapid.SampledFrom([]string{"sort", "delete classes", "delete fingerprints"}).Draw(t, "rearrangement") {
	case "sort":
		slices.Reverse(p.lines)
		slices.SortStableFunc(p.lines, func(a, b line) int {
			return strings.Compare(a.texts["Status"], b.texts["Status"])
		})
	case "delete classes":
		deleted, p.classHeaders = p.classHeaders, nil
	default:
		deleted = []string{"Fingerprint"}
	}
	t.Logf("rearranged %s, and deleted %q", filepath.Base(p.path), deleted)
	p.headers = slices.DeleteFunc(p.headers, func(header string) bool { return slices.Contains(deleted, header) })
	p.save()
}
