// Package rule parses and evaluates the rules that say which tests are valid.
// The language is described in docs/rules.md. Names are looked up through [Names],
// so a parsed rule refers to nodes by id.
package rule

// ID identifies a node of the tree that a rule belongs to. No node has the zero ID.
type ID int32

// Expr is a condition on a test: [Chosen], [Not], [Logic], [If], [Compare] or [Previous].
type Expr interface{ isExpr() }

// Chosen holds when the classification applies and one of the listed classes is chosen.
type Chosen struct {
	Classification ID
	Classes        []ID
}

// Not negates a condition.
type Not struct{ Expr Expr }

// Connective joins the terms of a [Logic].
type Connective uint8

// The connectives. Every other one of the language is written with these and [Not].
const (
	And Connective = iota
	Or
	Xor
)

// Logic joins any number of conditions.
type Logic struct {
	Op    Connective
	Terms []Expr
}

// If holds when the branch that its condition selects holds.
type If struct{ Cond, Then, Else Expr }

// Relation is what a [Compare] asks of its two sides.
type Relation uint8

// The relations. "Greater" is written by swapping the sides.
const (
	Equal Relation = iota
	Less
	AtMost
)

// Compare relates two terms. It is false where either has no value.
type Compare struct {
	Op          Relation
	Left, Right Term
	// Alphabetical orders by name instead of by number.
	Alphabetical bool
}

func (Chosen) isExpr()  {}
func (Not) isExpr()     {}
func (Logic) isExpr()   {}
func (If) isExpr()      {}
func (Compare) isExpr() {}

// Term is one side of a comparison: [Value], [Choice], [Arithmetic] or [Count].
type Term interface{ isTerm() }

// Choice stands for the name or the number of the class chosen in a classification.
type Choice struct {
	Classification ID
	Values         map[ID]Value
}

// Arithmetic applies an operator to two terms.
type Arithmetic struct {
	Op          Operator
	Left, Right Term
}

// Count is the number of its conditions that hold. It always has a value.
type Count struct{ Conditions []Expr }

func (Count) isTerm()      {}
func (Value) isTerm()      {}
func (Choice) isTerm()     {}
func (Arithmetic) isTerm() {}

// Classifications lists the classifications that e depends on, with repeats.
func Classifications(e Expr) []ID {
	return appendClassifications(nil, e)
}

func appendClassifications(ids []ID, e Expr) []ID {
	switch e := e.(type) {
	case Chosen:
		return append(ids, e.Classification)
	case Previous:
		return appendClassifications(ids, e.Expr)
	case Not:
		return appendClassifications(ids, e.Expr)
	case Logic:
		for _, term := range e.Terms {
			ids = appendClassifications(ids, term)
		}
	case If:
		return appendClassifications(ids, Logic{Terms: []Expr{e.Cond, e.Then, e.Else}})
	case Compare:
		return appendChoices(appendChoices(ids, e.Left), e.Right)
	}
	return ids
}

func appendChoices(ids []ID, t Term) []ID {
	switch t := t.(type) {
	case Choice:
		return append(ids, t.Classification)
	case Arithmetic:
		return appendChoices(appendChoices(ids, t.Left), t.Right)
	case Count:
		return appendClassifications(ids, Logic{Terms: t.Conditions})
	}
	return ids
}
