package table_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"espalier/format"
	"espalier/format/table"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// factor is a classification with its classes, and its class in each test.
type factor struct {
	name           string
	classes, tests []string
}

// vocabularies has, for two languages, names with the classes that go with them.
var vocabularies = [][]string{
	{
		"Paper letter legal card photo", "Side one both", "Copies 1 2 10 99", "Staple yes no", "Fold yes no",
		"Sort yes no", "System Windows Linux iOS", "Tray Upper Lower Manual", "Zoom 50% 100% 200%", "Gloss Y N",
	},
	{"用紙 普通 厚紙 葉書 写真", "面 片面 両面", "部数 1 2 10 99", "綴じ あり なし", "折り あり なし", "給紙 上段 下段 手差し"},
}

// drawFactors returns tests that have every class, and more tests than any classification has classes.
func drawFactors(t *rapid.T) (factors []factor) {
	words := rapid.SampledFrom(rapid.SampledFrom(vocabularies).Draw(t, "language"))
	tests := rapid.IntRange(5, 9).Draw(t, "tests")
	for _, line := range rapid.SliceOfNDistinct(words, 2, 5, rapid.ID).Draw(t, "factors") {
		all := strings.Fields(line)
		f := factor{name: all[0], classes: all[1 : 1+rapid.IntRange(2, len(all)-1).Draw(t, "classes")]}
		more := rapid.SliceOfN(rapid.SampledFrom(f.classes), tests-len(f.classes), tests-len(f.classes))
		f.tests = rapid.Permutation(slices.Concat(f.classes, more.Draw(t, "more"))).Draw(t, "order")
		factors = append(factors, f)
	}
	return factors
}

// page is a table as a tester lays it out.
type page struct {
	header []string
	rows   [][]string
	// continues says that the first column names several rows.
	continues bool
}

func numbers(stem string, n int) (cells []string) {
	for i := range n {
		cells = append(cells, fmt.Sprint(stem, i+1))
	}
	return cells
}

func transposed(lists [][]string) (rows [][]string) {
	for place, list := range lists {
		for i, cell := range list {
			if i == len(rows) {
				rows = append(rows, make([]string, len(lists)))
			}
			rows[i][place] = cell
		}
	}
	return rows
}

func layOut(t *rapid.T, shape table.Shape, factors []factor) (p page) {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "word") }
	corner, level := pick("Factor", "Aspekt", "Что", "項目"), pick("Level", "Ausprägung", "水準")
	tests := numbers(pick("", "TC", "Lauf "), len(factors[0].tests))
	separator, mark := pick("", "", ", ", "; ", "、", "\n"), pick("x", "○", "✓")
	widest := 0
	for _, f := range factors {
		widest = max(widest, len(f.classes))
		switch {
		case shape == table.Tests || shape == table.TestsInColumns:
			p.header = append([]string{corner}, tests...)
			p.rows = append(p.rows, append([]string{f.name}, f.tests...))
		case shape == table.Model || shape == table.ModelInRows && separator == "":
			p.header = append([]string{corner}, numbers(level+" ", widest)...)
			p.rows = append(p.rows, append([]string{f.name}, f.classes...))
		case shape == table.ModelInRows:
			p.header = []string{corner, level}
			p.rows = append(p.rows, []string{f.name, strings.Join(f.classes, separator)})
		default:
			p.continues = true
			p.header = []string{corner, level}
			for _, class := range f.classes {
				row := []string{f.name, class}
				for i := 0; shape == table.Marks && i < len(tests); i++ {
					row = append(row, map[bool]string{true: mark}[f.tests[i] == class])
					p.header = append(p.header[:2], tests...)
				}
				p.rows = append(p.rows, row)
			}
		}
	}
	if shape == table.Tests || shape == table.Model {
		rows := transposed(p.rows)
		return page{header: rows[0], rows: rows[1:]}
	}
	if rapid.IntRange(0, 2).Draw(t, "header") == 0 {
		p.header = nil
	}
	return p
}

// save writes a page with a title and empty rows, as text or as a workbook with merged cells.
func (p page) save(t *rapid.T) (data []byte, headerRow int) {
	var rows [][]string
	var merged [][4]int // columns and rows, from 1
	if rapid.Bool().Draw(t, "title") {
		rows = append(rows, []string{"Printer tests"})
		merged = append(merged, [4]int{1, 1, len(p.rows[0]), 1})
	}
	if rapid.Bool().Draw(t, "gap") {
		rows = append(rows, nil)
	}
	headerRow = table.NoHeader
	if p.header != nil {
		rows = append(rows, p.header)
		headerRow = len(rows)
	}
	blanksNames := p.continues && rapid.Bool().Draw(t, "continues")
	for i, row := range p.rows {
		row = slices.Clone(row)
		if blanksNames && i > 0 && row[0] == p.rows[i-1][0] {
			row[0] = ""
			merged[len(merged)-1][3]++
		} else {
			if rapid.IntRange(0, 7).Draw(t, "empty row") == 3 {
				rows = append(rows, nil)
			}
			merged = append(merged, [4]int{1, len(rows) + 1, 1, len(rows) + 1})
		}
		rows = append(rows, row)
	}
	if rapid.IntRange(0, 5).Draw(t, "format") == 3 { // a workbook takes longer
		return asWorkbook(t, rows, merged), headerRow
	}
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	out.Comma = rapid.SampledFrom([]rune{',', ';', '\t'}).Draw(t, "separator")
	width := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	for _, row := range rows {
		_ = out.Write(append(slices.Clone(row), make([]string, width-len(row))...)) // a buffer does not fail
	}
	out.Flush()
	return text.Bytes(), headerRow
}

func asWorkbook(t *rapid.T, rows [][]string, merged [][4]int) []byte {
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	name := func(column, row int) string { return fmt.Sprint(tree.ColumnLetters(column+1), row) }
	for i, row := range rows {
		check(book.SetSheetRow("Sheet1", name(1, i+1), &row))
	}
	for _, m := range merged {
		check(book.MergeCell("Sheet1", name(m[0], m[1]), name(m[2], m[3])))
	}
	buffer, err := book.WriteToBuffer()
	check(err)
	t.Logf("%q", rows)
	return buffer.Bytes()
}

// contentOf returns a document as factors, with the classes in the order of the alphabet.
func contentOf(doc *tree.Document) (factors []factor) {
	for _, classification := range doc.Root.Children {
		f := factor{name: classification.Name}
		for _, class := range classification.Children {
			f.classes = append(f.classes, class.Name)
		}
		slices.Sort(f.classes)
		for _, suite := range doc.Suites {
			for _, test := range suite.Tests {
				for _, class := range classification.Children {
					if test.Has(class.ID) {
						f.tests = append(f.tests, class.Name)
					}
				}
			}
		}
		factors = append(factors, f)
	}
	return factors
}

func TestEveryLayoutGivesItsTreeOrARefusal(t *testing.T) {
	for _, shape := range table.Shapes {
		t.Run(string(shape), func(t *testing.T) {
			type tally struct{ tables, refused int }
			byHeader := map[bool]*tally{true: {}, false: {}}
			asked := 0
			treetest.Check(t, func(t *rapid.T) {
				factors := drawFactors(t)
				p := layOut(t, shape, factors)
				data, headerRow := p.save(t)
				for i, f := range factors {
					factors[i].classes = slices.Sorted(slices.Values(f.classes))
					if !shape.HasTests() {
						factors[i].tests = nil
					}
				}
				want := fmt.Sprint(factors)
				options := table.Options{Shape: shape}
				file, err := format.Read("t", data, format.Options{Table: options})
				problem, _ := errors.AsType[tree.Problem](err)
				if problem.Remedy == tree.DecideHeader || problem.Remedy == tree.ConfirmHeader {
					asked++ // "Copies, 1, 2" may be a header too
					options.HeaderRow = headerRow
					file, err = format.Read("t", data, format.Options{Table: options})
				}
				if err != nil || fmt.Sprint(contentOf(file.Document)) != want {
					t.Fatalf("with its shape: %s, %v\nwant %s\nin:\n%.900q", file.Account, err, want, data)
				}
				counts := byHeader[p.header != nil]
				counts.tables++
				file, err = format.Read("t", data, format.Options{Table: table.Options{Expected: table.Model}})
				switch {
				case errors.As(err, new(table.AmbiguousError)) || err != nil && shape != table.Model:
					counts.refused++
				case err != nil:
					t.Fatalf("an ordinary table is refused: %v\n%.900q", err, data)
				case fmt.Sprint(contentOf(file.Document)) == want:
				default:
					t.Fatalf("got  %v\nwant %s\nin:\n%.900q", contentOf(file.Document), want, data)
				}
			})
			t.Logf("with a header %+v, without %+v", *byHeader[true], *byHeader[false])
			t.Logf("%d needed the row of the header besides the shape", asked)
		})
	}
}

// The cells are those that the layouts are told apart by, which a fuzzer seldom finds.
func TestAnyGridIsReadOrRefusedWithAPlace(t *testing.T) {
	cell := rapid.SampledFrom([]string{
		"", "", "", "", "x", "x", "○", "Y", "N", "-", "1", "2", "R1", "R2", "Level 1", "Level 2", "Values", "Factor",
		"Conditions", "Actions", "No.", "Notes", "Result", "Total", "Payment", "Items", "Cash", "a; b", "Items: 1", ":",
	})
	model := treetest.Parse(t, payments)
	treetest.Check(t, func(t *rapid.T) {
		text := ""
		for _, row := range rapid.SliceOfN(rapid.SliceOfN(cell, 0, 5), 1, 6).Draw(t, "rows") {
			text += strings.Join(row, ",") + "\n"
		}
		for _, shape := range append([]table.Shape{""}, table.Shapes...) {
			options := format.Options{Model: rapid.SampledFrom([]*tree.Document{nil, nil, model}).Draw(t, "model")}
			options.Table.Shape = shape
			options.Table.HeaderRow = rapid.SampledFrom([]int{0, 0, 0, table.NoHeader, 2}).Draw(t, "header")
			file, err := format.Read("t.csv", []byte(text), options)
			if problem, _ := errors.AsType[tree.Problem](err); err != nil && problem.Position.File == "" {
				t.Fatalf("%v has no place", err)
			} else if err == nil {
				treetest.CheckReopens(t, file.Document)
			}
		}
	})
}
