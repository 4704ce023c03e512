package native

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/runs"
)

// column is what a cell of a test's choices stands for.
type column struct {
	tree.Column
	header string
	// isGone marks a classification that the tree no longer has.
	isGone bool
}

// readColumns also gives the suite its columns, unless they are the usual ones.
func (r *reader) readColumns(list *yaml.Node, suite *tree.Suite) []column {
	var columns []column
	usual := sheet.UsualColumns(r.index)
	own := []tree.Column{}
	seen := map[tree.NodeID]bool{}
	if list == nil {
		for _, c := range usual {
			columns = append(columns, column{Column: c, header: r.index.Path(c.Classification)})
		}
		return columns
	}
	for _, item := range r.list(list) {
		c := r.readColumn(item)
		if !c.IsExtra() && seen[c.Classification] {
			r.fail(item, "the column %q occurs twice; remove one", item.Value)
		}
		columns = append(columns, c)
		seen[c.Classification] = true
		if !c.isGone {
			own = append(own, c.Column)
		}
	}
	if !slices.Equal(own, usual) {
		suite.Columns = own
	}
	return columns
}

func (r *reader) readColumn(item *yaml.Node) column {
	if item.Kind == yaml.MappingNode {
		return column{Column: tree.Column{Extra: r.scalar(r.required(item, r.fields(item, "extra"), "extra"))}}
	}
	header := r.scalar(item)
	id, err := r.classificationOf(header)
	if err == nil {
		r.keepKey(id, header)
		return column{Column: tree.Column{Classification: id}, header: header}
	}
	r.miss(tree.FormerClass{Classification: header}, err, func() tree.Position { return r.position(item) })
	r.doc.FormerColumns = r.doc.WithFormerColumns(header)
	return column{header: header, isGone: true}
}

// readChoice returns the class that a cell names, or zero if that is gone from the tree.
func (r *reader) readChoice(c column, cell string, place func() tree.Position) tree.NodeID {
	if c.isGone {
		return 0
	}
	if now := r.renamed[oldName{c.Classification, strings.TrimSpace(cell)}]; now != nil {
		return now.ID
	}
	class, err := r.index.ClassOf(c.Classification, cell)
	if err != nil {
		r.miss(tree.FormerClass{Classification: c.header, Class: strings.TrimSpace(cell)}, err, place)
	}
	return class
}

var testKeys = []string{
	"id", "was", "name", "pinned", "follow_up", "duration", "choices", "description", "expected", "requirements",
	"generated", "states", "removed", "status", "tester", "date", "defect", "comment",
}

// followUpName is what marks a follow-up test in format 1.
const followUpName = "Follow-up"

// writtenTest is what a test's item says besides the test's content.
type writtenTest struct {
	stated sharedParts
	// run is nil unless the item has a result. Its former classes have the headers of their columns.
	run *runs.Entry
}

func (r *reader) readResult(fields map[string]*yaml.Node) tree.Result {
	status := tree.Status(r.scalar(fields["status"]))
	if !slices.Contains(tree.Statuses, status) {
		var err error
		status, err = tree.ParseStatus(string(status))
		r.check(fields["status"], err)
	}
	return tree.Result{
		Status:  status,
		Tester:  r.scalar(fields["tester"]),
		Date:    r.scalar(fields["date"]),
		Defect:  r.scalar(fields["defect"]),
		Comment: r.scalar(fields["comment"]),
	}
}

func (r *reader) readTest(item *yaml.Node, columns []column) (tree.Test, writtenTest) {
	test := tree.Test{Position: r.position(item), Comments: commentsOf(item)}
	if item.Kind != yaml.MappingNode {
		r.readChoices(&test, item, item, columns)
		return test, writtenTest{stated: allParts}
	}
	fields := r.lineFields(item, testKeys)
	test.ID = r.testID(fields["id"])
	test.Was = r.testID(fields["was"])
	test.Name = r.scalar(fields["name"])
	test.Pinned = r.boolean(fields["pinned"], false)
	test.IsGenerated = r.boolean(fields["generated"], false)
	test.IsFollowUp = r.boolean(fields["follow_up"], r.format == 1 && test.Name == followUpName)
	test.Description = r.scalar(fields["description"])
	test.Expected = r.scalar(fields["expected"])
	test.Requirements = r.tags(fields["requirements"])
	test.Duration = r.duration(fields["duration"])
	result := r.readResult(fields)
	former := r.readFormer(fields["removed"])
	if states := fields["states"]; states != nil && fields["choices"] != nil {
		r.fail(states, "a test has either choices or states; remove one")
	} else if states != nil {
		r.readStates(&test, states, columns)
	} else if gone := r.readChoices(&test, item, fields["choices"], columns); result.Status.IsExecuted() {
		former = append(former, gone...)
	}
	written := writtenTest{stated: allParts}
	if r.format > 1 {
		written.stated = partsIn(fields)
	}
	if result != (tree.Result{}) {
		written.run = &runs.Entry{Result: result, Former: former}
	}
	return test, written
}

func (r *reader) readFormer(list *yaml.Node) []tree.FormerClass {
	var former []tree.FormerClass
	for _, item := range r.list(list) {
		names := r.fields(item, "classification", "class")
		former = append(former, tree.FormerClass{
			Classification: r.scalar(r.required(item, names, "classification")),
			Class:          r.scalar(r.required(item, names, "class")),
		})
	}
	return former
}

// readChoices gives a test its classes and extra cells, and returns the classes that are gone from the tree.
func (r *reader) readChoices(test *tree.Test, item, choices *yaml.Node, columns []column) (gone []tree.FormerClass) {
	text := r.scalar(choices)
	cells := splitCells(text)
	if text == "" {
		cells = make([]string, len(columns))
	}
	if len(cells) != len(columns) {
		r.fail(item, "this test has %d cells, but its suite has %d columns; separate cells with |, also empty ones",
			len(cells), len(columns))
		return nil
	}
	test.Classes = slices.Grow(test.Classes, len(cells))
	for i, cell := range cells {
		place := func() tree.Position { return r.within(choices, strings.Join(append(cells[:i:i], ""), "|")) }
		c := columns[i]
		if c.IsExtra() && !c.isGone {
			test.Extra = append(test.Extra, cell)
			continue
		}
		name := strings.TrimSpace(cell)
		if name == "" {
			continue
		}
		class := r.readChoice(c, cell, place)
		if class != 0 {
			test.Classes = append(test.Classes, class)
			test.Call(r.index.Node(class), name)
		} else {
			gone = append(gone, tree.FormerClass{Classification: c.header, Class: name})
		}
	}
	slices.Sort(test.Classes)
	return gone
}

// tags reads a list, or the one scalar that keeps a test's line simple.
func (r *reader) tags(n *yaml.Node) []string {
	if isEmpty(n) || r.resolve(n).Kind != yaml.ScalarNode {
		return r.texts(n)
	}
	return slices.DeleteFunc(splitCells(r.scalar(n)), func(tag string) bool { return tag == "" })
}
