package sequence

import (
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// view is some classifications in ascending order, with all that they refine. Only the rules that name no
// others apply in it, so whatever cannot be done in a view cannot be done in the whole tree either.
type view []place

// smallView is how many classes a view may have for the solver to look far ahead in it quickly.
const smallView = 600

func (m *machine) whole() view {
	v := make(view, len(m.nodes))
	for at := range v {
		v[at] = place(at)
	}
	return v
}

func (v view) has(at place) bool {
	_, isFound := slices.BinarySearch(v, at)
	return isFound
}

func (m *machine) isWhole(v view) bool { return len(v) == len(m.nodes) }

func (m *machine) classesIn(v view) (count int) {
	for _, at := range v {
		count += len(m.nodes[at].Children)
	}
	return count
}

// with returns a view with some more classifications.
func (m *machine) with(v view, more ...place) view {
	v = slices.Clone(v)
	for _, at := range more {
		v = append(v, at)
		for above := m.index.ClassAbove(m.nodes[at].ID); above != nil; above = m.index.ClassAbove(above.ID) {
			v = append(v, m.places[above.ID])
		}
	}
	slices.Sort(v)
	return slices.Compact(v)
}

// withRules adds the classifications of some of the rules that name one of a view.
func (m *machine) withRules(v view, isWanted func(tree.Rule) bool) view {
	var more []place
	for _, at := range v {
		for _, r := range m.rulesOf[at] {
			if isWanted(r) {
				more = append(more, m.placesIn(r.Expr)...)
			}
		}
	}
	return m.with(v, more...)
}

func (m *machine) choicesOf(v view, state State) *tree.Choices {
	choices := tree.NewChoices(m.index)
	for i := 0; i < len(v) && state != nil; i++ {
		choices.Set(m.nodes[v[i]].ID, state[v[i]])
	}
	return choices
}

// mayFollow reports whether the refinements and the rules allow one state after another.
func (m *machine) mayFollow(from, to State) bool {
	for at, class := range to {
		if m.applies(place(at), to) != (class != 0) {
			return false
		}
	}
	if len(m.rules) == 0 {
		return true
	}
	before, now := m.choicesOf(m.whole(), from), m.choicesOf(m.whole(), to)
	return !slices.ContainsFunc(m.rules, func(r tree.Rule) bool {
		return now.Eval(rule.After(r.Expr, before.Lookup)) != rule.True
	})
}

// withInvolved adds the classifications that have a say in a step of those in a view, or in the step after it.
// Only the view's classes of the two states are looked at.
func (m *machine) withInvolved(v view, from, to State) view {
	before, now, next := m.choicesOf(v, from), m.choicesOf(v, to), m.choicesOf(v, nil)
	return m.withRules(v, func(r tree.Rule) bool {
		return now.Eval(rule.After(r.Expr, before.Lookup)) != rule.True ||
			r.LooksBack && next.Eval(rule.After(r.Expr, now.Lookup)) != rule.True
	})
}
