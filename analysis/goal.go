package analysis

import (
	"espalier/engine/measure"
	"espalier/engine/sequence"
	"espalier/engine/space"
	"espalier/tree"
)

// Goal is what some terms ask of a document.
type Goal struct {
	// Terms leaves nothing open.
	Terms Terms
	// Targets has the combinations to cover. A goal for sequences has its targets in Sequences, and here only
	// the single classes. [Goal.Counted] serves both.
	Targets   *space.Targets
	Sequences *sequence.Targets
	// Restricted is the document with the suite's condition among its rules.
	Restricted *tree.Document
}

// Counted returns what the goal asks to cover.
func (g Goal) Counted() measure.Targets {
	if g.Sequences != nil {
		return measure.OfSequences(g.Sequences)
	}
	return measure.OfCombinations(g.Targets)
}

// TracesOf returns what some valid tests do.
func (g Goal) TracesOf(tests []tree.Test) []measure.Trace {
	targets := g.Counted()
	traces := make([]measure.Trace, len(tests))
	for i, test := range tests {
		traces[i] = targets.TraceOf(test)
	}
	return traces
}

// FewestTests is a number of tests that no complete suite without sequences can do without.
// It is zero for a goal for sequences.
func (g Goal) FewestTests() int {
	if g.Sequences != nil {
		return 0
	}
	return g.Targets.LowerBound()
}

// strength is what the goal asks of the whole tree, or zero.
func (g Goal) strength() int {
	if g.Sequences != nil {
		return 0
	}
	return g.Targets.Strength
}

// overallStrength is that at which findings about the whole tree are sought, even if the goal is about a part of it.
func (g Goal) overallStrength() int {
	const pairs = 2
	if g.strength() > 0 {
		return g.strength()
	}
	return min(pairs, g.Targets.Space.Width())
}

// isPlain reports whether the targets are just the combinations of a strength.
func (g Goal) isPlain(strength int) bool {
	return g.strength() == strength && g.Targets.IsPlain()
}
