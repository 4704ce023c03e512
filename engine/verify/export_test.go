package verify

import (
	"espalier/tree"
	"espalier/tree/rule"
)

// Decider returns the search for a valid test with some leaves.
func Decider(c *Checker) func(leaves []*tree.Node) rule.Truth { return newSearch(c).decide }
