// Package export lists the formats that Espalier writes. The window and the command line both use this list.
package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"espalier/export/pict"
	"espalier/format/native"
)

// Format is a kind of file that can be written, as the ending of its name.
type Format string

// The formats that other code asks for by name.
const (
	Workbook Format = ".xlsx"
	HTML     Format = ".html"
	CSV      Format = ".csv"
	JSON     Format = ".json"
	TSV      Format = ".tsv"
	Gherkin  Format = ".feature"
	Markdown Format = ".md"
	SVG      Format = ".svg"
	PNG      Format = ".png"
	PDF      Format = ".pdf"
	PICT     Format = pict.Extension
	Document Format = native.Extension
)

// Trait is something that is true of some formats, and changes how they are offered or prepared.
type Trait uint

// The traits.
const (
	// NeedsTests has nothing to show of a tree alone.
	NeedsTests Trait = 1 << iota
	// Runnable is what tests are run from, so the user is warned of tests that cannot be run.
	Runnable
	// FilledIn comes back with results, so such a file is searched for results before it is replaced.
	FilledIn
	// ShowsCoverage needs [Subject.Report].
	ShowsCoverage
	// ShowsAllCharts also needs the report's strengths and pairs.
	ShowsAllCharts
	// Picture shows what [Options.Chart] says.
	Picture
)

type entry struct {
	format Format
	title  string
	traits Trait
	write  writer
	// comparedUpTo is the number of combinations up to which the format compares the methods by default.
	comparedUpTo int
}

// table has every format, in the order in which users are offered them.
var table = []entry{
	{
		format: Workbook, title: "Excel workbook", write: writeWorkbook,
		traits:       NeedsTests | Runnable | FilledIn | ShowsCoverage,
		comparedUpTo: 500, // a workbook is written far more often than a report, and has to be there at once
	},
	{
		format: HTML, title: "Report for managers", write: writeReport,
		traits:       NeedsTests | ShowsCoverage | ShowsAllCharts,
		comparedUpTo: 2000, // a few seconds
	},
	{format: CSV, title: "Comma-separated table", write: writeCSV, traits: NeedsTests | Runnable | FilledIn},
	{format: TSV, title: "Tab-separated table", write: writeTSV, traits: NeedsTests | Runnable | FilledIn},
	{format: JSON, title: "Tests for other tools", write: writeJSON, traits: NeedsTests | Runnable},
	{format: Gherkin, title: "Gherkin scenarios", write: writeGherkin, traits: NeedsTests | Runnable},
	{format: Markdown, title: "Markdown page", write: writeMarkdown, traits: NeedsTests | Runnable},
	{format: PNG, title: "Picture", write: writePNG, traits: Picture},
	{format: SVG, title: "Scalable picture", write: writeSVG, traits: Picture},
	{format: PDF, title: "Pages to print", write: writePDF, traits: Picture},
	{format: PICT, title: "PICT model, without the tests", write: writePICT},
	{format: Document, title: "Espalier document", write: writeDocument},
}

func (f Format) entry() entry {
	if at := slices.IndexFunc(table, func(e entry) bool { return e.format == f }); at >= 0 {
		return table[at]
	}
	return entry{}
}

// Formats lists the formats that have all the given traits.
func Formats(traits ...Trait) []Format {
	var formats []Format
	for _, e := range table {
		if !slices.ContainsFunc(traits, func(trait Trait) bool { return !e.format.Has(trait) }) {
			formats = append(formats, e.format)
		}
	}
	return formats
}

// Has reports whether the format has a trait.
func (f Format) Has(trait Trait) bool { return f.entry().traits&trait != 0 }

// Title names the format for users, as "Excel workbook (.xlsx)".
func (f Format) Title() string { return fmt.Sprintf("%s (%s)", f.entry().title, f) }

// IsPicture reports whether the format shows what [Options.Chart] says.
func (f Format) IsPicture() bool { return f.Has(Picture) }

// ShowsComparison reports whether [Options.Comparing] applies to the format.
func (f Format) ShowsComparison() bool { return f.entry().comparedUpTo > 0 }

// Endings lists the formats in words.
func Endings() string {
	var endings []string
	for _, format := range Formats() {
		endings = append(endings, string(format))
	}
	return english.WordSeries(endings, "or")
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if !slices.Contains(Formats(), format) {
		return "", fmt.Errorf("%s: the name must end in %s", path, Endings())
	}
	return format, nil
}
