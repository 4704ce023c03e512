package main

import (
	"bytes"
	"encoding/csv"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/xuri/excelize/v2"
)

// These script commands do what a tester does with a CSV file or a workbook. They share no code with the product.

const testsSheet = "Tests"

// testersTable is the rows of a file. The first is the header, and all have its length.
type testersTable struct {
	script *testscript.TestScript
	path   string
	rows   [][]string
	book   *excelize.File // nil for a CSV file
}

func openTable(script *testscript.TestScript, name string) *testersTable {
	t := &testersTable{script: script, path: script.MkAbs(name)}
	text := strings.NewReader(strings.TrimPrefix(script.ReadFile(name), "\uFEFF"))
	var err error
	if strings.HasSuffix(name, ".xlsx") {
		t.book, err = excelize.OpenReader(text)
		script.Check(err)
		t.rows, err = t.book.GetRows(testsSheet)
	} else {
		t.rows, err = csv.NewReader(text).ReadAll()
	}
	script.Check(err)
	t.pad()
	return t
}

func (t *testersTable) pad() {
	for i, row := range t.rows {
		t.rows[i] = append(row, make([]string, len(t.rows[0])-len(row))...)
	}
}

func (t *testersTable) column(header string) int {
	at := slices.Index(t.rows[0], header)
	if at < 0 {
		t.script.Fatalf("there is no column %q in %q", header, t.rows[0])
	}
	return at
}

func (t *testersTable) row(id string) int {
	ids := t.column("ID")
	at := slices.IndexFunc(t.rows, func(row []string) bool { return row[ids] == id })
	if at < 0 {
		t.script.Fatalf("there is no row %s in %q", id, t.rows)
	}
	return at
}

func (t *testersTable) set(row, column int, text string) {
	t.rows[row][column] = text
	if t.book != nil {
		name, err := excelize.CoordinatesToCellName(column+1, row+1)
		t.script.Check(err)
		t.script.Check(t.book.SetCellStr(testsSheet, name, text))
	}
}

func (t *testersTable) fill(row int, cells []string) {
	for _, cell := range cells {
		header, text, _ := strings.Cut(cell, "=")
		t.set(row, t.column(header), text)
	}
}

func (t *testersTable) save() {
	var data bytes.Buffer
	if t.book != nil {
		t.script.Check(t.book.Write(&data))
	} else {
		t.script.Check(csv.NewWriter(&data).WriteAll(t.rows))
	}
	t.script.Check(os.WriteFile(t.path, data.Bytes(), 0o600))
}

// fill is the script command "fill FILE ID HEADER=TEXT...", which types into the first row with that ID.
func fill(script *testscript.TestScript, _ bool, args []string) {
	t := openTable(script, args[0])
	t.fill(t.row(args[1]), args[2:])
	t.save()
}

// addRow is the script command "addrow FILE HEADER=TEXT...".
func addRow(script *testscript.TestScript, _ bool, args []string) {
	t := openTable(script, args[0])
	t.rows = append(t.rows, nil)
	t.pad()
	t.fill(len(t.rows)-1, args[1:])
	t.save()
}

// addColumn is the script command "addcolumn FILE HEADER".
func addColumn(script *testscript.TestScript, _ bool, args []string) {
	t := openTable(script, args[0])
	t.rows[0] = append(t.rows[0], "")
	t.pad()
	t.set(0, len(t.rows[0])-1, args[1])
	t.save()
}

// dropColumn is the script command "dropcolumn FILE HEADER", for a CSV file.
func dropColumn(script *testscript.TestScript, _ bool, args []string) {
	t := openTable(script, args[0])
	at := t.column(args[1])
	for i, row := range t.rows {
		t.rows[i] = slices.Delete(row, at, at+1)
	}
	t.save()
}

// cell is the script command "cell FILE ID HEADER=TEXT...", which checks cells.
func cell(script *testscript.TestScript, _ bool, args []string) {
	t := openTable(script, args[0])
	row := t.rows[t.row(args[1])]
	for _, wanted := range args[2:] {
		header, want, _ := strings.Cut(wanted, "=")
		if got := row[t.column(header)]; got != want {
			script.Fatalf("%s has %q under %s, not %q", args[1], got, header, want)
		}
	}
}
