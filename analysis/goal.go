package analysis

import (
	"espalier/engine/space"
	"espalier/tree"
)

// Goal is what some terms ask of a document.
type Goal struct {
	// Terms leaves nothing open.
	Terms   Terms
	Targets *space.Targets
	// Restricted is the document with the suite's condition among its rules.
	Restricted *tree.Document
}

// overallStrength is that at which findings about the whole tree are sought, even if the goal is about a part of it.
func (g Goal) overallStrength() int {
	const pairs = 2
	if g.Targets.Strength > 0 {
		return g.Targets.Strength
	}
	return min(pairs, g.Targets.Space.Width())
}

// isPlain reports whether the targets are just the combinations of a strength.
func (g Goal) isPlain(strength int) bool {
	return g.Targets.Strength == strength && g.Targets.IsPlain()
}
