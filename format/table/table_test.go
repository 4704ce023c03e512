package table_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"espalier/export/text"
	"espalier/format"
	"espalier/format/sheet"
	"espalier/format/table"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/runs"
)

func recordOf(doc *tree.Document) *runs.Record {
	return runs.NewRecord(doc, tree.NewIndex(doc.Root), doc.LastSuite())
}

// grid returns the header and cells of a document's last suite. Extra columns are marked with +.
func grid(doc *tree.Document) [][]string {
	record := recordOf(doc)
	layout := sheet.OwnColumns(record, nil)
	rows := [][]string{layout.Headers()}
	for i, column := range layout.Columns {
		if column.Classification == 0 {
			rows[0][i] = "+" + rows[0][i]
		}
	}
	for i := range record.Tests {
		rows = append(rows, layout.Cells(&record.Tests[i]))
	}
	return rows
}

func document(t *testing.T, data string, model *tree.Document) *tree.Document {
	t.Helper()
	file, err := format.Read("t", []byte(data), format.Options{Model: model})
	if err != nil {
		t.Fatalf("%v\nin %q", err, data)
	}
	return file.Document
}

func read(t *testing.T, data string, model *tree.Document) [][]string {
	t.Helper()
	return grid(document(t, data, model))
}

func TestATableAsPeopleSaveIt(t *testing.T) {
	want := [][]string{{"Time", "Size", "OS"}, {"10:30", "1,5", "Mac OS"}, {"11:00", "2", ""}}
	for _, data := range []string{
		"Time\tSize\tOS\n10:30\t1,5\tMac OS\n11:00\t2\t\n",
		"Time\tSize\tOS\n10:30\t1,5\tMac OS\n11:00\t2",
		"\"Time\"\t\"Size\"\t\"OS\"\n\"10:30\"\t\"1,5\"\t\"Mac OS\"\n\"11:00\"\t\"2\"\t\"\"\n",
		"\uFEFFTime,Size,OS\r\n10:30,\"1,5\",Mac OS\r\n11:00,2,\r\n",
		"Time;Size;OS\n10:30;1,5;Mac OS\n;;\n\n11:00;2;\n",
		"sep=;\nTime;Size;OS;;\n10:30;1,5;Mac OS;;\n11:00;2;;;\n",
		"Report: release 4;;\n\nTime ; Size ; OS\n10:30 ; 1,5 ; Mac OS \n11:00;2;\n",
		"# '*' represents don't care value,,\n# Degree: 2,,\nTime,Size,OS\n10:30,\"1,5\",Mac OS\n11:00,2,*\n",
		"|Time|Size|OS\n|10:30|1,5|Mac OS\n|11:00|2|\n",
	} {
		if diff := cmp.Diff(want, read(t, data, nil)); diff != "" {
			t.Errorf("%q: %s", data, diff)
		}
	}
}

func TestMetadataColumnsAreNotClassifications(t *testing.T) {
	got := read(t, "ID,Status,Result,No,Comment\nA-1,Ok,Passed,1,x\nA-2,Error,,1,x\n", nil)[0]
	if diff := cmp.Diff([]string{"+ID", "Status", "+Result", "No", "+Comment"}, got); diff != "" {
		t.Error(diff)
	}
}

const payments = `espalier: 1
tree:
  - classification: Payment
    classes:
      - {class: Cash, aliases: [Coins]}
      - {class: Bad, invalid: true}
      - {class: Card, tree: [{classification: Brand, classes: [Visa, '"Amex"']}]}
  - {classification: Items, classes: [1, 2]}`

func TestATableAgainstAModel(t *testing.T) {
	const data = "items\tOwner\tBRAND\tPayment\n1.0\tann\tvisa\t\n2\t\t\tCoins\n*\t\t\t~Bad\n1\t\t\"Amex\"\tCard\n"
	got := read(t, data, treetest.Parse(t, payments))
	want := [][]string{
		{"Items", "+Owner", "Brand", "Payment"},
		{"1", "ann", "Visa", "Card"},
		{"2", "", "", "Cash"},
		{"", "", "", "Bad"},
		{"1", "", `"Amex"`, "Card"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestADashSaysThatARefinementDoesNotApply(t *testing.T) {
	got := read(t, "Payment,Brand\nCash,-\nCash,N/A\nCard,Visa\n", treetest.Parse(t, payments))
	want := [][]string{{"Cash", ""}, {"Cash", ""}, {"Card", "Visa"}}
	if diff := cmp.Diff(want, [][]string{got[1][:2], got[2][:2], got[3][:2]}); diff != "" {
		t.Error(diff)
	}
}

func TestSpellingsOfOtherSystemsFindTheirClass(t *testing.T) {
	got := read(t, "Gro\u0308ße;Rate\nGru\u0308n;2,5\n", treetest.Parse(t, "Größe: Grün, Rot\nRate: 1, 2.5"))
	if diff := cmp.Diff([][]string{{"Größe", "Rate"}, {"Grün", "2.5"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatMayBeAMistakeIsNoted(t *testing.T) {
	for data, want := range map[string]string{
		"A,B,C\nVisa,1,x\nVISA.,1,y\n":   `t:3:1: "Visa" and "VISA." are nearly the same`,
		"A,B,C\nVisa,1,x\nTotal,1,\n":    "t:3:1: this row is left out, as it holds totals",
		"A,B,C\nVisa,1,x\nPage 1 of 1\n": "t:3:1: this row is left out, as it holds a comment",
	} {
		file, err := format.Read("t", []byte(data), format.Options{})
		if err != nil || len(file.Notes) != 1 || !strings.HasPrefix(file.Notes[0].Error(), want) {
			t.Errorf("%q: got %v, %v", data, file.Notes, err)
		}
	}
}

func TestErrorsHavePlaceAndCause(t *testing.T) {
	for data, want := range map[string]string{
		"Payment,Items\nCash,1\nCsh,2":           `t:3:1: "Payment" has no class "Csh"; did you mean "Cash"?`,
		"Payment,Itms\nCash,1":                   `t:1:9: unknown classification "Itms"; did you mean "Items"?`,
		"Payment,Items\nCash,1\nCash,1,5\n":      "t:3:8: this cell has no header",
		"Payment,Items\n\"Cash,1\nCash,2\n":      "t:2:1: a quoted cell",
		"Payment,payment\nCash,Cash":             `t:1:9: the column "payment" occurs twice`,
		"Payment;Duration (s)\nCash;1,200":       "t:2:6: the duration 1,200 is ambiguous; write 1200 or 1.200",
		"Payment;Duration\nCash;2,5\nCash;1.200": "t:3:6: the duration 1.200 is ambiguous beside 2,5",
		"Payment;Duration\nCash;5\nCash;1,200 s": "t:3:6: the duration 1,200 is ambiguous",
		"Payment,Items\n":                        "t:1:1: this table has no rows below its header",
	} {
		_, err := format.Read("t", []byte(data), format.Options{Model: treetest.Parse(t, payments)})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q\ngot %v\nwant %s", data, err, want)
		}
	}
}

func TestOurOwnTablesReadBackExactly(t *testing.T) {
	for _, names := range [][]string{treetest.AwkwardNames, {"two\nlines", "a\ttab", `"`}} {
		doc := treetest.Import(t, "model.pict", "A: a\nB: b").Document
		var suite tree.Suite
		for i, name := range names {
			class := &tree.Node{ID: tree.NodeID(10 + i), Kind: tree.Class, Name: name}
			doc.Root.Children[0].Children = append(doc.Root.Children[0].Children, class)
			classes := []tree.NodeID{doc.Root.Children[1].Children[0].ID, class.ID}
			suite.Tests = append(suite.Tests, tree.Test{Classes: classes})
		}
		doc = doc.WithSuite(suite)
		for skip, write := range []func(io.Writer) error{
			func(w io.Writer) error { return text.WriteTSV(w, recordOf(doc), nil) },
			func(w io.Writer) error { return text.WriteCSV(w, recordOf(doc), nil) },
		} {
			var file bytes.Buffer
			if err := write(&file); err != nil {
				t.Fatal(err)
			}
			for i, row := range read(t, file.String(), nil) {
				if diff := cmp.Diff(grid(doc)[i], row[skip:]); diff != "" { // CSV has IDs in front
					t.Error(diff)
				}
			}
			if skip == 1 && (strings.Contains(file.String(), ",=") || strings.Contains(file.String(), ",@")) {
				t.Errorf("a formula is unguarded in %s", &file)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\nID;Payment;Items\n1;\"Cash\";2\n")
	f.Add("Rank,ID,Payment,Items,Status,Duration,Added weight,Fingerprint\n,,,[kg]\n" +
		"1,T2,Card,02-Jan,Passed,2,1,S0123456789ab/2\nTotal,3\n")
	f.Add("Payment\tBrand\tComment\nCash\tVisa\t\nCard\tVISA.\n1.000\n\nPage 1\n")
	f.Add("Configuration #1:\n1 = Items=1\nConfiguration #2:\n1 = Items=*\n")
	f.Add("No,Factor,Level 1,Level 2\n1,Payment,Cash,Card\n2,Items,\"1, 2\"\n")
	f.Add(",,1,2\nPayment,Cash,x,\n,Card,,x\nItems,1,x,\n,2,,x\nActions,Pay,x,x\n")
	f.Add("Rule,R1,R2\nPayment,Cash,Cash\nItems,1,-\nPay,X,\n")
	f.Add("Payment,Cash\n,Card\nItems,1\n,2\n\nMore\nA,B\nc,d\n")
	model := treetest.Parse(f, payments)
	f.Fuzz(func(t *testing.T, data string) {
		lenient := table.Options{MergeSpellings: true, SkipUnknown: true, Expected: table.Model}
		all := []format.Options{{}, {Model: model}, {Table: lenient}, {Model: model, Table: lenient}}
		for _, shape := range table.Shapes {
			all = append(all, format.Options{Table: table.Options{Shape: shape}})
		}
		for _, options := range all {
			file, err := format.Read("t.csv", []byte(data), options)
			if err != nil || file.Table.Sheets == nil {
				continue
			}
			if file.Kind == format.Table && len(grid(file.Document)) < 2 {
				t.Fatal("a table without tests was accepted")
			} else if diff := reopens(file.Document); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}
