package native

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
	"espalier/tree/runs"
)

// fit is how well a document bears out a rename. The best reading of a statement is taken.
type fit int

const (
	noFit fit = iota
	// replacedEverywhere has no sign of the old name, and nothing that speaks against it.
	replacedEverywhere
	// oldNameReused has tests with the old name, which the tree has given to something else.
	oldNameReused
	alreadyRenamed
	// oldNameMissing has tests with the old name, and no other node of that name.
	oldNameMissing
)

// evidence is what a document says about renames.
type evidence struct {
	*reader
	// used has the names in the columns and cells of the suites.
	used    map[oldName]bool
	hasRuns map[tree.NodeID]bool
	// claimed has the old names of all readings of all statements.
	claimed map[oldName]bool
}

// interpret returns the renames that statements stand for, without those that the document already has.
func (r *reader) interpret(statements []string, suites *yaml.Node) []rename {
	e := evidence{reader: r, hasRuns: r.nodesWithRuns(), claimed: map[oldName]bool{}}
	columns := map[string]*tree.Node{} // by their old headers
	for _, statement := range statements {
		for _, reading := range r.classificationReadings(statement) {
			columns[reading.name] = reading.node
		}
	}
	e.used = r.usedNames(suites, columns)
	readings := make([][]rename, len(statements))
	for i, statement := range statements {
		readings[i] = append(r.classificationReadings(statement), r.classReadings(statement, columns)...)
		for _, reading := range readings[i] {
			e.claimed[reading.oldName] = true
		}
	}
	var renames []rename
	file := tree.Position{File: r.file}
	for i, statement := range statements {
		switch best, level := e.best(readings[i]); {
		case level == noFit:
			r.failAt(file, "%q does not match any name that has changed; "+
				"write the old name, = and the name that the tree has now, or leave it out", statement)
		case level == alreadyRenamed:
		case len(best) > 1:
			r.failAt(file, "%q is ambiguous, as it fits %s and %s; write the old name as Classification/Class",
				statement, r.describe(best[0].node), r.describe(best[1].node))
		case slices.ContainsFunc(renames, func(other rename) bool { return other.oldName == best[0].oldName }):
			r.failAt(file, "%q gives a second new name to %q; leave one out", statement, best[0].name)
		default:
			renames = append(renames, best[0])
		}
	}
	return renames
}

func (r *reader) describe(node *tree.Node) string {
	if node.Kind == tree.Class {
		return r.index.Describe(node.ID)
	}
	return r.index.Path(node.ID)
}

// splits returns each way to cut a text in two at a sign, as names may have that sign too.
func splits(text string, sign byte) [][2]string {
	var all [][2]string
	for at := range len(text) {
		before, after := strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+1:])
		if text[at] == sign && before != "" && after != "" {
			all = append(all, [2]string{before, after})
		}
	}
	return all
}

func (r *reader) classificationReadings(statement string) []rename {
	var readings []rename
	for _, names := range splits(statement, '=') {
		if node := r.found(r.index.Classification(names[1])); node != nil {
			readings = append(readings, rename{oldName{name: names[0]}, node})
		}
	}
	return readings
}

func (r *reader) classReadings(statement string, columns map[string]*tree.Node) []rename {
	var readings []rename
	add := func(classification *tree.Node, old, now string) {
		if class := r.found(r.index.ClassOf(classification.ID, now)); class != nil {
			readings = append(readings, rename{oldName{classification.ID, old}, class})
		}
	}
	for _, names := range splits(statement, '=') {
		before := len(readings)
		for _, path := range splits(names[0], '/') {
			if classification := r.columnNamed(path[0], columns); classification != nil {
				add(classification, path[1], names[1])
			}
		}
		if len(readings) > before {
			continue
		}
		for _, classification := range r.index.Classifications() {
			add(classification, names[0], names[1])
		}
	}
	return readings
}

// columnNamed returns the classification of a header, or nil. columns has those that may have been renamed.
func (r *reader) columnNamed(header string, columns map[string]*tree.Node) *tree.Node {
	if node := columns[header]; node != nil {
		return node
	}
	return r.found(r.classificationOf(header))
}

// usedNames looks through the suites before they are read. Their errors are reported then.
func (r *reader) usedNames(suites *yaml.Node, renamed map[string]*tree.Node) map[oldName]bool {
	defer func() { r.errs = nil }()
	used := map[oldName]bool{}
	for _, suite := range r.list(suites) {
		columns := r.index.Classifications()
		if list := valueOf(suite, "columns"); list != nil {
			columns = nil
			for _, item := range r.list(list) {
				var node *tree.Node
				if item.Kind == yaml.ScalarNode {
					used[oldName{name: item.Value}] = true
					node = r.columnNamed(item.Value, renamed)
				}
				columns = append(columns, node)
			}
		}
		tests, _ := r.items(valueOf(suite, "tests"))
		for test := range tests {
			r.addUsedNames(used, test, columns)
			if test.Kind == yaml.MappingNode {
				for _, state := range r.list(valueOf(test, "states")) {
					r.addUsedNames(used, state, columns)
				}
			}
		}
	}
	return used
}

// addUsedNames looks through the choices of a test or a state.
func (r *reader) addUsedNames(used map[oldName]bool, item *yaml.Node, columns []*tree.Node) {
	if item.Kind == yaml.MappingNode {
		item = valueOf(item, "choices")
	}
	for i, cell := range splitCells(r.scalar(item)) {
		if name := strings.TrimSpace(cell); name != "" && i < len(columns) && columns[i] != nil {
			used[oldName{columns[i].ID, name}] = true
		}
	}
}

// nodesWithRuns has the classes and classifications that stored runs know by their present keys.
// The digests decide, as replacing a name in the whole file also changes the texts of versions.
func (r *reader) nodesWithRuns() map[tree.NodeID]bool {
	hasRuns := map[tree.NodeID]bool{}
	comparer := runs.NewComparer(&tree.Document{Root: r.doc.Root}, r.index)
	isDone := map[string]bool{}
	for _, version := range r.versions {
		if isDone[version.Digest.Classes] || version.Classes == nil {
			continue
		}
		classes := runs.ClassesOf(r.index, version)
		if comparer.Digest(tree.Test{Classes: classes}, nil).Classes != version.Digest.Classes {
			continue
		}
		isDone[version.Digest.Classes] = true
		for _, class := range classes {
			hasRuns[class] = true
			hasRuns[r.index.Parent(class).ID] = true
		}
	}
	return hasRuns
}

func (e evidence) best(readings []rename) (best []rename, level fit) {
	for _, reading := range readings {
		switch own := e.fitOf(reading); {
		case own > level:
			best = []rename{reading}
			level = own
		case own == level:
			best = append(best, reading)
		}
	}
	return best, level
}

func (e evidence) fitOf(one rename) fit {
	now := e.nameOf(one.node)
	holder := e.nodeNamed(one.oldName)
	isFree := e.claimed[now] // what had the new name has been renamed too
	switch {
	case now == one.oldName:
		return noFit
	case e.used[one.oldName] && (holder == nil || holder == one.node):
		return oldNameMissing
	case slices.Contains(one.node.Was, one.name):
		return alreadyRenamed
	case e.hasRuns[one.node.ID] && !isFree:
		return noFit
	case e.used[one.oldName] && (isFree || !e.used[now]):
		return oldNameReused
	case e.used[one.oldName] || e.missesOtherName(one.classification): // then the old name is probably misspelt
		return noFit
	default:
		return replacedEverywhere
	}
}

func (e evidence) nodeNamed(name oldName) *tree.Node {
	if name.classification == 0 {
		return e.found(e.index.Classification(name.name))
	}
	return e.found(e.index.ClassOf(name.classification, name.name))
}

// missesOtherName reports whether tests use a class of a classification, or without one a classification,
// that the tree lacks and no statement explains.
func (e evidence) missesOtherName(classification tree.NodeID) bool {
	for name := range e.used {
		if name.classification == classification && !e.claimed[name] && e.nodeNamed(name) == nil {
			return true
		}
	}
	return false
}
