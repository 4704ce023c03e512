package verify

import (
	"fmt"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// problem is the tree and its rules in the form that a [search] works on.
type problem struct {
	*Checker
	components []*component
	variableOf []*variable // by classification id
	optionOf   []*option   // by class id
}

// component is a set of variables, parents first, that no rule or refinement links to any other.
type component struct {
	variables []*variable
	badInputs []*option
	withSums  []*constraint
}

// variable is a classification.
type variable struct {
	id        tree.NodeID
	above     *option // nil at the top of the tree
	component *component
	options   []*option
	uses      []*use

	chosen *option
	open   int // how many options are not struck out
}

// isOpen reports whether the classification applies and has no class yet.
func (v *variable) isOpen() bool { return v.chosen == nil && v.applies() }

func (v *variable) applies() bool { return v.above == nil || v.above.variable.chosen == v.above }

// option stands for the classes of one classification that no rule tells apart.
type option struct {
	variable *variable
	place    int
	class    *tree.Node // the first of them
	badInput *tree.Node
	isStruck bool
}

func newProblem(c *Checker) *problem {
	ids := c.index.IDs()
	p := &problem{Checker: c, variableOf: make([]*variable, ids), optionOf: make([]*option, ids)}
	var conditions []rule.Expr
	for _, r := range c.rules {
		conditions = appendConjuncts(conditions, r.Expr)
	}
	traits := traits{index: c.index, of: make([][]byte, ids), isSeen: map[tree.NodeID]bool{}}
	for _, condition := range conditions {
		traits.addCondition(condition)
	}
	for _, classification := range c.index.Classifications() {
		p.addVariable(classification, traits)
	}
	var constraints []*constraint
	for _, condition := range conditions {
		constraints = append(constraints, p.newConstraint(condition))
	}
	for _, classification := range c.index.Classifications() {
		p.addToComponent(p.variableOf[classification.ID])
	}
	for _, each := range constraints {
		if len(each.sums) > 0 && len(each.uses) > 0 {
			home := each.uses[0].variable.component
			home.withSums = append(home.withSums, each)
		}
	}
	return p
}

// appendConjuncts splits a condition into parts that must all hold.
func appendConjuncts(conjuncts []rule.Expr, e rule.Expr) []rule.Expr {
	all, isLogic := e.(rule.Logic)
	if !isLogic || all.Op != rule.And {
		return append(conjuncts, e)
	}
	for _, term := range all.Terms {
		conjuncts = appendConjuncts(conjuncts, term)
	}
	return conjuncts
}

func (p *problem) addVariable(classification *tree.Node, traits traits) {
	v := &variable{id: classification.ID}
	p.variableOf[v.id] = v
	if above := p.index.ClassAbove(v.id); above != nil {
		v.above = p.optionOf[above.ID]
	}
	alike := map[string]*option{}
	for _, class := range classification.Children {
		key := string(traits.of[class.ID])
		if class.Invalid || len(class.Children) > 0 {
			key = fmt.Sprint("only ", class.ID)
		}
		if alike[key] == nil {
			alike[key] = &option{v, len(v.options), class, p.index.BadInputClass(class.ID), false}
			v.options = append(v.options, alike[key])
		}
		p.optionOf[class.ID] = alike[key]
	}
	v.open = len(v.options)
}

func (p *problem) addToComponent(v *variable) {
	if v.component == nil {
		p.components = append(p.components, &component{})
		p.markComponent(v, p.components[len(p.components)-1])
	}
	v.component.variables = append(v.component.variables, v)
	for _, o := range v.options {
		if o.badInput != nil {
			v.component.badInputs = append(v.component.badInputs, o)
		}
	}
}

func (p *problem) markComponent(v *variable, home *component) {
	if v.component != nil {
		return
	}
	v.component = home
	if v.above != nil {
		p.markComponent(v.above.variable, home)
	}
	for _, o := range v.options {
		for _, refinement := range o.class.Classifications() {
			p.markComponent(p.variableOf[refinement.ID], home)
		}
	}
	for _, own := range v.uses {
		for _, u := range own.constraint.uses {
			p.markComponent(u.variable, home)
		}
	}
}

// traits collects what the rules see of each class. Siblings with the same traits are interchangeable.
type traits struct {
	index  *tree.Index
	of     [][]byte             // by class id
	isSeen map[tree.NodeID]bool // by output
}

func (t traits) addCondition(e rule.Expr) {
	switch e := e.(type) {
	case rule.Not:
		t.addCondition(e.Expr)
	case rule.If:
		t.addCondition(rule.Logic{Terms: []rule.Expr{e.Cond, e.Then, e.Else}})
	case rule.Logic:
		for _, term := range e.Terms {
			t.addCondition(term)
		}
	case rule.Chosen:
		t.addTruths(e.Classification, e)
	case rule.Compare:
		if ids := slices.Compact(rule.Classifications(e)); len(ids) == 1 {
			t.addTruths(ids[0], e)
		} else {
			t.addTerm(e.Left)
			t.addTerm(e.Right)
		}
	}
}

// addTruths is for a condition that reads one classification.
func (t traits) addTruths(classification tree.NodeID, e rule.Expr) {
	t.addOutput(classification)
	for _, class := range t.index.Node(classification).Children {
		truth := rule.Eval(e, func(rule.ID) (rule.ID, bool) { return class.ID, true })
		t.of[class.ID] = append(t.of[class.ID], byte(truth))
	}
}

func (t traits) addTerm(term rule.Term) {
	switch term := term.(type) {
	case rule.Arithmetic:
		t.addTerm(term.Left)
		t.addTerm(term.Right)
	case rule.Count:
		t.addCondition(rule.Logic{Terms: term.Conditions})
	case rule.Choice:
		t.addOutput(term.Classification)
		for _, class := range t.index.Node(term.Classification).Children {
			value, exists := term.Values[class.ID]
			t.of[class.ID] = fmt.Appendf(t.of[class.ID], "%t %q %q", exists, value.Text, value.Key())
		}
	}
}

func (t traits) addOutput(classification tree.NodeID) {
	if node := t.index.Node(classification); node.IsOutput && !t.isSeen[node.ID] {
		t.isSeen[node.ID] = true
		for _, class := range node.Children {
			t.addCondition(t.index.Condition(class.ID).Expr)
		}
	}
}
