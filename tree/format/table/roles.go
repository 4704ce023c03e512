package table

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"espalier/internal/spelling"
	"espalier/tree"
	"espalier/tree/sheet"
)

var (
	// remarkHeader has what testers keep beside the fields that Espalier knows. $ starts PICT's result parameters.
	remarkHeader = regexp.MustCompile(`(?i)^(test[ _]?)?(actual([ _]?(result|outcome|output)s?)?|expected[ _].*|pre-?conditions?|objective|summary|` +
		`assignee|assigned to|jira.*|pass ?/ ?fail|kommentar|bemerkung(en)?|beschreibung|(erwartetes )?ergebnis|\$\pL.*):?$`)
	// planningHeader has those that are as likely to name a classification, unless the table is a test plan.
	planningHeader = regexp.MustCompile(`(?i)^(test[ _]?)?(priority|prio|owner|author|automated|ticket|estimate):?$`)
	verdict        = regexp.MustCompile(`(?i)^(pass(ed)?|not run|no run|untested)$`)
	dateCell       = regexp.MustCompile(`^(\d{1,4}|\pL{3,9})[-./ ]+(\d{1,2}|\pL{3,9})[-./, ]+\d{2,4}|^\d{5}(\.\d+)?$`)
	markCell       = regexp.MustCompile(`^[xX×•●✓✔]$`)
)

func (r *reader) assignRoles() error {
	derived := r.derivedColumns()
	r.isOurs = len(derived) > 0 || slices.ContainsFunc(r.columns, (*column).holdsStamps)
	for _, c := range derived {
		c.Use = LeftOut
	}
	open := slices.DeleteFunc(r.columnsOf(Carried), r.isMergedWithLast)
	if r.model == nil {
		r.guessRoles(open)
	}
	open, err := r.followOptions(open)
	if err == nil {
		err = r.nameUnnamed()
	}
	if err == nil && r.model != nil {
		err = r.matchModel(open)
	}
	if err != nil {
		return err
	}
	var others []string
	for _, c := range r.columnsOf(Carried) {
		if others = append(others, c.Header); r.Shape == Model {
			c.Use = LeftOut
		}
	}
	if len(others) > 0 && r.Shape == Model {
		r.notef(r.Header.Start, "left out, and not read as classifications: %s", listed(others))
	} else if len(others) > 0 {
		r.notef(r.Header.Start, "carried along, but not counted as classifications: %s", listed(others))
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

func (r *reader) guessRoles(columns []*column) {
	// Exports put "Test " before a header of theirs that a classification has taken.
	taken := map[string]bool{}
	for _, c := range columns {
		if rest, ok := strings.CutPrefix(strings.ToLower(c.Header), "test "); ok && c.field != "" {
			taken[rest] = true
		}
	}
	isPlan := slices.ContainsFunc(columns, func(c *column) bool { return c.field == sheet.Tester || c.field == sheet.Status && c.holdsResults() })
	isPastStamps := false // where testers add columns to our sheets
	for _, c := range columns {
		if c.Header != "" && c.filled > 0 && !isPastStamps && (!r.holdsNoClasses(c, isPlan) || taken[strings.ToLower(c.Header)]) {
			c.Use = Classes
		}
		isPastStamps = isPastStamps || c.holdsStamps()
	}
}

func (r *reader) holdsNoClasses(c *column, isPlan bool) bool {
	switch {
	case r.Shape == Model:
		return c.isBesideModel()
	case r.isOurs:
		return c.isBookkeeping(isPlan) || c.field == sheet.Name && c.filled < len(r.rows)
	}
	return c.isBookkeeping(isPlan) || isPlan && planningHeader.MatchString(c.Header)
}

// isBookkeeping reports whether a column is about the tests rather than part of them.
// Headers like Status are also common for classifications, so there the cells must agree.
func (c *column) isBookkeeping(isPlan bool) bool {
	const sentence = 30 // bytes
	isBare := strings.EqualFold(c.Header, string(c.field))
	switch c.field {
	case "":
		return remarkHeader.MatchString(c.Header) || c.holdsDurations() ||
			c.filled > 5 && c.isUnique() && c.share(func(cell string) bool { return len(cell) > sentence }) > 0.5
	case sheet.ID:
		return c.isUnique() || c.has(isOurID)
	case sheet.Name:
		return c.isUnique() || strings.Contains(strings.ToLower(c.Header), "test")
	case sheet.Status:
		return !isBare || c.holdsResults()
	case sheet.Date:
		return !isBare || c.share(dateCell.MatchString) > 0.5 && (isPlan || c.isUnique())
	case sheet.Duration:
		return c.holdsDurations()
	case sheet.Fingerprint:
		return c.holdsStamps()
	}
	return true
}

func (c *column) holdsResults() bool {
	return c.has(verdict.MatchString) || !c.has(func(cell string) bool {
		_, err := tree.ParseStatus(cell)
		return err != nil
	})
}

// isBesideModel reports whether a column of a model numbers its rows, or comments on them.
func (c *column) isBesideModel() bool {
	if c.field == sheet.ID {
		return c.Place == 0 && (c.filled == 0 || c.values[0].text == "1" || isOurID(c.values[0].text))
	}
	return c.field == sheet.Comment || c.field == sheet.Description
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
		c.Role, c.isChosen = role, true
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
	if c, err = r.columnNamed(entry); err != nil && r.model != nil && strings.Contains(entry, "=") {
		entry, name, _ = strings.Cut(entry, "=")
		c, err = r.columnNamed(entry)
	}
	if role.Use = Classes; err == nil && r.model != nil {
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
			return r.positionOf(c, c.values[0]).Problemf("this cell has no header above it in row %d; name its column%s", r.Header.Start.Line,
				strings.Repeat(", or put quotes around a cell with a separator in it", oneIf(isOverflow)))
		}
		c.Header, c.field = "Column "+tree.ColumnLetters(c.Place+1), ""
	}
	return nil
}

func (r *reader) matchModel(open []*column) error {
	alike := map[string][]tree.NodeID{}
	for _, classification := range r.index.Classifications() {
		key := gist(classification.Name)
		alike[key] = append(alike[key], classification.ID)
	}
	for _, c := range open {
		id, err := r.classification(r.Header.Cell(c.Place))
		if _, isUnknown := errors.AsType[*spelling.UnknownError](err); err == nil {
			c.Role = Role{Classes, id}
		} else if ids := alike[gist(c.Header)]; len(ids) == 1 {
			c.Role = Role{Classes, ids[0]}
		} else if !isUnknown {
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
	const mostCompared = 1_000_000
	for _, c := range open[:min(len(open), mostCompared/max(len(missing), 1))] {
		if c.Use == Carried && c.filled > 0 && !c.isBookkeeping(true) && !r.options.SkipUnknown {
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
