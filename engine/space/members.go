package space

import "espalier/tree"

// Members returns the leaves of which a test has one exactly when it has an input class. They lie in one column.
func (s *Space) Members(class tree.NodeID) []Value { return s.members[class] }
