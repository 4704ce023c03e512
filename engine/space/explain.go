package space

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"espalier/engine/logic"
	"espalier/tree"
)

// maxSubsetsTried bounds the search for a set of rules that is smaller than a minimal one.
const maxSubsetsTried = 5000

// ContradictionError says that no test is valid.
type ContradictionError struct {
	// Rules is the smallest set that causes it. It is empty if bad-input classes alone are the cause.
	Rules []tree.Rule
	tree.Problem
}

// Unwrap gives the place and the message.
func (e *ContradictionError) Unwrap() error { return e.Problem }

func (s *Space) checkSatisfiable(ctx context.Context) error {
	oracle := s.NewOracle(ctx)
	satisfiable := true
	for _, c := range s.components {
		if !oracle.canFinish(c, oracle.empty) {
			satisfiable = satisfiable && s.needsBadInput == nil
			s.needsBadInput = c
		}
	}
	if s.needsBadInput != nil && satisfiable {
		isPossible := func(leaf Value) bool { return oracle.Allows([]Value{leaf}) }
		satisfiable = slices.ContainsFunc(s.invalidLeaves, isPossible)
	}
	if satisfiable || ctx.Err() != nil {
		return ctx.Err()
	}
	explainer, err := s.NewExplainer(ctx)
	if err != nil {
		return err
	}
	rules, err := explainer.RulesAgainst()
	if err != nil {
		return err
	}
	return &ContradictionError{rules, s.describeContradiction(rules)}
}

func (s *Space) describeContradiction(rules []tree.Rule) tree.Problem {
	if len(rules) == 0 {
		return s.index.Root().Position.Problemf(
			"no test is valid: each would need more than one bad input; " +
				"give every classification a class that is not a bad input")
	}
	text := "no test can satisfy this rule; fix it or turn it off"
	if len(rules) > 1 {
		text = fmt.Sprintf("these %d rules contradict each other, so no test is valid; fix one or turn it off",
			len(rules))
	}
	if len(s.invalidLeaves) > 0 {
		text += " (a test may hold only one bad input)"
	}
	return rules[0].Position.Problemf("%s:%s", text, ListRules(rules))
}

// ListRules puts each rule on an indented line of its own, to end a message with.
func ListRules(rules []tree.Rule) string {
	var list strings.Builder
	for _, r := range rules {
		list.WriteString("\n  ")
		if r.Position.Line > 0 {
			fmt.Fprintf(&list, "line %d: ", r.Position.Line)
		}
		list.WriteString(strings.Join(strings.Fields(r.Label()), " "))
	}
	return list.String()
}

// Explainer finds the rules that make something impossible. It belongs to one goroutine.
type Explainer struct {
	ctx     context.Context
	formula *formula
	prover  *logic.Prover
	tried   int // subsets, over all questions
}

// NewExplainer returns an explainer for s.
func (s *Space) NewExplainer(ctx context.Context) (*Explainer, error) {
	f, err := newFormula(ctx, s)
	if err != nil {
		return nil, err
	}
	return newExplainer(ctx, f), nil
}

func newExplainer(ctx context.Context, f *formula) *Explainer {
	return &Explainer{ctx: ctx, formula: f, prover: f.NewProver(ctx, f.structure)}
}

// RulesAgainst returns the smallest set of rules that keeps the values out of every test.
// The values must be impossible. Among very many rules the set is only minimal: none of
// its rules can be left out.
func (e *Explainer) RulesAgainst(values ...Value) ([]tree.Rule, error) {
	given := e.formula.cellsOf(values)
	if len(values) > 0 && e.formula.space.BadInput(values) == 0 {
		given = append(given, e.formula.clean)
	}
	return e.rulesAgainst(given)
}

func (e *Explainer) rulesAgainst(given []logic.Condition) ([]tree.Rule, error) {
	cause := e.minimal(given)
	for size := 1; size < len(cause); size++ {
		if smaller := e.forbiddingSubset(given, nil, e.formula.rules, size); smaller != nil {
			cause = smaller
		}
	}
	var rules []tree.Rule
	for _, r := range cause {
		rules = append(rules, *r.Rule)
	}
	return rules, e.ctx.Err()
}

// forbid may be wrong once the context has ended, which RulesAgainst reports.
func (e *Explainer) forbid(given []logic.Condition, rules []encodedRule) bool {
	return !e.prover.CanHold(withRules(given, rules)...)
}

func withRules(given []logic.Condition, rules []encodedRule) []logic.Condition {
	all := slices.Clone(given)
	for _, r := range rules {
		all = append(all, r.holds)
	}
	return all
}

func (e *Explainer) minimal(given []logic.Condition) []encodedRule {
	needed := slices.Clone(e.formula.rules)
	if e.forbid(given, needed) {
		conflict := e.prover.Blamed(withRules(nil, needed))
		needed = slices.DeleteFunc(needed, func(r encodedRule) bool { return !slices.Contains(conflict, r.holds) })
	}
	// Rules are left out many at a time first, as a hard question blames them all.
	for size := 1 << bits.Len(uint(len(needed)/4)); size > 0; size /= 2 {
		for end := len(needed); end > 0; end -= size {
			if without := slices.Delete(slices.Clone(needed), max(end-size, 0), end); e.forbid(given, without) {
				needed = without
			}
		}
	}
	return needed
}

// forbiddingSubset extends chosen with rules from rest until it has size and forbids what is given.
func (e *Explainer) forbiddingSubset(given []logic.Condition, chosen, rest []encodedRule, size int) []encodedRule {
	if len(chosen) == size {
		e.tried++
		if e.forbid(given, chosen) {
			return chosen
		}
		return nil
	}
	for i := 0; i <= len(rest)-(size-len(chosen)) && e.tried < maxSubsetsTried; i++ {
		if found := e.forbiddingSubset(given, append(chosen, rest[i]), rest[i+1:], size); found != nil {
			return found
		}
	}
	return nil
}

// ImpossibleLeaves lists the leaves that no valid test covers.
func (o *Oracle) ImpossibleLeaves() []Value {
	var impossible []Value
	for leaf := range o.space.leaves {
		if !o.Allows([]Value{leaf}) {
			impossible = append(impossible, leaf)
		}
	}
	return impossible
}
