package table

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"espalier/internal/spelling"
	"espalier/tree"
	"espalier/tree/format/grid"
	"espalier/tree/sheet"
)

var (
	remarkHeader = regexp.MustCompile(`(?i)^(comments?|notes?|remarks?|description|steps|tester|defects?|expected([ _]?results?)?|actual[ _]?results?)$`)
	statusHeader = regexp.MustCompile(`(?i)^(test[ _]?)?(status|result|verdict)$`)
	statusWord   = regexp.MustCompile(`(?i)^(pass(ed)?|fail(ed)?|blocked|skipped|not run|no run|untested)$`)
)

// assignColumns decides which columns are classifications. Without a model, it makes them.
func (r *reader) assignColumns(root *tree.Node) error {
	width := len(r.header.Cells)
	for _, row := range r.rows {
		width = max(width, len(row.Cells))
	}
	r.columns = make([]*tree.Column, width)
	for i := range r.columns {
		header := strings.TrimSpace(r.header.Cell(i))
		used := slices.IndexFunc(r.rows, func(row grid.Row) bool { return strings.TrimSpace(row.Cell(i)) != "" })
		if header == "" && used >= 0 && (i > 0 || !r.isBookkeeping(i)) {
			return r.rows[used].Position(i).Problemf("this cell has no header above it on line %d; name its column, or put quotes around a cell with a separator in it", r.header.Start.Line)
		} else if header != "" || used >= 0 {
			r.columns[i] = &tree.Column{Extra: header}
		}
	}
	assign := r.matchModel
	if r.index == nil {
		assign = func() error { return r.makeModel(root) }
	}
	if err := assign(); err != nil {
		return err
	}
	var extras []string
	for _, column := range r.columns {
		if column != nil && column.IsExtra() {
			extras = append(extras, strconv.Quote(column.Extra))
		}
	}
	if len(extras) > 0 {
		r.notes = append(r.notes, r.header.Start.Problemf("carried along, but not counted as classifications: %s", strings.Join(extras, ", ")))
	}
	return nil
}

// distinct returns the different cells of a column in the order in which they first occur, and
// the number of cells that are not empty.
func (r *reader) distinct(column int) (cells []string, rows []grid.Row, filled int) {
	seen := map[string]bool{}
	for _, row := range r.rows {
		if cell := strings.TrimSpace(row.Cell(column)); cell != "" && (cell != "*" || !r.anyClass) {
			if filled++; !seen[norm.NFC.String(cell)] {
				seen[norm.NFC.String(cell)], cells, rows = true, append(cells, cell), append(rows, row)
			}
		}
	}
	return cells, rows, filled
}

// isBookkeeping reports whether a column is about the tests rather than part of them.
// Names like Status are also common for classifications, so the cells must agree.
func (r *reader) isBookkeeping(column int) bool {
	header := strings.TrimSpace(r.header.Cell(column))
	cells, _, filled := r.distinct(column)
	switch {
	case sheet.IsIDHeader(header):
		return len(cells)*10 >= filled*9
	case statusHeader.MatchString(header):
		return !slices.ContainsFunc(cells, func(cell string) bool { return !statusWord.MatchString(cell) })
	case remarkHeader.MatchString(header), r.holdsDurations(column):
		return true
	default:
		return filled == 0
	}
}

func (r *reader) makeModel(root *tree.Node) error {
	last := root.ID
	for i, column := range r.columns {
		if column == nil || r.isBookkeeping(i) {
			continue
		}
		last++
		classification := &tree.Node{ID: last, Kind: tree.Classification, Name: column.Extra, Position: r.header.Position(i)}
		root.Children, *column = append(root.Children, classification), tree.Column{Classification: last}
		cells, rows, _ := r.distinct(i)
		spellings := map[string]string{}
		for n := 0; n < len(cells) && int(last) <= 2*tree.MaxNodes; n++ {
			last++
			class := &tree.Node{ID: last, Kind: tree.Class, Name: cells[n], Position: rows[n].Position(i)}
			classification.Children = append(classification.Children, class)
			if other, ok := spellings[gist(class.Name)]; ok {
				r.notes = append(r.notes, class.Position.Problemf("%q and %q are nearly the same, but count as two classes; spell them alike if they are one", other, class.Name))
			}
			spellings[gist(class.Name)] = class.Name
		}
	}
	if len(root.Children) == 0 {
		return r.header.Start.Problemf("no column of this table holds classes")
	}
	r.index = tree.NewIndex(root)
	return root.Validate()
}

// gist is the same for spellings that a person would take for one.
func gist(name string) string { return strings.TrimRight(strings.ToLower(norm.NFKC.String(name)), ".") }

func (r *reader) matchModel() error {
	matched := map[tree.NodeID]bool{}
	for i, column := range r.columns {
		if column == nil {
			continue
		}
		id, err := r.classification(r.header.Cell(i))
		_, isUnknown := errors.AsType[*spelling.UnknownError](err)
		switch {
		case isUnknown:
		case err != nil:
			return r.header.Position(i).Problemf("%v", err)
		case matched[id]:
			return r.header.Position(i).Problemf("the column %q occurs twice; rename or remove one", column.Extra)
		default:
			matched[id], *column = true, tree.Column{Classification: id}
		}
	}
	var missing []string
	for _, classification := range r.index.Classifications() {
		if !matched[classification.ID] {
			missing = append(missing, r.index.Path(classification.ID))
		}
	}
	return r.checkMissing(missing, len(matched))
}

func (r *reader) checkMissing(missing []string, matched int) error {
	for i, column := range r.columns {
		if column != nil && column.IsExtra() && !r.isBookkeeping(i) {
			if unknown := spelling.Unknown("classification", column.Extra, missing); unknown.IsTypo() || matched == 0 {
				return r.header.Position(i).Problemf("%v", unknown)
			}
		}
	}
	if matched == 0 {
		return r.header.Start.Problemf("no column of this table is a classification of the model")
	}
	if len(missing) > 0 {
		r.notes = append(r.notes, r.header.Start.Problemf("the table has no column for %s", strings.Join(missing, ", ")))
	}
	return nil
}
