package verify

import (
	"math"
	"math/big"
	"slices"

	"espalier/tree"
	"espalier/tree/rule"
)

// sum is a comparison of many classifications. While some are open, it is judged by the bounds of its left side
// less its right. Those are rounded outwards, so they never prove more than the exact numbers would.
type sum struct {
	rule.Compare
	*form
	truth rule.Truth
}

// rounding is far more than floating-point numbers lose in one form, as a share of the size of its parts.
const rounding = 1e-12

// form is a constant, plus an amount for the class of each of some classifications, plus other parts.
type form struct {
	constant float64
	tables   []table
	others   []part
	// size adds up the magnitudes of the constant and of all that went into the tables.
	size float64
}

type table struct {
	*variable
	amounts []float64 // by option
	lacks   []bool    // by option: the class has no number
}

// part is a factor times a count of one condition, or times the result of an operator. With neither, it is unknown.
type part struct {
	factor      float64
	condition   rule.Expr
	op          rule.Operator
	left, right *form
}

// bounds has every number that a term may still reach. mayLack says that it may also come to have none.
type bounds struct {
	low, high float64
	mayLack   bool
}

var unbounded = bounds{math.Inf(-1), math.Inf(1), true}

func (p *problem) newSum(e rule.Compare) *sum {
	return &sum{Compare: e, form: p.newForm(rule.Arithmetic{Op: rule.Minus, Left: e.Left, Right: e.Right})}
}

func (p *problem) newForm(term rule.Term) *form {
	f := &form{}
	p.addTo(f, term, big.NewRat(1, 1))
	return f
}

// rounded returns a product, and adds its magnitude to the form's size.
func (f *form) rounded(a, b *big.Rat) float64 {
	product, _ := new(big.Rat).Mul(a, b).Float64()
	f.size += math.Abs(product)
	return product
}

func (p *problem) addTo(f *form, term rule.Term, factor *big.Rat) {
	switch term := term.(type) {
	case rule.Value:
		if term.Number == nil {
			f.others = append(f.others, part{})
		} else {
			f.constant += f.rounded(term.Number, factor)
		}
	case rule.Choice:
		p.addChoice(f, term, factor)
	case rule.Count:
		for _, condition := range term.Conditions {
			p.addCounted(f, condition, f.rounded(factor, big.NewRat(1, 1)))
		}
	case rule.Arithmetic:
		p.addArithmetic(f, term, factor)
	}
}

func (f *form) tableOf(v *variable) *table {
	at := slices.IndexFunc(f.tables, func(t table) bool { return t.variable == v })
	if at < 0 {
		at = len(f.tables)
		f.tables = append(f.tables, table{v, make([]float64, len(v.options)), make([]bool, len(v.options))})
	}
	return &f.tables[at]
}

func (p *problem) addChoice(f *form, choice rule.Choice, factor *big.Rat) {
	v := p.variableOf[choice.Classification]
	if v == nil {
		f.others = append(f.others, part{})
		return
	}
	t := f.tableOf(v)
	for _, o := range v.options {
		if number := choice.Values[o.class.ID].Number; number == nil {
			t.lacks[o.place] = true
		} else {
			t.amounts[o.place] += f.rounded(number, factor)
		}
	}
}

func (p *problem) addCounted(f *form, condition rule.Expr, amount float64) {
	ids := slices.Compact(rule.Classifications(condition))
	if len(ids) != 1 || p.variableOf[ids[0]] == nil || p.variableOf[ids[0]].above != nil {
		f.others = append(f.others, part{factor: amount, condition: condition})
		return
	}
	t := f.tableOf(p.variableOf[ids[0]])
	for _, o := range t.options {
		if rule.Eval(condition, func(tree.NodeID) (tree.NodeID, bool) { return o.class.ID, true }) == rule.True {
			t.amounts[o.place] += amount
		}
	}
}

func (p *problem) addArithmetic(f *form, term rule.Arithmetic, factor *big.Rat) {
	left, _ := term.Left.(rule.Value)
	right, _ := term.Right.(rule.Value)
	switch {
	case term.Op == rule.Plus:
		p.addTo(f, term.Left, factor)
		p.addTo(f, term.Right, factor)
	case term.Op == rule.Minus:
		p.addTo(f, term.Left, factor)
		p.addTo(f, term.Right, new(big.Rat).Neg(factor))
	case term.Op == rule.Times && left.Number != nil:
		p.addTo(f, term.Right, new(big.Rat).Mul(factor, left.Number))
	case term.Op == rule.Times && right.Number != nil:
		p.addTo(f, term.Left, new(big.Rat).Mul(factor, right.Number))
	case term.Op == rule.Divide && right.Number != nil && right.Number.Sign() != 0:
		p.addTo(f, term.Left, new(big.Rat).Quo(factor, right.Number))
	default:
		rounded, _ := factor.Float64()
		f.others = append(f.others, part{rounded, nil, term.Op, p.newForm(term.Left), p.newForm(term.Right)})
	}
}

// shareOf is the number of tables for a variable that alone moves the form, and 1 for one that moves it as any other.
func (f *form) shareOf(v *variable) float64 {
	var share, own, all float64
	for _, t := range f.tables {
		width := slices.Max(t.amounts) - slices.Min(t.amounts)
		all += width
		if t.variable == v {
			own = width
		}
	}
	if own > 0 && !math.IsInf(all, 0) {
		share = own / all * float64(len(f.tables))
	}
	for _, other := range f.others {
		if other.left != nil {
			share += other.left.shareOf(v) + other.right.shareOf(v)
		}
	}
	return share
}
