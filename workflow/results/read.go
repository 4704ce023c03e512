package results

import (
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

// entry is what one row says about one test.
type entry struct {
	at     tree.Position
	test   int // its place in the suite
	result tree.Result
	// stamp is empty if the row has none.
	stamp sheet.Stamp
	// unseen lists the classes that the test got after the sheet was exported.
	unseen []tree.NodeID
	// ran, if set, has the classes that the test is to get, as the row shows them.
	ran *tree.Test
}

// hasNewStatus reports whether the tester set a status that differs from the exported one.
func (e entry) hasNewStatus() bool {
	return e.result.Status != tree.NotRun && e.result.Status != e.stamp.Status
}

// pageReader takes the entries from one page.
type pageReader struct {
	*Merge
	page
	id       int
	statuses []int
	texts    map[sheet.Field]int
	// altered counts the rows that have other classes, but no result, and cleared those that
	// were exported with a status which the document no longer has.
	altered, cleared int
}

func hasStatus(cell string) bool {
	status, err := tree.ParseStatus(cell)
	return err != nil || status != tree.NotRun
}

func (m *Merge) read(p page) {
	if m.isForeign(p) {
		return
	}
	r := pageReader{Merge: m, page: p, texts: map[sheet.Field]int{}}
	r.id, _ = m.testIDs.idColumn(p)
	r.statuses = p.columnsOf(sheet.Status, m.testIDs.header(sheet.Status), hasStatus)
	for _, field := range sheet.ResultFields[1:] {
		columns := p.columnsOf(field, m.testIDs.header(field), func(cell string) bool { return cell != "" })
		if len(columns) > 0 {
			r.texts[field] = columns[0]
		}
	}
	if len(r.statuses) == 0 {
		m.Notes = append(m.Notes, p.header.Start.Problemf("no test in this sheet has a status"))
		r.statuses = p.fields[sheet.Status][:1]
	}
	for _, row := range p.rows {
		if idKey(row.Cell(r.id)) != idKey(p.header.Cell(r.id)) { // sheets that were pasted together repeat the header
			r.readRow(row)
		}
	}
	if r.altered > 0 {
		m.Notes = append(m.Notes, p.header.Start.Problemf(
			"rows that have no result, but other classes than their test: %d", r.altered))
	}
	if r.cleared > 0 {
		m.Notes = append(m.Notes, p.header.Start.Problemf(
			"rows that are ignored, because their result has been cleared since the export: %d", r.cleared))
	}
}

func (r *pageReader) readRow(row grid.Row) {
	var said tree.Test
	for field, column := range r.texts {
		_ = field.Read(row.Cell(column), &said) // any text will do for these
	}
	said.Result.Date = plainDate(said.Result.Date)
	id := strings.TrimSpace(row.Cell(r.id))
	isBlank := said.Result == tree.Result{} &&
		!slices.ContainsFunc(r.statuses, func(column int) bool { return hasStatus(row.Cell(column)) })
	place, found := r.find(row, id, isBlank)
	if !found {
		return
	}
	test := r.suite().Tests[place]
	e := entry{test: place, result: said.Result, stamp: r.stamp(row)}
	change, isChanged := r.compareClasses(row, test, &e)
	if isBlank {
		if isChanged {
			r.altered++
		}
		return
	}
	for _, column := range r.statuses {
		var err error
		e.at = row.Position(column)
		e.result.Status, err = tree.ParseStatus(row.Cell(column))
		switch {
		case err != nil && slices.Contains(test.Extra, row.Cell(column)):
			// The suite was imported with this text, such as "In progress".
			r.entries[place] = append(r.entries[place], e)
		case err != nil:
			r.doubt(Unreadable, e.at.Problemf("%s: %v", id, err))
		case isChanged && e.hasNewStatus() && e.result.Status != test.Result.Status:
			problem := change.Position.Problemf("%s %s in the sheet, but %s", id, e.result.Status, change.Message)
			r.doubt(Changed, problem, r.optionsFor(row, test, e)...)
		case e.result.Status != tree.NotRun && !e.hasNewStatus() && test.Result.Status == tree.NotRun:
			r.cleared++
		case !e.hasNewStatus() && e.stamp.HasTextsOf(e.result):
			// The row is unchanged, and the document may have been edited since the export.
		default:
			r.entries[place] = append(r.entries[place], e)
		}
	}
}

// find returns the place of a row's test, or else tells why there is none.
func (r *pageReader) find(row grid.Row, id string, isBlank bool) (int, bool) {
	place, known := r.testIDs.places[idKey(id)]
	_, notOurs := tree.ParseTestID(id)
	switch {
	case known && place >= 0:
		return place, true
	case isBlank && (known || notOurs != nil): // a title, a total or a footer
	case isBlank:
		r.Notes = append(r.Notes,
			row.Position(r.id).Problemf("%q has no test %s; the row has no result", r.suite().Name, id))
	case known:
		r.doubt(Unknown, row.Position(r.id).Problemf("several tests of %q have the ID %s", r.suite().Name, id))
	case id == "":
		r.doubt(Unknown, row.Position(r.id).Problemf("this row has a result, but no ID"))
	default:
		r.doubt(Unknown, row.Position(r.id).Problemf("%q has no test %s", r.suite().Name, id))
	}
	return 0, false
}
