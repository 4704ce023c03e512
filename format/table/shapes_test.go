package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"espalier/format"
	"espalier/format/table"
	"espalier/testkit/treetest"
)

// readAsText describes a reading as its tree and tests, or its error.
func readAsText(data []byte, options format.Options) string {
	file, err := format.Read("t", data, options)
	switch {
	case err != nil:
		return err.Error()
	case file.Kind == format.TableOfClasses:
		return treetest.Shape(file.Document.Root.Children)
	}
	var rows []string
	for _, row := range grid(file.Document) {
		rows = append(rows, strings.Join(row, ","))
	}
	return strings.Join(rows, " ")
}

const sizes = "OS,Size,Mode\nwin,10,a\nmac,20,a\nwin,20,b\nmac,10,b\n"

func TestRowsThatAreNotTestsAreLeftOutWithANote(t *testing.T) {
	header, body, _ := strings.Cut(sizes, "\n")
	want := strings.Join(strings.Fields(sizes), " ")
	for _, data := range []string{
		header + "\n,[kg],\n" + body,
		header + "\n,kg,\n" + body,
		header + "\nUnit,kg,-\n" + body,
		header + "\n---,---,---\n" + body,
		sizes + "Total,60,4\n",
		sizes + "Sum,60,\n\nPrinted by the test office\n",
		sizes + "Page 1 of 1\n",
		strings.Replace(sizes, "win,20", header+"\nThe harder half,,\nwin,20", 1),
		"Project:,Shop\nDate:,Monday\n" + sizes,
		"Plan,release 4,final\n\n" + sizes,
		"System,,Use\n" + sizes,
	} {
		model := treetest.Parse(t, "OS: win, mac\nSize: 10, 20, 60\nMode: a, b")
		for _, options := range []format.Options{{}, {Model: model}} {
			if got := readAsText([]byte(data), options); got != want {
				t.Errorf("%q\ngot %s", data, got)
			} else if file, _ := format.Read("t", []byte(data), options); len(file.Notes) == 0 {
				t.Errorf("%q has no note", data)
			}
		}
	}
}

func TestTestsThatLookLikeOtherRowsStay(t *testing.T) {
	for _, data := range []string{
		"Op,A,B\nAdd,1,2\nSum,2,1\nAdd,1,1\nSum,2,2\n",
		"Unit,System\nkg,metric\nlb,imperial\nkg,imperial\n",
		"Payment,Brand,Type\nCard,Visa,debit\nCard,Amex,credit\nCash,,\nCard,Visa,credit\n",
		"Limit,Mode\n(none),a\n5,a\n10,b\n",
	} {
		if got := readAsText([]byte(data), format.Options{}); got != strings.Join(strings.Fields(data), " ") {
			t.Errorf("%q\ngot %s", data, got)
		}
	}
}

func TestTheUserOverrulesEachGuess(t *testing.T) {
	const classes, spellings = "OS,Size,Comment\nwin,10,x\nmac,20,\nlinux,,\n", "Card,N\nVISA ,1\nVisa,2\nVisa,1\n"
	for _, c := range []struct {
		data    string
		options table.Options
		want    string
	}{
		{classes, table.Options{}, "[OS: win mac linux] [Size: 10 20]"},
		{classes, table.Options{Shape: table.Tests}, "OS,Size,+Comment win,10,x mac,20, linux,,"},
		{"A,B\n1,x\n2,y\n", table.Options{}, "A,B 1,x 2,y"},
		{"A,B\n1,x\n2,y\n", table.Options{Expected: table.Model}, "[A: 1 2] [B: x y]"},
		{sizes, table.Options{Shape: table.Model, Extra: []string{"size"}}, "[OS: win mac] [Mode: a b]"},
		{
			sizes,
			table.Options{Columns: []string{"Mode"}, Rows: map[int]bool{2: false, 3: false, 4: false}},
			"+OS,+Size,Mode mac,10,b",
		},
		{sizes, table.Options{HeaderRow: 4, Roles: map[int]table.Role{1: {Use: table.LeftOut}}}, "win,b mac,b"},
		{"A,B,C\nx,1,y\nTotal,1,\n", table.Options{Rows: map[int]bool{3: true}}, "A,B,C x,1,y Total,1,"},
		{spellings, table.Options{}, "Card,N VISA,1 Visa,2 Visa,1"},
		{spellings, table.Options{MergeSpellings: true}, "Card,N Visa,1 Visa,2 Visa,1"},
		{sizes, table.Options{Extra: []string{"Sise"}}, `t:1:1: unknown column "Sise"; did you mean "Size"?`},
		{sizes, table.Options{HeaderRow: 9}, "t:9:1: this row is empty"},
		{sizes, table.Options{Sheet: "x"}, "t: this is a text file"},
		{"win,10\nmac,20\nwin,20\nmac,10\n", table.Options{}, "t:1:1: this table seems to have no header"},
		{
			"ID,win,mac,big,small\n1,x,,x,\n2,,x,,x\n3,x,,,x\n",
			table.Options{},
			"t:1:4: this table seems to have a column for each class",
		},
		{"A,B\n1,x\n#REF!,x\n", table.Options{}, "t:3:1: #REF! is the error of a formula"},
		{
			"Degree: 2\n\nConfiguration #1:\n\n1 = OS=win\n2 = N=a=b\n\n-----\n\n" +
				"Configuration #2:\n\n1 = OS=win\n2 = N=(don't care)\n",
			table.Options{},
			"OS,N win,a=b win,",
		},
	} {
		got := readAsText([]byte(c.data), format.Options{Table: c.options})
		if got != c.want && (!strings.HasPrefix(c.want, "t:") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%q with %+v\ngot  %s\nwant %s", c.data, c.options, got, c.want)
		}
	}
}

func TestWhatASpreadsheetMadeOfANameFindsItsClass(t *testing.T) {
	for _, c := range []struct{ classes, cell, want string }{
		{"1-2|3-5", "2027-01-02", "1-2"},
		{"1-2|3-5", "02-Jan", "1-2"},
		{"1.5|2.5", "01. Mai", "1.5"},
		{"1.3|1.5", "01. Mrz", "1.3"},
		{"1.10|1.12", "01. Dez", "1.12"},
		{"1-2|3-5", "01-févr.", "1-2"},
		{"1-6|1-7", "01-juil", "1-7"},
		{"1-6|1-7", "01-jui", "has no class"},
		{"3-8|3-9", "03-ago", "3-8"},
		{"1.11|1.3", "1.marras", "1.11"},
		{"2.10|2.11", "02.paź", "2.10"},
		{"1.5|2.5", "01.май", "1.5"},
		{"1-2|2-1", "2027-01-02", `may be the class`},
		{"1-2|3-5", "2-1", "has no class"},
		{"1/50|x", "1950-01-01", "1/50"},
		{"31.12.2027|x", "2027-12-31", "31.12.2027"},
		{"2027-01-02|x", "46389", "2027-01-02"},
		{"2027-01-02|2027-02-01", "01/02/2027", "may be the class"},
		{"02/01/2027|x", "01/02/2027", "has no class"},
		{"1.2|x", "1.2.10", "has no class"},
		{"007|x", "7", "007"},
		{"007|07", "7", "ambiguous"},
		{"50%|x", "0,5", "50%"},
		{"$5|x", "5", "$5"},
		{"1000|x", "1.000", "1000"},
		{"1|1000", "1.000", "may be the class"},
		{"9:00 pm|9:00 am", "21:00", "9:00 pm"},
		{"true|false", "FALSCH", "false"},
		{"Mac OS|x", "ＭacOS.", "Mac OS"},
	} {
		classes := strings.ReplaceAll(c.classes, "|", "', '")
		model := treetest.Parse(t, "espalier: 1\ntree:\n  - {classification: A, classes: ['"+classes+"']}")
		got := readAsText([]byte("ID\tA\n1\t"+c.cell), format.Options{Model: model})
		if got != "+ID,A 1,"+c.want && (strings.Contains(c.classes, c.want) || !strings.Contains(got, c.want)) {
			t.Errorf("%q among %s: got %s, want %s", c.cell, c.classes, got, c.want)
		}
	}
}

type workbook struct {
	*excelize.File
	t *testing.T
}

func (w workbook) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w workbook) add(sheet string, rows ...[]any) {
	_, err := w.NewSheet(sheet)
	w.check(err)
	for i, row := range rows {
		w.check(w.SetSheetRow(sheet, fmt.Sprint("B", i+1), &row))
	}
}

func (w workbook) bytes() []byte {
	buffer, err := w.WriteToBuffer()
	w.check(err)
	return buffer.Bytes()
}

func TestAWorkbookAsPeopleLayItOut(t *testing.T) {
	w := workbook{excelize.NewFile(), t}
	w.add("Cover", []any{"Test plan"}, []any{"Author:", "Ann"}, []any{"Release:", 4})
	w.add("Inputs", []any{"OS", "Size"}, []any{"win", 0.1}, []any{"mac", 2}, []any{"linux"})
	w.add("Round 1", []any{"Tests of the shop"}, []any{"No.", "System", nil, "Notes"}, []any{nil, "OS", "Size"},
		[]any{1, "win", 0.1, "ok"}, []any{2, nil, 2}, []any{3, "mac", 0.1}, []any{4, nil, 2}, []any{5})
	for _, cells := range []string{"B1:F1", "B2:B3", "C2:D2", "E2:F3", "C4:C5", "C6:C7", "E4:F4"} {
		first, last, _ := strings.Cut(cells, ":")
		w.check(w.MergeCell("Round 1", first, last))
	}
	w.check(w.SetCellStr("Round 1", "XFD900000", "far away"))
	const tests = "+No.,OS,Size,+Notes 1,win,0.1,ok 2,win,2, 3,mac,0.1, 4,mac,2,"
	model := treetest.Parse(t, "OS: win, mac\nSize: 0.1, 2")
	round := format.Options{Table: table.Options{Sheet: "round 1"}}
	got := []string{
		readAsText(w.bytes(), round),
		readAsText(w.bytes(), format.Options{Model: model, Table: round.Table}),
		readAsText(w.bytes(), format.Options{}),
	}
	w.check(w.SetSheetVisible("Round 1", false))
	got = append(got, readAsText(w.bytes(), format.Options{}))
	got = append(got, readAsText(w.bytes(), format.Options{Table: table.Options{Sheet: "Input"}}))
	w.check(w.SetCellFormula("Round 1", "D7", "D5"))
	w.check(w.UpdateLinkedValue())
	got = append(got, readAsText(w.bytes(), round))
	want := []string{
		tests,
		tests,
		`t: this workbook has several tables, in the sheets "Inputs", "Round 1"`,
		"[OS: win mac linux] [Size: 0.1 2]",
		`t: unknown sheet "Input"; did you mean "Inputs"?`,
		"t:Round 1!D7: this formula was saved without its value; " +
			"open the workbook in a spreadsheet program and save it again",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestARefinementIsPointedOut(t *testing.T) {
	file, err := format.Read("t", []byte("Payment,Brand\nCard,Visa\nCash,\nCard,Amex\n"), format.Options{})
	const want = `"Brand" is filled only where "Payment" is "Card"`
	if err != nil || len(file.Notes) != 1 || !strings.Contains(file.Notes[0].Message, want) {
		t.Errorf("got %v, %v", file.Notes, err)
	}
}
