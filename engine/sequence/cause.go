package sequence

import (
	"context"
	"slices"

	"espalier/tree"
)

// CutOff returns the classes that no transitions lead to from the starts, even without rules.
func (t *Targets) CutOff() map[tree.NodeID]bool {
	ruleless := *t.machine
	ruleless.rulesOf = make([][]tree.Rule, len(t.nodes))
	depth := ruleless.findMoves().depth
	cutOff := map[tree.NodeID]bool{}
	for _, classification := range t.nodes {
		for _, class := range classification.Children {
			cutOff[class.ID] = depth[class.ID] == 0
		}
	}
	return cutOff
}

// RulesAgainst returns rules that together keep a target out of reach, and of which none can be left out
// as far as it can tell. It reports whether it has found the cause in reasonable time.
func (t *Targets) RulesAgainst(ctx context.Context, number Number) ([]tree.Rule, bool) {
	const work = workOfProof / 10 // there may be many to explain, after each edit
	// narrow returns those of some rules that a proof rests on, if there is a proof.
	narrow := func(rules []int) ([]int, bool) {
		for _, v := range t.viewsOf(number) {
			p, err := t.newProver(ctx, v, true)
			if err != nil {
				break
			}
			for _, r := range rules {
				p.turnedOn = append(p.turnedOn, p.switches[r])
			}
			if reach, _ := p.decide(number, work); reach == Unreachable {
				return slices.DeleteFunc(rules, func(r int) bool { return !p.needed[p.switches[r]] }), true
			}
		}
		return nil, false
	}
	all := make([]int, len(t.rules))
	for r := range all {
		all[r] = r
	}
	needed, isProven := narrow(all)
	if !isProven {
		return nil, false
	}
	for _, dropped := range slices.Clone(needed) {
		if at := slices.Index(needed, dropped); at >= 0 {
			if fewer, isProven := narrow(slices.Delete(slices.Clone(needed), at, at+1)); isProven {
				needed = fewer
			}
		}
	}
	var rules []tree.Rule
	for _, r := range needed {
		rules = append(rules, t.rules[r])
	}
	return rules, true
}
