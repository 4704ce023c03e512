package goal

import (
	"slices"

	"espalier/tree"
)

// Respell returns a cover expression as it must read after the tree has changed, so that it names the same nodes.
// A node that is gone is dropped from a sum or a list that has others. Any other name of one stays,
// and gives the expression an error.
func Respell(source string, before, after *tree.Index) string {
	whole, err := parse(source)
	if err != nil {
		return source
	}
	r := respeller{before, after}
	if respelled := r.respell(whole).String(); respelled != whole.String() {
		return respelled
	}
	return source
}

// LosesNodes reports whether a cover expression names a node that a change of the tree has removed.
func LosesNodes(source string, before, after *tree.Index) bool {
	whole, err := parse(source)
	return err == nil && respeller{before, after}.losesNodes(whole)
}

type respeller struct{ before, after *tree.Index }

func (r respeller) losesNodes(p Phrase) bool {
	return r.isGone(p) || slices.ContainsFunc(p.operands, r.losesNodes)
}

// isGone reports whether all that a phrase names has been removed, or has become an output.
func (r respeller) isGone(p Phrase) bool {
	if len(p.operands) > 0 {
		return !slices.ContainsFunc(p.operands, r.stays)
	}
	old, err := find(p, r.before)
	if err != nil {
		return false
	}
	return r.after.Node(old.ID) == nil || r.after.IsOutput(old.ID)
}

func (r respeller) stays(p Phrase) bool { return !r.isGone(p) }

func (r respeller) respell(p Phrase) Phrase {
	if p.shape == name {
		return r.respellName(p)
	}
	dropsGone := p.shape != product && r.stays(p)
	var operands []Phrase
	for _, operand := range p.operands {
		if !dropsGone || r.stays(operand) {
			operands = append(operands, r.respell(operand))
		}
	}
	if p.shape == sum {
		return Plus(operands...)
	}
	p.operands = operands
	return p
}

func (r respeller) respellName(p Phrase) Phrase {
	old, err := find(p, r.before)
	if err != nil {
		return p
	}
	now, err := find(p, r.after)
	switch {
	case err == nil && now.ID == old.ID && now.Name == old.Name:
		return p
	case r.after.Node(old.ID) != nil:
		return Name(r.after, old.ID)
	case err == nil: // the name must not come to mean another node
		p.name = r.before.PathFromTop(old.ID)
	}
	return p
}
