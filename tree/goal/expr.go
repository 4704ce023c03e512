// Package goal says what a suite is to cover. It reads the cover expressions of docs/goals.md,
// and gives the engine their meaning by node ID.
package goal

import "espalier/tree"

// Expr stands for a set of combinations of leaf classes: [Each], [Sum], [Product] or [NWise].
// Only the combinations that a valid test can hold count.
type Expr interface{ isExpr() }

// Each has one combination for each of these leaf classes. They are in the order of the tree,
// and may belong to several classifications. None is of an output.
type Each struct{ Leaves []tree.NodeID }

// Sum has the combinations of all its terms.
type Sum struct{ Terms []Expr }

// Product joins one combination of each factor, in every way. Factors may name the same classes:
// a class joined with itself is that class, and two classes of one classification are in no test.
type Product struct{ Factors []Expr }

// NWise is the sum of the products of every N operands. N is at least 1, and at most their number.
// Where no valid test reaches N of the operands together, a smaller product that lies in no larger one counts instead.
type NWise struct {
	N        int
	Operands []Expr
}

func (Each) isExpr()    {}
func (Sum) isExpr()     {}
func (Product) isExpr() {}
func (NWise) isExpr()   {}
