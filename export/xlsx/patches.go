package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"slices"
	"sort"
	"strconv"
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
	plottedCells  = lazyregexp.New(`<(num|str)Ref>(<f>\w+!([^<]*)</f>).*?</(?:num|str)Ref>`)
)

// fixChart corrects the latest chart. excelize writes the x axis of a scatter chart as an axis of texts,
// which is against the standard and loses its step. It also lets Excel invent a title, and caches no points.
func (p *page) fixChart(chart *excelize.Chart) {
	path := fmt.Sprintf("xl/charts/chart%d.xml", p.charts)
	part, _ := p.file.Pkg.Load(path)
	data, _ := part.([]byte) // which is missing only after an error
	markup := strings.Replace(string(data), "<chart>", `<chart><autoTitleDeleted val="1"/>`, 1)
	if chart.Type == excelize.Scatter {
		markup = textualX.ReplaceAllString(markup, "<xVal><numRef>$1</numRef>")
		numericParts := fmt.Sprintf(`<crossBetween val="midCat"/><majorUnit val="%.0f"/>`, chart.XAxis.MajorUnit)
		markup = categoryParts.ReplaceAllString(markup, numericParts)
		markup = strings.NewReplacer(`"between"`, `"midCat"`, `"smoothMarker"`, `"lineMarker"`).Replace(markup)
	}
	p.file.Pkg.Store(path, []byte(plottedCells.ReplaceAllStringFunc(markup, func(reference string) string {
		parts := plottedCells.FindStringSubmatch(reference)
		return fmt.Sprintf("<%sRef>%s%s</%[1]sRef>", parts[1], parts[2], p.cacheOf(parts[1], parts[3]))
	})))
}

// cacheOf copies a cell or a part of a column for previews, which do not look at the sheet. kind is num or str.
func (p *page) cacheOf(kind, reference string) string {
	first, last, _ := strings.Cut(strings.ReplaceAll(reference, "$", ""), ":")
	column, top, err := excelize.CellNameToCoordinates(first)
	p.check(err)
	_, bottom, err := excelize.CellNameToCoordinates(cmp.Or(last, first))
	p.check(err)
	if p.err != nil {
		return ""
	}
	var points strings.Builder
	for row := top; row <= bottom; row++ {
		c := p.at(place{column, row})
		if c.number != nil {
			c.text = strconv.FormatFloat(*c.number, 'f', -1, 64)
		}
		fmt.Fprintf(&points, `<pt idx="%d"><v>%s</v></pt>`, row-top, html.EscapeString(c.text))
	}
	return fmt.Sprintf(`<%sCache><ptCount val="%d"/>%s</%[1]sCache>`, kind, bottom-top+1, points.String())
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
