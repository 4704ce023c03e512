package native

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/format/sheet"
	"espalier/tree"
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
	name := tree.FormerClass{Classification: r.scalar(item)}
	place := func() tree.Position { return r.position(item) }
	now := r.rename(name, place)
	if now == "" && name.Classification != "" {
		return column{header: name.Classification, isGone: true}
	}
	id, err := r.index.Classification(now)
	if err != nil {
		r.reportMissing(name, err, place)
	}
	return column{tree.Column{Classification: id}, name.Classification, err != nil}
}

// readChoice returns the class that a cell names, or zero if that is gone from the tree.
func (r *reader) readChoice(c column, cell string, place func() tree.Position) tree.NodeID {
	if c.isGone {
		return 0
	}
	class, err := r.index.ClassOf(c.Classification, cell)
	if err == nil {
		return class
	}
	name := tree.FormerClass{Classification: c.header, Class: strings.TrimSpace(cell)}
	now := r.rename(name, place)
	if now == "" {
		return 0
	}
	class, err = r.index.ClassOf(c.Classification, now)
	if err != nil {
		r.reportMissing(name, err, place)
	}
	return class
}

var testKeys = []string{
	"id", "name", "pinned", "duration", "choices", "description", "expected", "removed",
	"status", "tester", "date", "defect", "comment",
}

func (r *reader) readResult(fields map[string]*yaml.Node) tree.Result {
	status, err := tree.ParseStatus(r.scalar(fields["status"]))
	r.check(fields["status"], err)
	return tree.Result{
		Status:  status,
		Tester:  r.scalar(fields["tester"]),
		Date:    r.scalar(fields["date"]),
		Defect:  r.scalar(fields["defect"]),
		Comment: r.scalar(fields["comment"]),
	}
}

func (r *reader) readTest(item *yaml.Node, columns []column) tree.Test {
	test := tree.Test{Position: r.position(item), Comments: commentsOf(item)}
	choices := item
	if item.Kind == yaml.MappingNode {
		fields := r.fields(item, testKeys...)
		test.ID = r.testID(fields["id"])
		choices = fields["choices"]
		test.Name = r.scalar(fields["name"])
		test.Pinned = r.boolean(fields["pinned"], false)
		test.Description = r.scalar(fields["description"])
		test.Expected = r.scalar(fields["expected"])
		test.Duration = r.duration(fields["duration"])
		test.Result = r.readResult(fields)
		for _, former := range r.list(fields["removed"]) {
			names := r.fields(former, "classification", "class")
			test.Former = append(test.Former, tree.FormerClass{
				Classification: r.scalar(r.required(former, names, "classification")),
				Class:          r.scalar(r.required(former, names, "class")),
			})
		}
	}
	text := r.scalar(choices)
	cells := splitCells(text)
	if text == "" {
		cells = make([]string, len(columns))
	}
	if len(cells) != len(columns) {
		r.fail(item, "this test has %d cells, but its suite has %d columns; separate cells with |, also empty ones",
			len(cells), len(columns))
		return test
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
		} else if test.Result.Status.IsExecuted() {
			test.Former = append(test.Former, tree.FormerClass{Classification: c.header, Class: name})
		}
	}
	slices.Sort(test.Classes)
	return test
}
