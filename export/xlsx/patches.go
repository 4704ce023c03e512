package xlsx

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"

	"espalier/internal/lazyregexp"
)

// This file has everything that bypasses excelize's API, where the API offers no way.

// setColumns gives a sheet its columns, of which those after the visible ones are hidden. excelize's
// SetColWidth takes 3.5 s for 2,000 columns, and a sheet may have eight times as many.
func (b *workbook) setColumns(sheet string, widths []pixels, visible int) {
	markup := []byte(`<worksheet xmlns="` + excelize.NameSpaceSpreadSheet.Value + `"><cols>`)
	for i, width := range widths {
		markup = fmt.Appendf(markup, `<col min="%d" max="%[1]d" width="%g" customWidth="1" hidden="%t"/>`,
			i+1, width.characters(), i >= visible)
	}
	_, err := b.file.GetSheetProps(sheet) // loads the sheet
	b.check(err)
	worksheet, _ := b.file.Sheet.Load(fmt.Sprintf("xl/worksheets/sheet%d.xml", slices.Index(b.sheets(), sheet)+1))
	b.check(xml.Unmarshal(append(markup, "</cols></worksheet>"...), worksheet))
}

var (
	textualX      = lazyregexp.New(`<xVal><strRef>(<f>[^<]*</f>)</strRef>`)
	categoryParts = lazyregexp.New(`<auto .*?</noMultiLvlLbl>`)
)

// fixChart corrects the latest chart. excelize writes the x axis of a scatter chart as an axis of texts,
// which is against the standard and loses its step. It also lets Excel invent a title.
func (b *workbook) fixChart(xStep float64) {
	path := fmt.Sprintf("xl/charts/chart%d.xml", b.charts)
	part, _ := b.file.Pkg.Load(path)
	markup, _ := part.([]byte) // which is missing only after an error
	markup = textualX.ReplaceAll(markup, []byte("<xVal><numRef>$1</numRef>"))
	numericParts := fmt.Appendf(nil, `<crossBetween val="midCat"/><majorUnit val="%.0f"/>`, xStep)
	markup = categoryParts.ReplaceAll(markup, numericParts)
	b.file.Pkg.Store(path, []byte(strings.NewReplacer(
		`"between"`, `"midCat"`, `"smoothMarker"`, `"lineMarker"`, "<chart>", `<chart><autoTitleDeleted val="1"/>`,
	).Replace(string(markup))))
}

// pack writes the file with its parts in the order of their names. excelize writes streamed
// sheets and types of picture in random order, but the same suite should give the same bytes.
func pack(w io.Writer, file *excelize.File) error {
	file.SetZipWriter(func(w io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(w)
		// The usual level is too slow for the 70 MB of a large sheet.
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
			return flate.NewWriter(w, flate.BestSpeed)
		})
		return archive
	})
	types := file.ContentTypes.Defaults
	sort.Slice(types, func(i, j int) bool { return types[i].Extension < types[j].Extension })
	data, err := file.WriteToBuffer()
	if err != nil {
		return err
	}
	unsorted, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	if err != nil {
		return err
	}
	slices.SortFunc(unsorted.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	sorted := zip.NewWriter(w)
	for _, part := range unsorted.File {
		if err := sorted.Copy(part); err != nil {
			return err
		}
	}
	return sorted.Close()
}

// conditionalNumberStyle returns a conditional style that has only a number format. excelize would give
// that format the number of another one, which the cells use.
func (b *workbook) conditionalNumberStyle(format string) styleID {
	ofCells := b.style(look{format: format})
	conditional, err := b.file.NewConditionalStyle(&excelize.Style{CustomNumFmt: &format})
	b.check(err)
	if b.err == nil {
		b.file.Styles.Dxfs.Dxfs[conditional].NumFmt.NumFmtID = *b.file.Styles.CellXfs.Xf[ofCells].NumFmtID
	}
	return conditional
}
