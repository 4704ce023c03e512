package table

import (
	"errors"
	"slices"
	"strings"

	"espalier/format/sheet"
	"espalier/internal/spelling"
	"espalier/tree"
)

func (r *reader) assignRoles() error {
	r.isExported = slices.ContainsFunc(r.columns, func(c *column) bool { return c.holdsFigures() || c.holdsStamps() })
	for _, c := range r.derivedColumns() {
		c.Use = LeftOut
	}
	open := slices.DeleteFunc(r.columnsOf(Carried), r.isMergedWithLast)
	open = slices.DeleteFunc(open, (*column).namesOutput) // they never hold inputs
	if r.model == nil {
		r.guessRoles(open)
	}
	open, err := r.followOptions(open)
	if err != nil {
		return err
	}
	if err := r.nameUnnamed(); err != nil {
		return err
	}
	if r.model != nil {
		if err := r.matchModel(open); err != nil {
			return err
		}
	}
	var others []string
	for _, c := range r.columnsOf(Carried) {
		isOurs := r.Turned != nil && (c.Header == string(sheet.ID) || c.Header == string(sheet.Expected))
		if !isOurs {
			others = append(others, c.Header)
		}
		if !r.Shape.HasTests() {
			c.Use = LeftOut
		}
	}
	if len(others) > 0 && !r.Shape.HasTests() {
		r.notef(r.Header.Start, "left out, and not read as classifications: %s", listed(others))
	} else if len(others) > 0 {
		r.notef(r.Header.Start, "kept as extra columns, which are not classifications: %s", listed(others))
	}
	return nil
}

// isMergedWithLast leaves out a column that only repeats the one before it, as merged cells do.
func (r *reader) isMergedWithLast(c *column) bool {
	if r.Sheet.Name == "" || c.Header == "" || c.Header != strings.TrimSpace(r.Header.Cell(c.Place-1)) {
		return false
	}
	for _, row := range r.rows {
		if cell := row.Cell(c.Place); cell != "" && cell != row.Cell(c.Place-1) {
			return false
		}
	}
	c.Use = LeftOut
	return true
}

// followOptions gives the columns the roles that the user chose. It returns those of open that are still open.
func (r *reader) followOptions(open []*column) ([]*column, error) {
	chosen := map[*column]Role{}
	if len(r.options.Columns) > 0 {
		for _, c := range open {
			chosen[c] = Role{Use: Carried}
		}
	}
	for _, entry := range r.options.Columns {
		c, role, err := r.classColumn(entry)
		if err != nil {
			return nil, r.Header.Start.Problemf("%v", err)
		}
		chosen[c] = role
	}
	for _, header := range r.options.Extra {
		c, err := r.columnNamed(header)
		if err != nil {
			return nil, r.Header.Start.Problemf("%v", err)
		}
		chosen[c] = Role{Use: Carried}
	}
	for _, c := range r.columns {
		if role, isChosen := r.options.Roles[c.Place]; isChosen {
			chosen[c] = role
		}
	}
	for c, role := range chosen {
		c.Role = role
		c.isChosen = true
	}
	return slices.DeleteFunc(open, func(c *column) bool { return c.isChosen }), nil
}

func (r *reader) columnNamed(header string) (*column, error) {
	var headers []string
	for _, c := range r.columns {
		headers = append(headers, c.Header)
	}
	header, err := spelling.Choose("column", strings.TrimSpace(header), headers)
	if err != nil {
		return nil, err
	}
	return r.columns[slices.Index(headers, header)], nil
}

// classColumn reads an entry of [Options.Columns].
func (r *reader) classColumn(entry string) (c *column, role Role, err error) {
	name := entry
	c, err = r.columnNamed(entry)
	if err != nil && r.model != nil && strings.Contains(entry, "=") {
		entry, name, _ = strings.Cut(entry, "=")
		c, err = r.columnNamed(entry)
	}
	role.Use = Classes
	if err == nil && r.model != nil {
		role.Classification, err = r.classification(name)
	}
	return c, role, err
}

// nameUnnamed gives a header to the columns that have none, but for a first one that numbers the rows.
func (r *reader) nameUnnamed() error {
	for _, c := range r.columns {
		if c.Header != "" || c.Place == 0 && c.isUnique() && c.Use != Classes {
			continue
		}
		isOverflow := r.Sheet.Name == "" && c.Place >= len(r.Header.Cells)
		if !c.isChosen && c.filled > 0 && (isOverflow || 2*c.filled > len(r.rows)) {
			advice := "name its column"
			if isOverflow {
				advice += ", or put quotes around a cell with a separator in it"
			}
			return r.positionOf(c, c.values[0]).Problemf(
				"this cell has no header above it in row %d; %s", r.Header.Start.Line, advice)
		}
		c.Header = "Column " + tree.ColumnLetters(c.Place+1)
		c.field = ""
	}
	return nil
}

func (r *reader) matchModel(open []*column) error {
	alike := map[string][]tree.NodeID{}
	for _, classification := range r.index.Classifications() {
		key := simplified(classification.Name)
		alike[key] = append(alike[key], classification.ID)
	}
	for _, c := range open {
		id, err := r.classification(r.Header.Cell(c.Place))
		_, isUnknown := errors.AsType[*spelling.UnknownError](err)
		similar := alike[simplified(c.Header)]
		switch {
		case errors.Is(err, errOutput):
		case err == nil:
			c.Role = Role{Classes, id}
		case len(similar) == 1:
			c.Role = Role{Classes, similar[0]}
		case !isUnknown:
			return r.Header.Position(c.Place).Problemf("%v", err)
		}
	}
	matched := map[tree.NodeID]bool{}
	for _, c := range r.columnsOf(Classes) {
		if matched[c.Classification] {
			return r.Header.Position(c.Place).Problemf("the column %q occurs twice; rename or remove one", c.Header)
		}
		matched[c.Classification] = true
	}
	var missing []string
	for _, classification := range r.index.Classifications() {
		if !matched[classification.ID] {
			missing = append(missing, r.index.Path(classification.ID))
		}
	}
	return r.checkMissing(open, missing, len(matched))
}

func (r *reader) checkMissing(open []*column, missing []string, matched int) error {
	const mostCompared = 1_000_000 // pairs of names, so that the search for typing errors stays quick
	for _, c := range open[:min(len(open), mostCompared/max(len(missing), 1))] {
		if c.Use == Carried && c.filled > 0 && !c.isMetadata(true) && !r.options.SkipUnknown {
			if unknown := spelling.Unknown("classification", c.Header, missing); unknown.IsTypo() || matched == 0 {
				return r.Header.Position(c.Place).Problemf("%v", unknown)
			}
		}
	}
	if matched == 0 {
		return r.Header.Start.Problemf("no column of this table is a classification of the model")
	}
	if len(missing) > 0 {
		r.notef(r.Header.Start, "the table has no column for %s", listed(missing))
	}
	return nil
}
