package verify

import (
	"math"
	"math/bits"

	"espalier/tree"
	"espalier/tree/rule"
)

const (
	// mostRemembered bounds the truths that one constraint keeps.
	mostRemembered = 1 << 14
	// stepsPerMention is what evaluating a rule counts as, for each time that it names a classification.
	stepsPerMention = 5
)

// constraint is a part of a rule. It is evaluated as the rule itself is, and remembers the results.
type constraint struct {
	// In expr, each of the sums is a [rule.Chosen] of a classification with a negative id.
	expr     rule.Expr
	sums     []*sum
	uses     []*use
	mentions int
	failures int

	// key numbers the options that its variables have chosen, from 1.
	key uint64
	// remembered is empty if the keys are too many, or if the truth also depends on what is struck out.
	remembered []memory
}

type memory struct {
	key   uint64
	truth rule.Truth
}

// use is a variable in a constraint.
type use struct {
	variable   *variable
	constraint *constraint
	stride     uint64
	// share says how much the variable decides.
	share float64
}

func (u *use) keyOf(o *option) uint64 { return u.stride * uint64(o.place+1) }

func (p *problem) newConstraint(e rule.Expr) *constraint {
	mentioned := rule.Classifications(e)
	c := &constraint{mentions: len(mentioned), key: 1}
	c.expr = p.withoutSums(e, c)
	keys := 1.0
	for _, id := range p.inputsOf(mentioned) {
		if v := p.variableOf[id]; v != nil {
			u := &use{v, c, uint64(min(keys, math.MaxInt64/2)), c.shareOf(v)}
			c.uses, v.uses = append(c.uses, u), append(v.uses, u)
			keys *= float64(len(v.options) + 1)
		}
	}
	if len(c.sums) == 0 && keys < 1<<53 {
		c.remembered = make([]memory, 1<<bits.Len(uint(min(keys, mostRemembered-1))))
	}
	return c
}

// withoutSums moves the comparisons of many classifications into the sums of a constraint.
func (p *problem) withoutSums(e rule.Expr, c *constraint) rule.Expr {
	switch e := e.(type) {
	case rule.Not:
		return rule.Not{Expr: p.withoutSums(e.Expr, c)}
	case rule.If:
		return rule.If{Cond: p.withoutSums(e.Cond, c), Then: p.withoutSums(e.Then, c), Else: p.withoutSums(e.Else, c)}
	case rule.Logic:
		joined := rule.Logic{Op: e.Op}
		for _, term := range e.Terms {
			joined.Terms = append(joined.Terms, p.withoutSums(term, c))
		}
		return joined
	case rule.Compare:
		if mentions := len(rule.Classifications(e)); mentions > 2 {
			c.sums = append(c.sums, p.newSum(e))
			c.mentions -= mentions - 1
			return rule.Chosen{Classification: tree.NodeID(-len(c.sums)), Classes: []tree.NodeID{holdingSum}}
		}
	}
	return e
}

// holdingSum is the class of a sum that holds.
const holdingSum tree.NodeID = 1

// shareOf is larger for a variable that moves a sum further.
func (c *constraint) shareOf(v *variable) float64 {
	share := 1.0
	for _, total := range c.sums {
		share += total.shareOf(v)
	}
	return share
}

func (c *constraint) memoryOf(key uint64) *memory {
	const spread = 0x9e3779b97f4a7c15
	if key >= uint64(len(c.remembered)) {
		key = key * spread >> 40
	}
	return &c.remembered[key&uint64(len(c.remembered)-1)]
}

// isPending is false only if the constraint is known to hold already.
func (c *constraint) isPending() bool {
	return len(c.remembered) == 0 || *c.memoryOf(c.key) != memory{c.key, rule.True}
}

func (s *search) truthOf(c *constraint) rule.Truth {
	s.steps++
	if len(c.remembered) == 0 {
		return s.evaluate(c)
	}
	m := c.memoryOf(c.key)
	if m.key != c.key {
		*m = memory{c.key, s.evaluate(c)}
	}
	return m.truth
}

// truthWith tries an option of an open variable.
func (s *search) truthWith(u *use, o *option) rule.Truth {
	u.constraint.key += u.keyOf(o)
	s.set(u.variable, o)
	truth := s.truthOf(u.constraint)
	s.set(u.variable, nil)
	u.constraint.key -= u.keyOf(o)
	return truth
}

func (s *search) evaluate(c *constraint) rule.Truth {
	for _, total := range c.sums {
		total.truth = s.truthOfSum(total)
	}
	return s.evaluateAroundSums(c)
}

func (s *search) evaluateAroundSums(c *constraint) rule.Truth {
	s.steps += stepsPerMention * c.mentions
	return rule.Eval(c.expr, func(id tree.NodeID) (tree.NodeID, bool) {
		if id >= 0 {
			return s.chosen.Lookup(id)
		}
		truth := c.sums[-id-1].truth
		return holdingSum * tree.NodeID(truth), truth != rule.Undecided
	})
}
