package native

import (
	"cmp"
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// Renames says what became of names after the tree was edited by hand. The answer to a [Missing] name is the new
// name, or nothing if it was removed. A renamed class or classification is still the same one, so it keeps its runs.
type Renames map[tree.FormerClass]string

// State adds a rename as a user types it: OLD=NEW, where OLD may be Classification/Class. OLD need not be missing.
// The document is refused if the statement fits nothing, or more than one thing.
func (r Renames) State(statement string) {
	r[tree.FormerClass{Class: statement}] = statement // only the tree can tell which = separates the names
}

func isStatement(name tree.FormerClass) bool { return name.Classification == "" && name.Class != "" }

// oldName is the former name of a class of a classification, or without one the former path of a classification.
type oldName struct {
	classification tree.NodeID
	name           string
}

// rename says that a node had another name.
type rename struct {
	oldName
	node *tree.Node
}

// classificationOf returns the classification that a column's header stands for.
func (r *reader) classificationOf(header string) (tree.NodeID, error) {
	if now := r.renamed[oldName{name: header}]; now != nil {
		return now.ID, nil
	}
	return r.index.Classification(header)
}

// applyRenames makes cells and columns with an old name stand for the renamed node, and gives that its earlier name.
func (r *reader) applyRenames(suites *yaml.Node) {
	if len(r.renames) == 0 || len(r.errs) > 0 {
		return
	}
	r.renamed = map[oldName]*tree.Node{}
	names := slices.SortedFunc(maps.Keys(r.renames), func(a, b tree.FormerClass) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Classification, b.Classification))
	})
	var statements []string
	var renames []rename
	for _, name := range names { // classifications come first, as their classes are found through them
		if isStatement(name) {
			statements = append(statements, name.Class)
		} else if answer := r.answerTo(name); answer.node != nil {
			r.renamed[answer.oldName] = answer.node
			renames = append(renames, answer)
		}
	}
	if len(statements) > 0 {
		renames = append(renames, r.interpret(statements, suites)...)
	}
	for _, one := range renames {
		r.renamed[one.oldName] = one.node
	}
	r.recordRenames(renames)
}

// answerTo has no node if the name was removed, or if the tree lacks its new name too.
func (r *reader) answerTo(name tree.FormerClass) rename {
	now := r.renames[name]
	if now == "" {
		return rename{}
	}
	if name.Class == "" {
		return rename{oldName{name: name.Classification}, r.found(r.index.Classification(now))}
	}
	classification, err := r.classificationOf(name.Classification)
	if err != nil {
		return rename{}
	}
	return rename{oldName{classification, name.Class}, r.found(r.index.ClassOf(classification, now))}
}

func (r *reader) found(id tree.NodeID, err error) *tree.Node {
	if err != nil {
		return nil
	}
	return r.index.Node(id)
}

// nameOf returns what tests call a node.
func (r *reader) nameOf(node *tree.Node) oldName {
	if node.Kind == tree.Class {
		return oldName{r.index.Parent(node.ID).ID, node.Name}
	}
	return oldName{name: r.index.Path(node.ID)}
}

// recordRenames sets [tree.Node.Was]. Every key is worked out before any changes, as two nodes may swap names.
func (r *reader) recordRenames(renames []rename) {
	hasRuns := r.nodesWithRuns()
	keys := make([]string, len(renames))
	for i, one := range renames {
		keys[i] = r.keyOf(one)
		if hasRuns[one.node.ID] && r.renamed[r.nameOf(one.node)] == nil {
			keys[i] = r.index.Key(one.node.ID) // two nodes were joined, and this one keeps its own runs
		}
	}
	for i, one := range renames {
		if len(one.node.Was) == 0 {
			one.node.Was = []string{keys[i]}
		}
		if !slices.Contains(one.node.Was, one.name) {
			one.node.Was = append(one.node.Was, one.name)
		}
		if one.classification == 0 {
			r.restoreKey(one)
		}
	}
}

// keyOf returns the key that a node had under its old name. See [tree.Index.Key].
func (r *reader) keyOf(one rename) string {
	rivals := r.index.Classifications()
	if one.classification != 0 {
		rivals = r.index.Node(one.classification).Children
	}
	key := one.name
	hasKey := func(rival *tree.Node) bool { return len(rival.Was) > 0 && rival.Was[0] == key }
	for slices.ContainsFunc(rivals, hasKey) {
		key += " (new)"
	}
	return key
}

// restoreKey undoes what replacing a classification's name in the whole file has done to runs and versions.
func (r *reader) restoreKey(one rename) {
	name := r.nameOf(one.node)
	key := one.node.Was[0]
	if r.renamed[name] != nil {
		return // it was the name of another classification
	}
	restore := func(keys []string) {
		if at := slices.Index(keys, name.name); at >= 0 && !slices.Contains(keys, key) {
			keys[at] = key
		}
	}
	for _, keys := range r.versionGroups {
		restore(keys)
	}
	for _, round := range r.doc.Rounds {
		for _, run := range round.Runs {
			restore(run.Unseen)
		}
	}
}

// keepKey keeps the runs of a classification whose path has become shorter, as another of its name is gone.
func (r *reader) keepKey(id tree.NodeID, header string) {
	node := r.index.Node(id)
	isKey := func(keys []string) bool { return slices.Contains(keys, header) }
	if len(node.Was) == 0 && slices.ContainsFunc(r.versionGroups, isKey) && r.index.Path(id) != header {
		node.Was = []string{header}
	}
}
