package tree

import "espalier/internal/spelling"

// Branch finds a node of any kind, by name or path. A composition wins over a classification of the same name,
// and that over a class.
func (x *Index) Branch(path string) (NodeID, error) {
	for _, kind := range []Kind{Composition, Classification, Class} {
		if found := x.matches(kind, path); len(found) > 0 {
			return x.only(path, found)
		}
	}
	return 0, &spelling.UnknownError{What: "branch", Name: path, Known: func() (names []string) {
		for node := range x.root.All() {
			if len(node.Children) > 0 && node != x.root {
				names = append(names, node.Name)
			}
		}
		return names
	}}
}
