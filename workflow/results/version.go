package results

import (
	"slices"
	"strconv"
	"strings"

	"espalier/format/sheet"
	"espalier/format/table"
	"espalier/internal/digest"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// runOf returns the run for an entry, with what its test was when it was handed out.
func (r *reader) runOf(row row, test tree.Test, e entry) *tree.Run {
	run := &tree.Run{Test: test.ID, Result: e.Result, Extra: e.extra, Origin: tree.FromTable}
	isEdited := false
	switch stamp := row.stamp; {
	case e.isEcho: // the document may have lost that run, or not have got it yet
		run.After = slices.DeleteFunc(slices.Clone(stamp.Runs), func(id tree.RunID) bool { return id == stamp.Shown })
		run.Version, _ = r.stampedVersion(row, test)
	case stamp.IsExact():
		run.Origin = tree.FromSheet
		run.After = stamp.Runs
		run.Version, isEdited = r.stampedVersion(row, test)
	case stamp.Old != nil:
		run.Origin = tree.FromOldSheet
		if stamp.Old.Status != tree.NotRun {
			run.After = []tree.RunID{runs.OldRunWith(stamp.Old.Status)}
		}
		fallthrough
	default:
		run.Version, run.Unseen = r.shownVersion(row, test)
	}
	run.ID = r.idOf(row, run, e, isEdited)
	return run
}

// idOf depends only on the row, and not on the document, so that a row is recognised after any change of the tree.
func (r *reader) idOf(row row, run *tree.Run, e entry, isEdited bool) tree.RunID {
	switch stamp := row.stamp; {
	case e.isEcho:
		return stamp.Shown
	case stamp.IsExact() && !isEdited:
		return runs.NewID(r.round, run, stamp.Test.String(), stamp.Digest.String())
	default:
		return runs.NewID(r.round, run, idKey(row.text(r.id)), r.sumOfCells(row).Short(tree.DigestLength))
	}
}

// sumOfCells covers what a row shows of its test.
func (r *reader) sumOfCells(row row) digest.Sum {
	var sum digest.Sum
	for _, field := range []sheet.Field{sheet.Steps, sheet.Expected} {
		if column, has := r.fields[field]; has {
			sum += digest.Of(string(field), wording.OneLine(row.text(column)))
		}
	}
	for _, column := range r.classes {
		if text := row.text(column.place); text != "" {
			sum += digest.Of(r.headerOf(column.place), text)
		}
	}
	for _, state := range row.states {
		if own := r.sumOfCells(state); own != 0 {
			sum += digest.Of(strconv.Itoa(state.state), own.Short(tree.DigestLength))
		}
	}
	return sum
}

// stampedVersion returns the version that a row's stamp names, unless the tester has changed a class in the row.
func (r *reader) stampedVersion(row row, test tree.Test) (version *tree.Version, isEdited bool) {
	ran, isSame := r.asStamped(row, test)
	if _, column := r.changedCell(row, ran); isSame && column >= 0 {
		return r.unlikeAnyTest(row), true
	} else if isSame {
		return r.comparer.Version(ran.Test, ran.Former), false
	}
	version = r.versionInCells(row)
	if version.Classes != nil {
		version.AddFormer(r.formerIn(row))
	}
	version.Digest = row.stamp.Digest
	return version, false
}

// formerIn returns the classes that a row's test had run with, and that were gone when it was exported.
func (r *reader) formerIn(row row) []tree.FormerClass {
	var former []tree.FormerClass
	for _, column := range r.columnsOf(sheet.Former) {
		for text := range strings.SplitSeq(row.text(column), ", ") {
			if classification, class, found := strings.Cut(text, " = "); found {
				former = append(former, tree.FormerClass{Classification: classification, Class: class})
			}
		}
	}
	return former
}

// asStamped returns the test as a row was exported with it, if it has not changed since.
func (r *reader) asStamped(row row, test tree.Test) (runs.Test, bool) {
	if r.comparer.Digest(test, nil) == row.stamp.Digest {
		return runs.Test{Test: test}, true
	}
	isOther := func(run *tree.Run) bool { return run.ID != row.stamp.Shown }
	shown := slices.DeleteFunc(slices.Clone(r.adder.RunsOf(test.ID)), isOther)
	ran := r.comparer.Standing(test, shown) // an executed test is exported as it ran
	return ran, r.comparer.Digest(ran.Test, ran.Former) == row.stamp.Digest
}

// checkUnrun lists a class that was changed in a row which has no result to keep it with.
func (r *reader) checkUnrun(row row, test tree.Test) {
	if !row.stamp.IsExact() {
		return
	}
	if ran, isSame := r.asStamped(row, test); isSame {
		if changed, column := r.changedCell(row, ran); column >= 0 {
			const text = "%s has no result, but its class under %q was changed to %q; change the test in the document"
			at := changed.Position(column)
			r.merged.leaveOut(at.Problemf(text, row.text(r.id), r.headerOf(column), changed.text(column)))
		}
	}
}

// shownVersion is for a row without an exact stamp. That is taken for its test as it is now if all that it shows
// fits. unseen has the classifications in which it shows other classes, but not the test's.
func (r *reader) shownVersion(row row, test tree.Test) (version *tree.Version, unseen []string) {
	if test.IsSequence() || len(row.states) > 0 {
		return r.shownSequence(row, test), nil
	}
	hasClasses := r.filledClasses(row) > 0
	isAsExported := row.stamp.Old != nil && row.stamp.Old.HasClassesOf(r.index, test)
	if r.firstOtherClass(row, runs.Test{Test: test}) >= 0 || row.stamp.Old != nil && !isAsExported && !hasClasses {
		return r.unlikeAnyTest(row), nil
	}
	seen := test
	if hasClasses && !isAsExported {
		seen.Classes, unseen = r.splitByShown(row, test)
	}
	whole := r.comparer.Version(test, nil)
	if whole.Digest.HasBadInput && !r.comparer.Digest(seen, nil).HasBadInput {
		return r.unlikeAnyTest(row), nil // nothing says whether the run had the bad input
	}
	if r.hasTextsOf(row, test, whole, hasClasses) {
		return whole, unseen
	}
	if earlier := r.comparer.Version(seen, nil); r.hasTextsOf(row, test, earlier, hasClasses) {
		return earlier, nil
	}
	// Only the texts differ, so the digest can say which of them.
	version = r.versionInCells(row)
	version.Digest = r.comparer.Digest(seen, nil)
	other := r.sumOfCells(row).Short(tree.DigestLength)
	version.Digest.Steps = other
	if !r.showsText(row, test, sheet.Expected, whole.Expected, hasClasses) {
		version.Digest.Expected = other
	}
	return version, nil
}

// splitByShown returns the classes that a row shows, with those above them, and the keys of the others.
func (r *reader) splitByShown(row row, test tree.Test) (shown []tree.NodeID, unseen []string) {
	isShown := map[tree.NodeID]bool{}
	for _, column := range r.classes {
		if row.text(column.place) == "" {
			continue
		}
		for node := column.classification; node != nil; node = r.index.Parent(node.ID) {
			isShown[node.ID] = true
		}
	}
	for _, class := range test.Classes {
		if classification := r.index.Parent(class).ID; isShown[classification] {
			shown = append(shown, class)
		} else {
			unseen = append(unseen, r.index.Key(classification))
		}
	}
	slices.Sort(unseen)
	return shown, unseen
}

func (r *reader) hasTextsOf(row row, test tree.Test, version *tree.Version, isWholeRow bool) bool {
	return r.showsText(row, test, sheet.Steps, version.Steps, isWholeRow) &&
		r.showsText(row, test, sheet.Expected, version.Expected, isWholeRow)
}

// showsText reports whether a row has a text, or does not show that field.
// An empty cell counts as shown only in a whole row, and not in one that a tester has added.
func (r *reader) showsText(row row, test tree.Test, field sheet.Field, text string, isWholeRow bool) bool {
	column, has := r.fields[field]
	cell := row.text(column)
	if !has || cell == "" && !isWholeRow || isSameText(cell, text) {
		return true
	}
	own := r.table.Place(field) // the suite came with this column
	return own >= 0 && isSameText(cell, r.table.Cells(&runs.Test{Test: test})[own])
}

// versionInCells returns what a row shows, without a digest.
func (r *reader) versionInCells(row row) *tree.Version {
	version := &tree.Version{Steps: r.field(row, sheet.Steps), Expected: r.field(row, sheet.Expected)}
	if len(row.states) > 0 {
		version.Steps, version.Expected = r.textsOfStates(row)
		return version
	}
	if r.filledClasses(row) == 0 {
		return version
	}
	for _, column := range r.classes {
		name := row.text(column.place)
		if column.classification != nil && name != "" {
			if class := r.classIn(column.classification, name); class != 0 && !r.index.Node(class).IsOrWas(name) {
				r.keepAlias(version, r.index.Node(class), name)
				name = r.index.Node(class).Name // a spreadsheet has changed its spelling
			}
		}
		version.Classifications = append(version.Classifications, column.key)
		version.Classes = append(version.Classes, name)
	}
	return version
}

// nameIn returns the name of a class that a cell stands for, which may be an alias that takes turns.
func (r *reader) nameIn(cell string, class *tree.Node) string {
	var shown tree.Test
	table.Call(&shown, class, cell)
	return r.index.NameIn(shown, class)
}

// keepAlias is for the class that a version gets next.
func (r *reader) keepAlias(version *tree.Version, class *tree.Node, cell string) {
	if name := r.nameIn(cell, class); name != class.Name {
		if version.Values == nil {
			version.Values = make([]string, len(r.classes))
		}
		version.Values[len(version.Classes)] = name
	}
}

// unlikeAnyTest returns what a row shows, as a version that is outdated from the start.
func (r *reader) unlikeAnyTest(row row) *tree.Version {
	version := r.versionInCells(row)
	sum := r.sumOfCells(row).Short(tree.DigestLength)
	isBadInput := func(class tree.NodeID) bool { return r.index.BadInputClass(class) != nil }
	classes := runs.ClassesOf(r.index, version)
	for _, state := range row.states {
		classes = append(classes, runs.ClassesOf(r.index, r.versionInCells(state))...)
	}
	hasBadInput := slices.ContainsFunc(classes, isBadInput)
	version.Digest = tree.Digest{Classes: sum, Steps: sum, Expected: sum, HasBadInput: hasBadInput}
	return version
}

func (r *reader) filledClasses(row row) int {
	count := 0
	for _, column := range r.classes {
		if row.text(column.place) != "" {
			count++
		}
	}
	for _, state := range row.states {
		count += r.filledClasses(state)
	}
	return count
}

// changedCell is [reader.firstOtherClass] for the rows of a test and of its states.
func (r *reader) changedCell(own row, test runs.Test) (changed row, column int) {
	for _, state := range own.states {
		if column := r.firstOtherClass(state, runs.Test{Test: lineOf(test.Test, state.state)}); column >= 0 {
			return state, column
		}
	}
	return own, r.firstOtherClass(own, test)
}

// firstOtherClass returns the first column in which a row shows a class that a test does not have, or -1.
func (r *reader) firstOtherClass(row row, test runs.Test) int {
	for _, column := range r.classes {
		text := row.text(column.place)
		if text != "" && !r.hasClass(test, column, text) {
			return column.place
		}
	}
	return -1
}

func (r *reader) hasClass(test runs.Test, column classColumn, text string) bool {
	isGone := func(class tree.FormerClass) bool { return class.Classification == column.key }
	if column.classification == nil {
		return len(test.Former) > 0
	}
	if slices.ContainsFunc(test.Former, isGone) {
		return r.classIn(column.classification, text) == 0
	}
	at := slices.IndexFunc(column.classification.Children, func(class *tree.Node) bool { return test.Has(class.ID) })
	if at < 0 {
		return false
	}
	class := column.classification.Children[at]
	if r.nameIn(text, class) != r.index.NameIn(test.Test, class) {
		return false
	}
	return class.IsOrWas(text) || isSameText(class.Name, text) || r.classIn(column.classification, text) == class.ID
}

// classIn returns the class that a cell stands for, in any way that a spreadsheet may have spelled it, or zero.
func (r *reader) classIn(classification *tree.Node, text string) tree.NodeID {
	if class := r.matcher.ClassOf(classification.ID, text); class != 0 {
		return class
	}
	hadName := func(class *tree.Node) bool { return class.IsOrWas(text) }
	if at := slices.IndexFunc(classification.Children, hadName); at >= 0 {
		return classification.Children[at].ID
	}
	return 0
}
