package grid

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// separators is in the order of preference: commas also occur as decimal signs, and in names.
var separators = []rune{'\t', ';', ',', '|'}

var quotedCell = lazyregexp.New(`(^|[\n\t;,|])"(?:[^"]|"")*"`)

// ReadText returns the one sheet of a CSV or TSV file, whichever separator it has.
func ReadText(file, text string) ([]Sheet, error) {
	if ListsConfigurations(text) {
		return []Sheet{{Rows: configurations(file, text)}}, nil
	}
	separator, isNamed := separatorOf(text)
	if isNamed {
		text = text[len(separatorLine):]
	}
	rows, err := splitBy(file, text, separator)
	if err != nil {
		return nil, err
	}
	return []Sheet{{Rows: rows}}, nil
}

// separatorLine is Excel's way to name the separator, in the first line.
const separatorLine = "sep=;"

func separatorOf(text string) (separator rune, isNamed bool) {
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len(separatorLine) && strings.HasPrefix(first, "sep=") {
		return rune(first[len(first)-1]), true
	}
	return likeliestSeparator(text), false
}

// likeliestSeparator returns the one that splits the most of the first lines into the same number of cells.
func likeliestSeparator(text string) rune {
	const sampledLines, sampledBytes = 50, 1 << 20 // enough to get past a title, and quick in a large file
	// The lines of a quoted cell would count as rows for any separator but the right one.
	sample := quotedCell.ReplaceAllString(text[:min(len(text), sampledBytes)], "${1}x")
	best := separators[0]
	bestLines := 0
	for _, separator := range separators {
		winsTie := isPunctuation(sample, best) && !isPunctuation(sample, separator)
		reader := newCSVReader(strings.NewReader(sample), separator)
		reader.LazyQuotes = true
		lines := map[int]int{} // by number of cells
		for range sampledLines {
			if cells, err := reader.Read(); err == nil && len(cells) > 1 {
				lines[len(cells)]++
				if lines[len(cells)] > bestLines || lines[len(cells)] == bestLines && winsTie {
					best = separator
					bestLines = lines[len(cells)]
				}
			}
		}
		if separator == '\t' && len(lines) > 0 && strings.Count(text, "\t")*2 >= strings.Count(text, "\n") {
			return separator // even where trailing tabs were trimmed
		}
	}
	return best
}

// isPunctuation reports whether a space follows a sign each time, as in the cell "cash; card".
func isPunctuation(text string, sign rune) bool {
	return sign != '\t' && strings.Count(text, string(sign)) == strings.Count(text, string(sign)+" ")
}

func newCSVReader(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// splitBy reads quotes as CSV has them. But PICT writes tabs without quoting, so there quotes are
// part of a name, unless the first cell has them, or they stand where a spreadsheet needs them.
func splitBy(file, text string, separator rune) ([]Row, error) {
	rows, err := splitQuoted(file, text, separator, false)
	if separator != '\t' {
		if errors.Is(err, csv.ErrBareQuote) { // as in 27" monitor
			rows, err = splitQuoted(file, text, separator, true)
		}
		if parseError, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, unclosedQuote(file, parseError)
		}
		return rows, err
	}
	spansCells := func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.ContainsAny(cell, "\t\n") })
	}
	if err == nil && (strings.HasPrefix(text, `"`) || slices.ContainsFunc(rows, spansCells) || needsItsQuotes(text)) {
		return rows, nil
	}
	rows = nil
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) != "" {
			start := tree.Position{File: file, Line: i + 1, Column: 1}
			rows = append(rows, Row{Cells: strings.Split(line, "\t"), Start: start})
		}
	}
	return rows, nil
}

func unclosedQuote(file string, err *csv.ParseError) error {
	return tree.Position{File: file, Line: err.StartLine}.Problemf(
		"a quoted cell in this row does not end properly; close it, and double any quotes inside it")
}

// needsItsQuotes reports whether each quoted cell of tab-separated text has a quote or a separator in it.
// Excel quotes those and no others.
func needsItsQuotes(text string) bool {
	isQuoted := false
	for cell := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\t' || r == '\n' }) {
		if inner, hasQuote := strings.CutPrefix(cell, `"`); hasQuote {
			if !strings.ContainsAny(strings.TrimSuffix(inner, `"`), `",;`) {
				return false
			}
			isQuoted = true
		}
	}
	return isQuoted
}

func splitQuoted(file, text string, separator rune, lazy bool) ([]Row, error) {
	reader := newCSVReader(strings.NewReader(text), separator)
	reader.LazyQuotes = lazy
	var rows []Row
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		unguard(cells, separator)
		line, _ := reader.FieldPos(0)
		row := Row{Cells: cells, Start: tree.Position{File: file, Line: line, Column: 1}}
		if row.Filled() > 0 {
			rows = append(rows, row)
		}
	}
}
