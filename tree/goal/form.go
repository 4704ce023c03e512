package goal

import (
	"slices"

	"espalier/tree"
)

// InFull is the strength of a [Form] that asks for every combination of its branches.
const InFull = tree.MaxStrength + 1

// Form is a goal as people put it together from branches of the tree, without typing.
type Form struct {
	// Combined are covered at Strength. Without any, the whole tree is.
	Combined []tree.NodeID
	Strength int
	// ForEach are the branches with each of whose classes those combinations are joined.
	ForEach []tree.NodeID
	// Overall is a strength for the whole tree besides, or zero.
	Overall int

	// others has the further terms of the expression.
	others Phrase
}

// FormOf returns the form that shows as much as it can of a valid cover expression, and keeps the rest.
func FormOf(source string, index *tree.Index, usualStrength int) Form {
	whole, _ := parse(source)
	terms := slices.Clone(whole.parts(sum))
	form := Form{Strength: usualStrength}
	if len(terms) > 1 && terms[0].overallStrength() > 0 {
		form.Overall = terms[0].overallStrength()
		terms = terms[1:]
	}
	if last := len(terms) - 1; last >= 0 {
		shown := formOfTerm(terms[last], index)
		if shown.term(index).String() == terms[last].String() && (last == 0 || shown.HasBranches()) {
			shown.Overall = form.Overall
			form = shown
			terms = terms[:last]
		}
	}
	form.others = Plus(terms...)
	return form
}

// overallStrength is zero unless p is a strength over the whole tree.
func (p Phrase) overallStrength() int {
	if p.shape == wholeTree {
		return 1
	}
	if p.shape == list && len(p.operands) == 1 && p.operands[0].shape == wholeTree {
		return p.n
	}
	return 0
}

// formOfTerm guesses; the caller checks that the form gives the term again.
func formOfTerm(term Phrase, index *tree.Index) Form {
	branches := func(phrases []Phrase) (ids []tree.NodeID) {
		for _, p := range phrases {
			if node, err := find(p, index); err == nil && p.shape == name && node.Kind != tree.Class {
				ids = append(ids, node.ID)
			}
		}
		return ids
	}
	factors := term.parts(product)
	switch first := factors[0]; {
	case first.shape == list:
		return Form{Combined: branches(first.operands), Strength: first.n, ForEach: branches(factors[1:])}
	case first.shape == name && len(factors) > 1:
		return Form{Combined: branches(factors), Strength: InFull}
	default:
		return Form{Combined: branches(first.parts(sum)), Strength: 1, ForEach: branches(factors[1:])}
	}
}

// HasBranches reports whether any branch has been picked.
func (f Form) HasBranches() bool { return len(f.Combined)+len(f.ForEach) > 0 }

// IsPlain reports whether the form asks only for its strength over the whole tree.
func (f Form) IsPlain() bool {
	return !f.HasBranches() && f.others.IsEmpty() && f.Strength != InFull && f.Overall == 0
}

// Next returns a form that keeps what f asks for, and has no branches picked.
func (f Form) Next(index *tree.Index) Form {
	return Form{Strength: f.Strength, Overall: f.Overall, others: Plus(f.others, f.term(index))}
}

// Expression writes the form as a cover expression.
func (f Form) Expression(index *tree.Index) string {
	var overall Phrase
	if f.Overall > 0 {
		overall = Among(f.Overall, Phrase{shape: wholeTree})
	}
	return Plus(overall, f.others, f.term(index)).String()
}

func (f Form) term(index *tree.Index) Phrase {
	if !f.HasBranches() && !f.others.IsEmpty() {
		return Phrase{}
	}
	factors := []Phrase{f.combinations(index)}
	for _, id := range f.ForEach {
		factors = append(factors, Name(index, id))
	}
	return Times(factors...)
}

func (f Form) combinations(index *tree.Index) Phrase {
	combined := f.Combined
	if len(combined) == 0 {
		combined = []tree.NodeID{index.Root().ID}
	}
	var operands []Phrase
	for _, id := range combined {
		node := index.Node(id)
		switch {
		case slices.ContainsFunc(combined, func(top tree.NodeID) bool { return top != id && index.IsWithin(id, top) }):
		case f.Strength == InFull:
			operands = append(operands, Fully(index, node))
		case node.Kind == tree.Composition || f.Strength == 1:
			operands = append(operands, Name(index, id))
		default: // its refinements are combined with each other too
			for _, classification := range classificationsUnder(node) {
				operands = append(operands, Name(index, classification.ID))
			}
		}
	}
	if f.Strength == InFull {
		return Times(operands...)
	}
	return Among(f.Strength, operands...)
}

// Fully returns the phrase for every whole combination of the classes beneath a node.
func Fully(index *tree.Index, node *tree.Node) Phrase {
	var parts []Phrase
	switch {
	case node.IsOutput || len(node.Children) == 0 && node.Kind != tree.Class:
		return Phrase{}
	case node.Kind != tree.Composition && hasOneLeafAtATime(node):
		return Name(index, node.ID)
	case node.Kind == tree.Classification:
		for _, class := range node.Children {
			parts = append(parts, Fully(index, class))
		}
		return Plus(parts...)
	}
	for _, classification := range node.Classifications() {
		parts = append(parts, Fully(index, classification))
	}
	return Times(parts...)
}

func hasOneLeafAtATime(top *tree.Node) bool {
	for node := range top.All() {
		if node.Kind == tree.Class && len(node.Classifications()) > 1 {
			return false
		}
	}
	return true
}
