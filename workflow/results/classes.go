package results

import (
	"fmt"
	"slices"
	"strings"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/tree"
)

// compareClasses returns the first way in which a row's classes differ from its test's. The test
// may also have gained classes since the export, which the stamp tells: those go into e.unseen.
func (r *pageReader) compareClasses(row grid.Row, test tree.Test, e *entry) (change tree.Problem, isChanged bool) {
	for _, class := range test.Classes {
		r.unshown[r.index.Parent(class).ID] = class
	}
	defer clear(r.unshown)
	isOutdated := e.stamp.Digest != "" && e.stamp.Digest != sheet.StampOf(r.index, e.stamp.Suite, test).Digest
	for column, classification := range r.classifications {
		cell := row.Cell(column)
		class := r.unshown[classification]
		if classification == 0 || strings.TrimSpace(cell) == "" && (class == 0 || isOutdated) {
			continue
		}
		r.unshown[classification] = 0
		if !isChanged && !r.fits(cell, classification, class, test) {
			change = row.Position(column).
				Problemf("there %s is %q, and the test has %s", r.index.Path(classification), cell, r.quote(class))
			isChanged = true
		}
	}
	if !isOutdated {
		return change, isChanged
	}
	unseen := slices.DeleteFunc(slices.Clone(test.Classes), func(class tree.NodeID) bool {
		return r.unshown[r.index.Parent(class).ID] == 0
	})
	if len(test.Classes)-len(unseen) < e.stamp.Classes { // a renamed classification has its old header
		unseen = slices.DeleteFunc(unseen, func(class tree.NodeID) bool { return r.showsElsewhere(row, class) })
	}
	shown := len(test.Classes) - len(unseen)
	if shown > 0 { // a sheet without classes cannot tell which are new
		e.unseen = unseen
	}
	if !isChanged && len(unseen) > 0 && shown != e.stamp.Classes {
		return row.Start.Problemf("the test has got other classes since the sheet was exported"), true
	}
	return change, isChanged
}

// fits reports whether a cell stands for a test's class, in any way that a spreadsheet may have
// respelt it, or for one that the test ran with before it was removed.
func (r *pageReader) fits(cell string, classification, class tree.NodeID, test tree.Test) bool {
	if class == 0 {
		return slices.ContainsFunc(test.Former, func(former tree.FormerClass) bool { return former.Class == cell })
	}
	name := r.index.Node(class).Name
	// A workbook that was saved as CSV has no guards.
	return cell == name || cell == sheet.Unguard(name) || r.matcher.ClassOf(classification, cell) == class
}

// showsElsewhere reports whether a class's name is in a column that stands for nothing else.
func (r *pageReader) showsElsewhere(row grid.Row, class tree.NodeID) bool {
	return slices.ContainsFunc(r.others, func(column int) bool { return row.Cell(column) == r.index.Node(class).Name })
}

func (r *pageReader) quote(class tree.NodeID) string {
	if class == 0 {
		return "no class"
	}
	return fmt.Sprintf("%q", r.index.Node(class).Name)
}

// optionsFor returns the ways to take a result that is for other classes than its test has.
func (r *pageReader) optionsFor(row grid.Row, test tree.Test, e entry) []Option {
	options := []Option{{Label: "Take it for the test as it is", Status: e.result.Status, entries: []entry{e}}}
	ran, isUsable := r.asShown(row, test, e.unseen)
	if isUsable && e.result.Status.IsExecuted() && !test.Result.Status.IsExecuted() {
		e.ran = &ran
		options = append(
			options,
			Option{
				Label:   "Take it with the sheet's classes",
				Status:  e.result.Status,
				AsRun:   true,
				entries: []entry{e},
			},
		)
	}
	return options
}

// asShown returns a test with a row's classes, of which those that the tree lacks count as removed.
// It is not usable if nothing would change, or the row has a class of a refinement that does not apply.
func (r *pageReader) asShown(row grid.Row, test tree.Test, unseen []tree.NodeID) (ran tree.Test, isUsable bool) {
	own := map[tree.NodeID]tree.NodeID{}
	for _, class := range test.Classes {
		if !slices.Contains(unseen, class) {
			own[r.index.Parent(class).ID] = class
		}
	}
	for _, classification := range r.index.Classifications() { // a refinement comes after its class
		class := own[classification.ID]
		above := r.index.ClassAbove(classification.ID)
		applies := above == nil || slices.Contains(ran.Classes, above.ID)
		if column := slices.Index(r.classifications, classification.ID); column >= 0 {
			switch cell := row.Cell(column); {
			case strings.TrimSpace(cell) == "":
				class = 0
			case !applies:
				return tree.Test{}, false
			default:
				class = r.matcher.ClassOf(classification.ID, cell)
				if class == 0 {
					ran.Former = append(
						ran.Former,
						tree.FormerClass{
							Classification: r.index.Path(classification.ID),
							Class:          strings.TrimSpace(cell),
						},
					)
				}
			}
		}
		if class != 0 && applies {
			ran.Classes = append(ran.Classes, class)
		}
	}
	slices.Sort(ran.Classes)
	return ran, len(ran.Former) > 0 || !slices.Equal(ran.Classes, test.Classes)
}
