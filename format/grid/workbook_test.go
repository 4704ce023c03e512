package grid_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"espalier/format/grid"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func archive(t testing.TB, namesAndContents ...string) []byte {
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for part := range slices.Chunk(namesAndContents, 2) {
		file, err := writer.Create(part[0])
		check(t, err)
		_, err = file.Write([]byte(part[1]))
		check(t, err)
	}
	check(t, writer.Close())
	return data.Bytes()
}

// workbookWith has one sheet, S, of the given XML, and one shared string.
func workbookWith(t testing.TB, sheet string) []byte {
	return archive(t,
		"_rels/.rels",
		`<Relationships><Relationship Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml", `<workbook xmlns:r="r"><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels",
		`<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/s.xml"/>`+
			`<Relationship Type="x/sharedStrings" Target="t.xml"/></Relationships>`,
		"xl/t.xml", `<sst><si><r><t>ri</t></r><r><rPr><b/></rPr><t xml:space="preserve">ch </t></r>`+
			`<rPh><t>guide</t></rPh></si></sst>`,
		"xl/s.xml", sheet)
}

func read(t testing.TB, data []byte) []grid.Sheet {
	t.Helper()
	sheets, err := grid.ReadWorkbook("b.xlsx", data)
	check(t, err)
	return sheets
}

func saved(t testing.TB, book *excelize.File) []byte {
	buffer, err := book.WriteToBuffer()
	check(t, err)
	return buffer.Bytes()
}

func cells(sheet grid.Sheet) (rows [][]string) {
	for _, row := range sheet.Rows {
		rows = append(rows, row.Cells)
	}
	return rows
}

func TestCellsReadAsTheyWereTyped(t *testing.T) {
	day := time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	cases := []struct {
		value        any
		format, want string
	}{
		{" a & <b>\r\n\"c\" ", "@", " a & <b>\r\n\"c\" "},
		{0.30000000000000004, "General", "0.3"},
		{1234567.5, "#,##0.00 [$€-407]", "1234567.5"},
		{-3, `0 "days"`, "-3"},
		{1e-7, "0.00E+00", "0.0000001"},
		{7, "000", "007"},
		{0.07, "0%", "7%"},
		{true, "General", "TRUE"},
		{day, "dd.mm.yyyy", "2027-01-02"},
		{day, "[$-409]mmm", "2027-01-02"},
		{day.Add(90 * time.Minute), "m/d/yy h:mm", "2027-01-02 01:30"},
		{0.5625, "h:mm AM/PM", "13:30"},
		{1.5, "[h]:mm:ss", "36:00:00"},
	}
	for _, is1904 := range []bool{false, true} {
		book := excelize.NewFile()
		check(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}))
		var want [][]string
		for i, c := range cases {
			cell := fmt.Sprint("A", i+1)
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
			check(t, err)
			check(t, book.SetCellValue("Sheet1", cell, c.value))
			check(t, book.SetCellStyle("Sheet1", cell, cell, style))
			want = append(want, []string{c.want})
		}
		check(t, book.SetRowVisible("Sheet1", 2, false))
		if diff := cmp.Diff(want, cells(read(t, saved(t, book))[0])); diff != "" {
			t.Errorf("1904 %v: %s", is1904, diff)
		}
	}
}

const variedSheet = `<?xml version="1.0"?><!-- <row> --><x:worksheet xmlns:x="x"><x:sheetData>
<x:row><x:c t='s'><x:v>0</x:v></x:c><x:c/>
<x:c t="inlineStr"><x:is><x:t>_x005F_x0041__xD83D__xDE00_<![CDATA[<]]>&#65;</x:t></x:is></x:c></x:row>
<x:row r="3"/><x:row r="4" note="a>b"><x:c r="A4" t="str"><x:f>B1</x:f><x:v>text</x:v></x:c>
<x:c r="B4"><x:f>1+1</x:f><x:v/></x:c><x:c r="C4" t="e"><x:v>#N/A</x:v></x:c></x:row>
<x:row r="5"><x:c r="C5" t="d"><x:v>2027-01-02T00:00:00</x:v></x:c></x:row>
</x:sheetData><x:mergeCells><x:mergeCell ref="A4:A1048576"/></x:mergeCells></x:worksheet>`

func TestEveryWayToStoreACell(t *testing.T) {
	sheet := read(t, workbookWith(t, variedSheet))[0]
	want := [][]string{{"rich ", "", "_x0041_😀<A"}, {"text", "", "#N/A"}, {"text", "", "2027-01-02"}}
	if diff := cmp.Diff(want, cells(sheet)); diff != "" {
		t.Error(diff)
	}
	if got := fmt.Sprint(sheet.Rows[2].Position(27), sheet.Uncomputed); got != "b.xlsx:S!AB5 [b.xlsx:S!B4]" {
		t.Errorf("places: %s", got)
	}
}

func TestADistantCellAndAHugeMergedRangeAddNoRows(t *testing.T) {
	const content = `<w><row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>` +
		`<mergeCell ref="A1:XFC1048575"/></w>`
	sheet := read(t, workbookWith(t, content))[0]
	if len(sheet.Rows) != 2 || sheet.Rows[1].Cell(16383) != "2" || sheet.Rows[1].Start.Line != 1048576 {
		t.Errorf("got %d rows", len(sheet.Rows))
	}
}

func TestOtherFilesAreRefusedWithTheCause(t *testing.T) {
	var huge bytes.Buffer
	writer := zip.NewWriter(&huge)
	_, err := writer.CreateRaw(&zip.FileHeader{Name: "a", UncompressedSize64: grid.MaxUnpacked + 1})
	check(t, err)
	check(t, writer.Close())
	const compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	for want, data := range map[string][]byte{
		"limit of 1.0 GiB":    huge.Bytes(),
		".xls;":               []byte(compound),
		"encrypted":           []byte(compound + strings.Join(strings.Split("EncryptedPackage", ""), "\x00")),
		".ods":                archive(t, "META-INF/manifest.xml", ""),
		"not a workbook":      archive(t, "a.csv", "a,b"),
		"not a valid zip":     workbookWith(t, variedSheet)[:200],
		"unexpected EOF":      workbookWith(t, `<w><row><c><v>1</v></c></row>`),
		"S!A1 is missing":     workbookWith(t, `<w><row><c t="s"><v>1</v></c></row></w>`),
		"of \"S\" is in no c": workbookWith(t, `<w><row><c r="ZZZZ1"><v>1</v></c></row></w>`),
	} {
		_, err := grid.ReadWorkbook("b.xlsx", data)
		if !grid.IsWorkbook(data) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add(variedSheet)
	f.Fuzz(func(t *testing.T, xml string) {
		sheets, _ := grid.ReadWorkbook("b.xlsx", workbookWith(t, xml))
		for _, sheet := range sheets {
			if slices.ContainsFunc(sheet.Rows, func(row grid.Row) bool { return row.Filled() == 0 }) {
				t.Error("a blank row was kept")
			}
		}
	})
}

func BenchmarkLargeWorkbook(b *testing.B) {
	book := excelize.NewFile()
	stream, err := book.NewStreamWriter("Sheet1")
	check(b, err)
	for line := range 10_000 {
		row := make([]any, 110)
		for i := range row {
			row[i] = fmt.Sprint("class ", line*i%7)
		}
		check(b, stream.SetRow(fmt.Sprint("A", line+1), row))
	}
	check(b, stream.Flush())
	data := saved(b, book)
	b.ReportAllocs()
	for b.Loop() {
		read(b, data)
	}
}

func TestMacroModulesAndPartsInUTF16(t *testing.T) {
	for _, encoding := range []encoding.Encoding{
		encoding.Nop,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		part := func(text string) string {
			encoded, err := encoding.NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text)
			check(t, err)
			return encoded
		}
		sheets := read(t, archive(t,
			"_rels/.rels",
			part(`<Relationships><Relationship Type="x/officeDocument" Target="b.xml"/></Relationships>`),
			"b.xml", part(`<workbook xmlns:r="r"><sheets><sheet name="Module1" state="veryHidden" r:id=""/>`+
				`<sheet name="Größe" r:id="a"/></sheets></workbook>`),
			"_rels/b.xml.rels", part(`<Relationships><Relationship Id="a" Type="x/worksheet" Target="s.xml"/>`+
				`<Relationship Type="x/sharedStrings" Target="t.xml"/></Relationships>`),
			"t.xml", part(`<sst><si><t>groß</t></si></sst>`),
			"s.xml", part(`<worksheet><sheetData><row><c t="s"><v>0</v></c></row></sheetData></worksheet>`)))
		if len(sheets) != 1 || sheets[0].Name != "Größe" || !cmp.Equal(cells(sheets[0]), [][]string{{"groß"}}) {
			t.Errorf("%v: got %+v", encoding, sheets)
		}
	}
}
