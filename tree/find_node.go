package tree

import (
	"slices"

	"espalier/internal/spelling"
)

// Find finds a node of any kind by name or path. A classification wins over a composition, and that over a class.
func (x *Index) Find(path string) (NodeID, error) {
	if found := x.matchesOfAnyKind(path); len(found) > 0 {
		return x.only(path, found)
	}
	if isSameFolded(path, x.root.Name) {
		return x.root.ID, nil
	}
	return 0, &spelling.UnknownError{What: "name", Name: path, Known: func() (names []string) {
		for node := range x.root.All() {
			if node.Kind != Class && node != x.root {
				names = append(names, x.FindablePath(node.ID))
			}
		}
		return names
	}}
}

func (x *Index) matchesOfAnyKind(path string) []*Node {
	for _, kind := range []Kind{Classification, Composition, Class} {
		if found := x.matches(kind, path); len(found) > 0 {
			return found
		}
	}
	return nil
}

// FindablePath returns a short path with which [Index.Find] finds a node beneath the root.
func (x *Index) FindablePath(id NodeID) string {
	if path := x.Path(id); slices.Equal(x.matchesOfAnyKind(path), []*Node{x.Node(id)}) {
		return path
	}
	return x.PathFromTop(id)
}

// PathFromTop returns the whole path of a node.
func (x *Index) PathFromTop(id NodeID) string {
	path := ""
	for node := x.Node(id); node != x.root; node = x.Parent(node.ID) {
		path = "/" + pathEscaper.Replace(node.Name) + path
	}
	return path
}
