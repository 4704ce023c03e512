package native

import (
	"errors"
	"slices"
	"strings"

	"espalier/internal/spelling"
	"espalier/tree"
)

// Missing is a name that tests use and the tree lacks.
type Missing struct {
	Name tree.FormerClass
	tree.Problem
	// Candidates lists what the tree has in that place and no test uses: the names that it may have now.
	Candidates []string
}

// Label is the missing name by itself, or with its classification.
func (m Missing) Label() string {
	if m.Name.Class == "" {
		return m.Name.Classification
	}
	return m.Name.String()
}

// MissingError says that a document's only errors are names that its tests use. [Renames] fix them.
type MissingError struct{ Missing []Missing }

func (e *MissingError) Error() string {
	var lines []string
	for _, missing := range e.Missing[:min(len(e.Missing), maxErrors)] {
		lines = append(lines, missing.Error())
	}
	return strings.Join(lines, "\n")
}

// Unwrap gives the place and the message of the first.
func (e *MissingError) Unwrap() error { return e.Missing[0].Problem }

// reportMissing reports a name that could not be found. Finding its place takes time, so that is done once for each.
func (r *reader) reportMissing(name tree.FormerClass, err error, place func() tree.Position) {
	const maxMissing = 1000 // limits the search for repeats; further names are ordinary errors
	if _, isUnknown := errors.AsType[*spelling.UnknownError](err); !isUnknown || len(r.missing) == maxMissing {
		r.failAt(place(), "%v", err)
	} else if !slices.ContainsFunc(r.missing, func(m Missing) bool { return m.Name == name }) {
		r.missing = append(r.missing, Missing{Name: name, Problem: place().Problemf("%v", err)})
	}
}

// miss handles a name that the tree lacks. One that is known as removed gets a note.
func (r *reader) miss(name tree.FormerClass, err error, place func() tree.Position) {
	if now, isAnswered := r.renames[name]; !isAnswered || now != "" {
		r.reportMissing(name, err, place)
	} else if !slices.Contains(r.removed, name) {
		r.removed = append(r.removed, name)
		r.notes = append(r.notes, place().Problemf("%s counts as removed from the tree", Missing{Name: name}.Label()))
	}
}

// suggest gives candidates to the names that were first missed in a suite, from the given one on.
func (r *reader) suggest(from int, suite tree.Suite, columns []column) {
	if from == len(r.missing) {
		return
	}
	used := make([]bool, r.index.IDs())
	for _, c := range columns {
		used[c.Classification] = true
	}
	for _, test := range suite.Tests {
		for _, class := range test.Visited() {
			used[class] = true
		}
	}
	for i := from; i < len(r.missing); i++ {
		missing := &r.missing[i]
		places := r.index.Classifications()
		if missing.Name.Class != "" {
			at := slices.IndexFunc(columns, func(c column) bool {
				return c.header == missing.Name.Classification && !c.IsExtra()
			})
			places = r.index.Node(columns[at].Classification).Children
		}
		for _, node := range places {
			if !used[node.ID] && node.Kind == tree.Class {
				missing.Candidates = append(missing.Candidates, node.Name)
			} else if !used[node.ID] {
				missing.Candidates = append(missing.Candidates, r.index.Path(node.ID))
			}
		}
	}
}
