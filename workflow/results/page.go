package results

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

// page is the table in a sheet of a returned file.
type page struct {
	path   string
	header grid.Row
	// fields has the field that each header names, or nothing.
	fields []sheet.Field
	rows   []row
	// goal is what the file says that its suite covers.
	goal tree.Settings
}

// row is a row of a page, with its stamp if it has one.
type row struct {
	grid.Row
	stamp sheet.Stamp
	// state counts from 1, and is zero unless the row is that of a state.
	state int
	// states has the rows that show the states of a sequence, and notedStates those that have its results.
	// They differ for a row that a tester has added.
	states, notedStates []row
}

func (r row) text(column int) string { return strings.TrimSpace(r.Cell(column)) }

// pagesOf finds the tables of a file, and lists the sheets that are not read.
func (m *Merged) pagesOf(file File) []*page {
	isWorkbook := slices.ContainsFunc(file.Sheets, func(s grid.Sheet) bool { return s.Name == sheet.TestsSheet })
	var pages []*page
	var unread []grid.Sheet
	for _, s := range file.Sheets {
		if len(s.Rows) == 0 || isWorkbook && slices.Contains(sheet.ReadOnlySheets, s.Name) {
			continue
		}
		if p := findPage(file.Path, s); p != nil {
			pages = append(pages, p)
		} else {
			unread = append(unread, s)
		}
	}
	if len(pages) == 0 {
		refusal := tree.Position{File: file.Path}.Problemf("no sheet has a header with the columns ID and Status")
		m.LeftOut = append(m.LeftOut, refusal)
		return nil
	}
	exported := firstRound(pages...)
	for _, s := range unread {
		const text = "this sheet is not read, as it has no header with the columns ID and Status"
		problem := s.Rows[0].Start.Problemf(text)
		if exported.Suite == "" {
			m.Notes = append(m.Notes, problem)
		} else { // then a tester has added it
			m.leaveOut(problem)
		}
	}
	for _, p := range pages {
		p.fillInRounds(exported)
		p.goal = goalIn(file.Sheets)
	}
	return pages
}

func findPage(path string, s grid.Sheet) *page {
	const searchedRows = 30 // more than any title above a header
	for at, header := range s.Rows[:min(len(s.Rows), searchedRows)] {
		p := &page{path: path, header: header, fields: make([]sheet.Field, len(header.Cells))}
		for i, cell := range header.Cells {
			if strings.TrimSpace(cell) != "" {
				p.fields[i] = sheet.FieldOf(cell)
			}
		}
		if p.has(sheet.ID) && p.has(sheet.Status) || p.has(sheet.Fingerprint) {
			p.addRows(s.Rows[at+1:])
			return p
		}
	}
	return nil
}

func (p *page) has(field sheet.Field) bool { return slices.Contains(p.fields, field) }

func (p *page) headerOf(column int) string { return strings.TrimSpace(p.header.Cell(column)) }

// columnsOf lists the columns whose headers name a field.
func (p *page) columnsOf(field sheet.Field) []int {
	var columns []int
	for i, named := range p.fields {
		if named == field {
			columns = append(columns, i)
		}
	}
	return columns
}

func (p *page) addRows(rows []grid.Row) {
	stampColumns := p.columnsOf(sheet.Fingerprint)
	for _, cells := range rows {
		if slices.Equal(cells.Cells, p.header.Cells) { // sheets that were pasted together repeat the header
			continue
		}
		r := row{Row: cells}
		for _, column := range stampColumns {
			if stamp := sheet.ParseStamp(r.Cell(column)); stamp.Round.Suite != "" {
				r.stamp = stamp
			}
		}
		p.rows = append(p.rows, r)
	}
}

func firstRound(pages ...*page) tree.RoundID {
	for _, p := range pages {
		for _, r := range p.rows {
			if r.stamp.Round.Suite != "" {
				return r.stamp.Round
			}
		}
	}
	return tree.RoundID{}
}

// fillInRounds gives the rows that a tester has added the round of the rows above them, or else that of their file.
func (p *page) fillInRounds(ofFile tree.RoundID) {
	round := firstRound(p)
	if round.Suite == "" {
		round = ofFile
	}
	for i := range p.rows {
		if own := p.rows[i].stamp.Round; own.Suite != "" {
			round = own
		}
		p.rows[i].stamp.Round = round
	}
}

// part is the rows of a page that belong to one round. That is empty for a file without fingerprints.
type part struct {
	page
	round tree.RoundID
}

func (p *page) byRound() []part {
	parts := []part{{page: *p, round: firstRound(p)}}
	parts[0].rows = nil
	for _, r := range p.rows {
		at := slices.IndexFunc(parts, func(known part) bool { return known.round == r.stamp.Round })
		if at < 0 {
			at = len(parts)
			parts = append(parts, part{page: *p, round: r.stamp.Round})
			parts[at].rows = nil
		}
		parts[at].rows = append(parts[at].rows, r)
	}
	return parts
}

// knownIDs counts the rows that name a test, in the column of IDs where they are most.
func (p *page) knownIDs(tests *testFinder) int {
	most := 0
	for _, column := range p.columnsOf(sheet.ID) {
		most = max(most, p.countCells(column, tests.knows))
	}
	return most
}

func (p *page) countCells(column int, holds func(text string) bool) int {
	count := 0
	for _, r := range p.rows {
		if holds(r.text(column)) {
			count++
		}
	}
	return count
}
