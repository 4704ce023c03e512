package tree

import "slices"

// Has reports whether the test has chosen a class.
func (t Test) Has(class NodeID) bool {
	_, found := slices.BinarySearch(t.Classes, class)
	return found
}
