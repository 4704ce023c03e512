package tree

import (
	"fmt"
	"slices"
	"strings"

	"espalier/internal/spelling"
	"espalier/tree/rule"
)

// A path is names joined by slashes. It may start at any level; a leading slash
// ties it to the top. Within a name, \/ is a slash and \\ a backslash.
var pathEscaper = strings.NewReplacer(`\`, `\\`, `/`, `\/`)

type nameKey struct {
	kind   Kind
	folded string
}

func nodesByName(root *Node) map[nameKey][]*Node {
	nodes := map[nameKey][]*Node{}
	for node := range root.All() {
		key := nameKey{node.Kind, rule.Fold(node.Name)}
		nodes[key] = append(nodes[key], node)
	}
	return nodes
}

// likeness is how closely a spelling matches a class's name.
type likeness uint8

const (
	exact likeness = iota
	anyCase
	sameNumber
)

type classKey struct {
	classification NodeID
	likeness       likeness
	spelling       string
}

func (l likeness) key(classification NodeID, name string) classKey {
	switch l {
	case anyCase:
		name = rule.Fold(name)
	case sameNumber:
		name = rule.ValueOf(name).Key()
	}
	return classKey{classification, l, name}
}

func classesBySpelling(root *Node) map[classKey][]*Node {
	classes := map[classKey][]*Node{}
	add := func(key classKey, class *Node) {
		if !slices.Contains(classes[key], class) {
			classes[key] = append(classes[key], class)
		}
	}
	for parent := range root.All() {
		if parent.Kind != Classification {
			continue
		}
		for _, class := range parent.Children {
			add(exact.key(parent.ID, class.Name), class)
			add(anyCase.key(parent.ID, class.Name), class)
			if rule.ValueOf(class.Name).Number != nil {
				add(sameNumber.key(parent.ID, class.Name), class)
			}
			for _, alias := range class.Aliases {
				add(anyCase.key(parent.ID, alias), class)
			}
		}
	}
	return classes
}

// ClassOf finds a class of a classification by its name or an alias.
// An exact name wins over one in other letter case, and that over an equal number.
func (x *Index) ClassOf(classification NodeID, name string) (NodeID, error) {
	const maxLinearSearch = 16 // so few classes are quicker to compare than to look up in a table
	classes := x.Node(classification).Children
	if len(classes) <= maxLinearSearch {
		if i := slices.IndexFunc(classes, func(class *Node) bool { return class.Name == name }); i >= 0 {
			return classes[i].ID, nil
		}
	}
	for _, l := range []likeness{exact, anyCase, sameNumber} {
		if found := x.classes()[l.key(classification, name)]; len(found) > 0 {
			return x.only(name, found)
		}
	}
	known := func() (names []string) {
		for _, class := range classes {
			names = append(names, class.Name)
		}
		return names
	}
	return 0, &spelling.UnknownError{What: "class", Name: name, Within: x.Node(classification).Name, Known: known}
}

// Classification finds a classification by name or path.
func (x *Index) Classification(path string) (NodeID, error) {
	return x.find(Classification, path)
}

// Class finds a class anywhere in the tree by name or path.
func (x *Index) Class(path string) (classification, class NodeID, err error) {
	class, err = x.find(Class, path)
	if err != nil {
		return 0, 0, err
	}
	return x.Parent(class).ID, class, nil
}

func (x *Index) find(kind Kind, path string) (NodeID, error) {
	if found := x.matches(kind, path); len(found) > 0 {
		return x.only(path, found)
	}
	return 0, &spelling.UnknownError{What: string(kind), Name: path, Known: func() (names []string) {
		for node := range x.root.All() {
			if node.Kind == kind {
				names = append(names, node.Name)
			}
		}
		return names
	}}
}

func (x *Index) only(name string, found []*Node) (NodeID, error) {
	if len(found) > 1 {
		return 0, fmt.Errorf("%q is ambiguous; write [%s] or [%s]", name, x.Path(found[0].ID), x.Path(found[1].ID))
	}
	return found[0].ID, nil
}

// matches returns the best matches of a path. A whole name wins over a path with the
// same spelling, exact letter case over another, and a path from the top over the end of one.
func (x *Index) matches(kind Kind, path string) []*Node {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, isSameFolded} {
		for _, names := range [][]string{{path}, splitPath(path)} {
			if found := x.nodesEndingIn(kind, names, same); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

func isSameFolded(a, b string) bool { return rule.Fold(a) == rule.Fold(b) }

// nodesEndingIn returns the nodes whose path ends in these names.
func (x *Index) nodesEndingIn(kind Kind, names []string, same func(a, b string) bool) []*Node {
	anchored := len(names) > 1 && names[0] == ""
	if anchored {
		names = names[1:]
	}
	var fromTop, others []*Node
	for _, node := range x.byName()[nameKey{kind, rule.Fold(names[len(names)-1])}] {
		above, rest := node, names
		for len(rest) > 0 && above != x.root && same(above.Name, rest[len(rest)-1]) {
			above = x.Parent(above.ID)
			rest = rest[:len(rest)-1]
		}
		if len(rest) == 0 && above == x.root {
			fromTop = append(fromTop, node)
		} else if len(rest) == 0 {
			others = append(others, node)
		}
	}
	if anchored || len(fromTop) > 0 {
		return fromTop
	}
	return others
}

func splitPath(path string) []string { return SplitEscaped(path, '/') }

// SplitEscaped splits text at a separator. A backslash before the separator,
// or before another backslash, makes that an ordinary character.
func SplitEscaped(text string, separator byte) []string {
	if !strings.Contains(text, `\`) {
		return strings.Split(text, string(separator))
	}
	var parts []string
	var part strings.Builder
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == separator:
			parts = append(parts, part.String())
			part.Reset()
			continue
		case text[i] == '\\' && i+1 < len(text) && (text[i+1] == separator || text[i+1] == '\\'):
			i++
		}
		part.WriteByte(text[i])
	}
	return append(parts, part.String())
}

// Path returns the shortest path that finds this node and no other.
func (x *Index) Path(id NodeID) string {
	node := x.Node(id)
	isUnique := func(path string) bool { return slices.Equal(x.matches(node.Kind, path), []*Node{node}) }
	if isUnique(node.Name) {
		return node.Name
	}
	path := pathEscaper.Replace(node.Name)
	for above := x.Parent(id); above != nil && above != x.root; above = x.Parent(above.ID) {
		path = pathEscaper.Replace(above.Name) + "/" + path
		if isUnique(path) {
			return path
		}
	}
	return "/" + path
}
