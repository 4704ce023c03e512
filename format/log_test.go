package format_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"espalier/format"
	"espalier/format/grid"
	"espalier/format/table"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const loggedModel = `espalier: 2
tree:
  - {classification: Land, classes: [{class: USA, aliases: [United States]}, Österreich]}
  - {classification: Night count, classes: [1, 2-6, '> 6']}
  - classification: Payment
    classes:
      - {class: Credit card, tree: [{classification: Brand, classes: [Visa, {class: Amex, values: ['3782']}]}]}
      - Cash
rules:
  - {name: No cash, rule: Land = USA => Payment <> Cash}
`

func readLog(t testing.TB, text, encoding string, options table.LogOptions) (table.LogReading, error) {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	stream, err := format.OpenLog(path, encoding)
	if err != nil {
		return table.LogReading{}, err
	}
	return table.ReadLog("log", stream, treetest.Parse(t, loggedModel), options, func(float64) error { return nil })
}

// countsOf has the sessions, and then those of each class.
func countsOf(log *tree.Log) string {
	counts := []int{log.Sessions}
	for place := range tree.LogPlace(len(log.Classes)) {
		counts = append(counts, log.Count(place))
	}
	return fmt.Sprint(counts)
}

func logWorkbook(t *testing.T) string {
	book := excelize.NewFile()
	rows := [][]any{{"Sessions in May"}, {}, {"Land", "Night count", "n"}, {"USA", 1, 1200}, {"Österreich", 4, 30}}
	for i, row := range rows {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestALogIsReadHoweverItWasSaved(t *testing.T) {
	const plain = "Land,Night count,n\nUSA,1,1200\nÖsterreich,2-6,30\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	filler := strings.Repeat("USA,1,0,a browser\n", 20_000) // more than decides the encoding and the quoting
	for name, text := range map[string]string{
		"plain":      plain,
		"title":      "Sessions in May\n\n" + plain + "Total,,1230\nSource: the shop\n",
		"units":      strings.Replace(plain, "\n", "\n-,nights,-\n", 1),
		"semicolons": "sep=;\r\nLand;Night count;n\r\nUSA;1,0;1.200\r\nÖsterreich;4;30\r\n",
		"tabs":       strings.ReplaceAll(plain, ",", "\t"),
		"returns":    strings.ReplaceAll(plain, "\n", "\r"),
		"spellings":  "land,night_count,N\n united states ,1.0,\"1,200\"\nÖSTERREICH,6,30.0\n",
		"joined":     "\uFEFFLand,Night count,n\nUSA,1,1200\n\uFEFFLand,Night count,n\nÖsterreich,2-6,30\n",
		"UTF-16":     wide,
		"late bytes": "Land,Night count,n,agent\nUSA,1,1200\n" + filler + "\xD6sterreich,2,30,27\" screen\n",
		"workbook":   logWorkbook(t),
	} {
		read, err := readLog(t, text, "windows-1252", table.LogOptions{Count: "n"})
		if err != nil || countsOf(read.Log) != "[1230 1200 30 1200 30 0]" || len(read.Unmatched) > 0 {
			t.Errorf("%s: got %v, %+v, %v", name, err, read.Log, read.Unmatched)
		}
	}
}

func TestALogSaysWhatItDidNotCount(t *testing.T) {
	const text = `user,Land,Night count,Payment,Brand
ann,USA,9,credit_card,3782
bob,USA,,Cash,Visa
cem,Chile,1,,Visa
dan,Chile,1,Cash,n/a
eve,Peru,null,Gold,
`
	read, err := readLog(t, text, "", table.LogOptions{})
	if err != nil || countsOf(read.Log) != "[4 2 0 2 0 1 2 2 1 1]" {
		t.Fatalf("got %v, %+v", err, read.Log)
	}
	for _, want := range []string{
		`:4: "Land" matches no class in 3 sessions (60.0%): "Chile" (2), "Peru" (1)`,
		`no session has Land = Österreich`,
		`:2: "Night count" is matched by the values and ranges of its classes: "9" as "> 6"`,
		`:3: "Night count" is empty in 1 session`,
		`:3: "Brand" is left out of 1 session (20.0%), as it applies only to Payment = Credit card`,
		`:6: left out, as no cell of the row names a class: 1 session`,
		`:3: the rule "No cash" is broken by 1 session`,
		`no classification has such a name: "user"`,
	} {
		isWanted := func(note tree.Problem) bool {
			return strings.Contains(fmt.Sprintf(":%d: %s", note.Position.Line, note.Message), want)
		}
		if !slices.ContainsFunc(read.Notes, isWanted) {
			t.Errorf("no note has %s: %v", want, read.Notes)
		}
	}

	chosen := map[table.LogValue]tree.NodeID{read.Unmatched[0].LogValue: read.Log.Classes[1].Class}
	read, err = readLog(t, text, "", table.LogOptions{Classes: chosen})
	if err != nil || countsOf(read.Log) != "[4 2 2 2 0 1 2 2 1 1]" {
		t.Errorf("with a class for Chile, got %v, %+v", err, read.Log)
	}
}

func TestABadLogIsRefusedWithItsCause(t *testing.T) {
	var manyValues strings.Builder
	for i := range table.MaxLogValues + 1 {
		fmt.Fprintf(&manyValues, "%d,1\n", i+10)
	}
	for text, want := range map[string]string{
		"\n":                                    ":1:1: the file is empty",
		"\x1f\x8b\x08\x00":                      "compressed with gzip",
		"Land,n\n":                              ":1:1: a log needs a header",
		"Land,Count\nUSA,1\n":                   `column "n"`,
		"Country,n\nUSA,1\n":                    ":1:1: no column has the name of a classification",
		"Land,land,n\nUSA,USA,1\n":              `:1:6: the column "land" occurs twice`,
		"Land,n\nChile,1\n":                     `a class of the tree; for example, "Chile"`,
		"Land,n\nUSA,-1\n":                      `:2:5: "n" must be a whole number of sessions`,
		"Land,n\nUSA,0.5\n":                     `:2:5: "n" must be a whole number of sessions`,
		"Land,n\nUSA,\n":                        `:2:5: "n" must be a whole number of sessions`,
		"Land,n\nUSA,1e15\nUSA,1\n":             ":3:1: the sessions add up to more than the limit",
		"Land,n\n\xD6sterreich,1\n":             ":2:1: this cell cannot be read as text",
		"Land,n\n\"USA,1\n":                     "a quoted cell in this row does not end properly",
		"Night count,n\n" + manyValues.String(): "more than the limit of 20,000 different values",
		"Land,n\nUSA,1\n\"" + strings.Repeat("USA,1\n", grid.MaxStreamedRow/4): "longer than the limit of 1.0 MiB",
	} {
		_, err := readLog(t, text, "", table.LogOptions{Count: "n"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add("Land,Night count,Payment,Brand\nUSA,3,Cash,\n\"Österreich\",9,,Visa\n")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := readLog(t, text, "", table.LogOptions{})
		_, isPlaced := errors.AsType[tree.Problem](err)
		if err != nil && !isPlaced || err == nil && read.Log.Sessions == 0 {
			t.Errorf("got %v, %+v", err, read.Log)
		}
	})
}
