package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/internal/decimal"
	"espalier/internal/spelling"
	"espalier/internal/wording"
	"espalier/tree"
)

// notApplicable is what people write under a refinement that is not part of a test.
var notApplicable = []string{"-", "--", "–", "—", "n/a", "na", "n.a."}

// classOf returns the class that a row has in a column, or 0 for an open choice.
func (r *reader) classOf(c *column, row grid.Row) (tree.NodeID, error) {
	if c.Place >= len(row.Cells) || strings.TrimSpace(row.Cells[c.Place]) == "" {
		return r.emptyClass(c), nil
	}
	cell := row.Cells[c.Place]
	if r.model == nil {
		return c.classes[keyOf(cell)], nil
	}
	if class, isKnown := c.classes[cell]; isKnown {
		return class, nil
	}
	class, err := r.spelledClass(c.Classification, cell)
	unknown, isUnknown := errors.AsType[*spelling.UnknownError](err)
	// 1.000 may be one or a thousand, and only a class of exactly that name decides it.
	name := strings.TrimSpace(cell)
	if isUnknown || err == nil && grouped.MatchString(name) && r.index.Node(class).Name != name {
		switch found := r.convertedClasses(c, name); {
		case len(found) == 1:
			class = found[0].ID
			err = nil
			r.notef(row.Position(c.Place), "%q is read as the class %q, here and below", name, found[0].Name)
		case len(found) > 1:
			err = fmt.Errorf("%q may be the class %q or %q; "+
				"format the column as text, and type the one that is meant", name, found[0].Name, found[1].Name)
		case isUnknown:
			class, err = r.resolveUnknown(c, row, unknown)
		}
	}
	if err != nil {
		cause, _ := errors.AsType[tree.Problem](err) // any other error has no remedy
		return 0, row.Position(c.Place).Problemf("%v", err).WithRemedy(cause.Remedy)
	}
	c.classes[cell] = class
	return class, nil
}

// resolveUnknown returns the class for a cell that names none, or 0 for an open choice.
func (r *reader) resolveUnknown(c *column, row grid.Row, unknown *spelling.UnknownError) (tree.NodeID, error) {
	name := strings.TrimSpace(row.Cells[c.Place])
	meant, isTypo := unknown.Meant()
	isRefinement := r.index.ClassAbove(c.Classification) != nil
	switch {
	case name == "*", isRefinement && slices.Contains(notApplicable, strings.ToLower(name)):
		return 0, nil
	case isTypo && r.options.FixTypos:
		r.notef(row.Position(c.Place), "%q is read as the class %q, here and below", name, meant)
		return r.index.ClassOf(c.Classification, meant)
	case r.options.SkipUnknown:
		r.notef(row.Position(c.Place), "this choice is left open, here and below: %v", unknown)
		return 0, nil
	case isTypo:
		return 0, unknown
	}
	return 0, tree.Problem{Message: unknown.Error(), Remedy: tree.SkipUnknownClasses}
}

// emptyClass returns the class that stands for an empty value of a PICT model, or 0.
func (r *reader) emptyClass(c *column) tree.NodeID {
	class, isKnown := c.classes[""]
	if !isKnown && r.model != nil {
		// In a refinement, an empty cell says that it does not apply.
		if r.index.ClassAbove(c.Classification) == nil {
			class, _ = r.index.ClassOf(c.Classification, "")
		}
		c.classes[""] = class
	}
	return class
}

// spelledClass finds a cell's class, also as PICT marks an invalid one and as spreadsheets quote and space names.
func (r *reader) spelledClass(classification tree.NodeID, cell string) (tree.NodeID, error) {
	class, err := r.index.ClassOf(classification, cell)
	if err == nil {
		return class, nil
	}
	name := strings.TrimSpace(cell)
	pointed, _ := decimal.Normalize(name) // an ambiguous number matches nothing
	unquoted := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(name, `"`), `"`), `""`, `"`)
	spellings := []string{
		name, strings.TrimPrefix(name, "~"), unquoted, `"` + name + `"`, pointed, wording.OneLine(name),
	}
	for _, other := range spellings {
		if class, err := r.index.ClassOf(classification, other); err == nil {
			return class, nil
		}
	}
	return 0, err
}

// convertedClasses returns the classes whose names a spreadsheet may have converted to this cell.
func (r *reader) convertedClasses(c *column, cell string) (found []*tree.Node) {
	if c.converted == nil {
		c.converted = map[string][]convertedClass{}
		for _, class := range r.index.Node(c.Classification).Children {
			for _, name := range r.index.NamesOf(class) {
				for _, meaning := range meaningsOfName(name) {
					c.converted[meaning.key] = append(c.converted[meaning.key], convertedClass{class, meaning})
				}
			}
		}
	}
	for _, meaning := range meaningsOfCell(cell) {
		for _, other := range c.converted[meaning.key] {
			if (!meaning.isGuess || !other.isGuess) && !slices.Contains(found, other.class) {
				found = append(found, other.class)
			}
		}
	}
	return found
}

type convertedClass struct {
	class *tree.Node
	meaning
}

// Matcher finds the classes that cells stand for, as [Read] does: also where a spreadsheet has
// made a number or a date of a name.
type Matcher struct {
	reader  *reader
	columns map[tree.NodeID]*column
}

// NewMatcher returns a matcher for the classes of a document.
func NewMatcher(doc *tree.Document, index *tree.Index) *Matcher {
	return &Matcher{&reader{model: doc, index: index, noted: map[string]int{}}, map[tree.NodeID]*column{}}
}

// ClassOf returns the class of a classification that a cell stands for, or zero.
func (m *Matcher) ClassOf(classification tree.NodeID, cell string) tree.NodeID {
	c := m.columns[classification]
	if c == nil {
		c = &column{classes: map[string]tree.NodeID{}}
		c.Classification = classification
		m.columns[classification] = c
	}
	class, _ := m.reader.classOf(c, grid.Row{Cells: []string{cell}}) // it is zero with an error
	c.classes[cell] = class
	return class
}
