package tree

import (
	"cmp"
	"slices"
)

// Turn is the name that a test has for a class whose names take turns (see [Node.TakesTurns]).
type Turn struct {
	Class NodeID
	// Alias is empty for the class's own name.
	Alias string
}

func (t Test) placeOfTurn(class NodeID) (place int, isFound bool) {
	byClass := func(turn Turn, id NodeID) int { return cmp.Compare(turn.Class, id) }
	return slices.BinarySearchFunc(t.Turns, class, byClass)
}

func (t Test) aliasOf(class NodeID) string {
	if at, isFound := t.placeOfTurn(class); isFound {
		return t.Turns[at].Alias
	}
	return ""
}

// Call lets a test keep a name for a class, in any letter case. Any text but an alias stands for the class's own name.
// It does nothing unless the names of the class take turns.
func (t *Test) Call(class *Node, name string) {
	if !class.TakesTurns {
		return
	}
	turn := Turn{Class: class.ID}
	at := slices.Index(class.Aliases, name)
	if at < 0 && !isSameFolded(class.Name, name) {
		at = slices.IndexFunc(class.Aliases, func(alias string) bool { return isSameFolded(alias, name) })
	}
	if at >= 0 && name != class.Name {
		turn.Alias = class.Aliases[at]
	}
	place, isFound := t.placeOfTurn(class.ID)
	rest := t.Turns[place:]
	if isFound {
		rest = rest[1:]
	}
	t.Turns = slices.Concat(t.Turns[:place], []Turn{turn}, rest)
}

// HasNamesOf reports whether a test calls its classes as another does, as far as that one has names for them.
func (t Test) HasNamesOf(other Test) bool {
	return !slices.ContainsFunc(other.Turns, func(turn Turn) bool { return t.aliasOf(turn.Class) != turn.Alias })
}

// TakeNamesOf lets a test call its classes as another does, as far as it has no names for them yet.
func (t *Test) TakeNamesOf(other Test) {
	for _, turn := range other.Turns {
		if place, isFound := t.placeOfTurn(turn.Class); !isFound && other.Visits(turn.Class) {
			t.Turns = slices.Insert(slices.Clone(t.Turns), place, turn)
		}
	}
}

// hasNamesLike reports whether two tests have the same names for the classes that both have.
func (t *Test) hasNamesLike(other *Test) bool {
	differs := func(turn Turn) bool {
		return t.Visits(turn.Class) && other.Visits(turn.Class) && t.aliasOf(turn.Class) != other.aliasOf(turn.Class)
	}
	return !slices.ContainsFunc(t.Turns, differs) && !slices.ContainsFunc(other.Turns, differs)
}

// NameIn returns the name that a test shows for one of its classes.
func (x *Index) NameIn(test Test, class *Node) string {
	if !class.TakesTurns {
		return class.Name
	}
	if alias := test.aliasOf(class.ID); x.isOwnAlias(class, alias) {
		return alias
	}
	return class.Name
}

// NamesOf lists the names that tests may show for a class, its own first.
func (x *Index) NamesOf(class *Node) []string {
	names := []string{class.Name}
	for _, alias := range class.Aliases {
		if class.TakesTurns && alias != class.Name && x.isOwnAlias(class, alias) {
			names = append(names, alias)
		}
	}
	return names
}

// isOwnAlias is false for an alias that a sibling has too, as a cell with it would not be read back as this class.
func (x *Index) isOwnAlias(class *Node, alias string) bool {
	if alias == "" {
		return false
	}
	found, err := x.ClassOf(x.Parent(class.ID).ID, alias)
	return err == nil && found == class.ID
}

// withTurns gives each test the names that it lacks: those that the tests have used least so far.
func (d *Document) withTurns(tests []Test) []Test {
	var index *Index
	for class := range d.Root.All() {
		if !class.TakesTurns {
			continue
		}
		if index == nil {
			index = NewIndex(d.Root)
			tests = slices.Clone(tests)
		}
		index.handOutNames(class, tests)
	}
	return tests
}

func (x *Index) handOutNames(class *Node, tests []Test) {
	uses := map[string]int{}
	var lacking []*Test
	for i := range tests {
		test := &tests[i]
		if !test.Visits(class.ID) {
			continue
		}
		if _, isFound := test.placeOfTurn(class.ID); isFound {
			uses[cmp.Or(test.aliasOf(class.ID), class.Name)]++
		} else {
			lacking = append(lacking, test)
		}
	}
	names := x.NamesOf(class)
	for _, test := range lacking {
		name := slices.MinFunc(names, func(a, b string) int { return uses[a] - uses[b] })
		test.Call(class, name)
		uses[name]++
	}
}
