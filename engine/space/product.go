package space

import (
	"encoding/binary"
	"slices"

	"espalier/tree/goal"
)

// product stands for the tuples that take one leaf from each of its lists, which are of ascending columns.
type product struct {
	lists [][]Value
	// smaller says that an n-wise part gave fewer than n operands.
	// Such a tuple counts only if it lies in no larger one.
	smaller bool
}

// multiplyOut writes an expression as a sum of products.
func (s *Space) multiplyOut(e goal.Expr) []product {
	var all []product
	switch e := e.(type) {
	case goal.Each:
		for _, leaves := range s.byColumn(s.leavesOf(e)) {
			all = append(all, product{lists: [][]Value{leaves}})
		}
	case goal.Sum:
		for _, term := range e.Terms {
			all = append(all, s.multiplyOut(term)...)
		}
	case goal.Product:
		all = []product{{}}
		for _, factor := range e.Factors {
			all = s.appendJoined(nil, all, s.multiplyOut(factor))
		}
	case goal.NWise:
		all = s.multiplyOutNWise(e)
	}
	return all
}

func (s *Space) multiplyOutNWise(e goal.NWise) []product {
	least := s.fewestOperands(e)
	taking := make([][]product, e.N+1) // so many of the operands so far
	taking[0] = []product{{}}
	for i, operand := range e.Operands {
		own := s.multiplyOut(operand)
		later := len(e.Operands) - 1 - i
		for k := e.N; k >= max(1, least-later); k-- {
			taking[k] = s.appendJoined(taking[k], taking[k-1], own)
		}
	}
	all := taking[e.N]
	for _, p := range slices.Concat(taking[least:e.N]...) {
		all = append(all, product{p.lists, true})
	}
	return all
}

// fewestOperands returns how many operands a product needs so that it may lie in no larger one.
func (s *Space) fewestOperands(e goal.NWise) int {
	count := 0
	for _, operand := range e.Operands {
		if s.isInEveryTest(operand) {
			count++
		}
	}
	return max(1, min(count, e.N))
}

// isInEveryTest is true only if every test has one of the expression's combinations.
func (s *Space) isInEveryTest(e goal.Expr) bool {
	switch e := e.(type) {
	case goal.Each:
		return slices.ContainsFunc(s.byColumn(s.leavesOf(e)), s.fillsColumn)
	case goal.Sum:
		return slices.ContainsFunc(e.Terms, s.isInEveryTest)
	case goal.Product:
		return !slices.ContainsFunc(e.Factors, func(factor goal.Expr) bool { return !s.isInEveryTest(factor) })
	case goal.NWise:
		return slices.ContainsFunc(e.Operands, s.isInEveryTest)
	}
	return false
}

func (s *Space) fillsColumn(leaves []Value) bool {
	return len(leaves) == len(s.Values(s.ColumnOf(leaves[0])))
}

func (s *Space) appendJoined(all, left, right []product) []product {
	for _, a := range left {
		for _, b := range right {
			if lists := s.join(a.lists, b.lists); lists != nil {
				all = append(all, product{lists, a.smaller || b.smaller})
			}
		}
	}
	return all
}

// join merges the lists of two products. It returns nil if they have no leaf in common in a column of both.
func (s *Space) join(a, b [][]Value) [][]Value {
	joined := make([][]Value, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		switch {
		case s.ColumnOf(a[0][0]) < s.ColumnOf(b[0][0]):
			joined, a = append(joined, a[0]), a[1:]
		case s.ColumnOf(a[0][0]) > s.ColumnOf(b[0][0]):
			joined, b = append(joined, b[0]), b[1:]
		default:
			common := slices.DeleteFunc(slices.Clone(a[0]), func(v Value) bool { return !hasLeaf(b[0], v) })
			if len(common) == 0 {
				return nil
			}
			joined, a, b = append(joined, common), a[1:], b[1:]
		}
	}
	return append(append(joined, a...), b...)
}

func hasLeaf(ascending []Value, leaf Value) bool {
	_, found := slices.BinarySearch(ascending, leaf)
	return found
}

// countProducts bounds the products that an expression multiplies out to, or is above the limit. It takes no time.
func (s *Space) countProducts(e goal.Expr) float64 {
	count := 0.0
	switch e := e.(type) {
	case goal.Each:
		count = float64(len(s.byColumn(s.leavesOf(e))))
	case goal.Sum:
		for _, term := range e.Terms {
			count += s.countProducts(term)
		}
	case goal.Product:
		count = 1
		for _, factor := range e.Factors {
			count *= max(1, s.countProducts(factor))
		}
	case goal.NWise:
		taking := make([]float64, e.N+1)
		taking[0] = 1
		for _, operand := range e.Operands {
			own := min(max(1, s.countProducts(operand)), maxProducts+1) // infinity times 0 is no number
			for k := e.N; k > 0; k-- {
				taking[k] += float64(taking[k-1] * own)
			}
		}
		for _, ways := range taking[s.fewestOperands(e):] {
			count += ways
		}
	}
	return count
}

// blockSet has one block for all products of the same columns, so that a tuple has one number.
type blockSet struct {
	space     *Space
	list      []*Block
	byColumns map[string]*Block
}

// blockOf returns the block of a product, and widens it as far as the product needs.
func (b *blockSet) blockOf(p product) *Block {
	var key []byte
	for _, leaves := range p.lists {
		key = binary.AppendUvarint(key, uint64(b.space.ColumnOf(leaves[0])))
	}
	block := b.byColumns[string(key)]
	if block == nil {
		block = &Block{Sides: slices.Repeat([]Side{{First: Free}}, len(p.lists))}
		b.byColumns[string(key)] = block
		b.list = append(b.list, block)
	}
	for k, leaves := range p.lists {
		side := &block.Sides[k]
		side.Column = b.space.ColumnOf(leaves[0])
		side.First = min(side.First, leaves[0])
		side.Last = max(side.Last, leaves[len(leaves)-1])
	}
	return block
}

// tuples is the size of all blocks, in floating point because it may be huge.
func (b *blockSet) tuples() float64 {
	sum := 0.0
	for _, block := range b.list {
		size := 1.0
		for _, side := range block.Sides {
			size *= float64(side.size())
		}
		sum += size
	}
	return sum
}

// markProducts marks the targets among the products of one term.
func (t *Targets) markProducts(oracle *Oracle, blocks *blockSet, term []product) {
	for _, p := range term {
		if p.smaller && len(p.lists) <= t.Strength {
			continue
		}
		var larger []product
		if p.smaller {
			larger = t.Space.productsAround(p, term)
		}
		block := blocks.blockOf(p)
		oracle.eachAllowed(p.lists, make([]Value, 0, len(p.lists)), func(tuple []Value) {
			liesIn := func(other product) bool { return oracle.liesIn(tuple, other) }
			if !t.isInLayers(tuple, t.Layers) && !slices.ContainsFunc(larger, liesIn) {
				t.Wanted.Add(block.Number(tuple))
				t.HasSmaller = t.HasSmaller || p.smaller
			}
		})
	}
}

// productsAround lists the products that have all the columns of p, and more.
func (s *Space) productsAround(p product, among []product) []product {
	var around []product
	for _, other := range among {
		rest := p.lists
		for _, leaves := range other.lists {
			if len(rest) > 0 && s.ColumnOf(rest[0][0]) == s.ColumnOf(leaves[0]) {
				rest = rest[1:]
			}
		}
		if len(rest) == 0 && len(other.lists) > len(p.lists) {
			around = append(around, other)
		}
	}
	return around
}

// eachAllowed visits the coverable tuples that continue head with one leaf of each list.
func (o *Oracle) eachAllowed(lists [][]Value, head []Value, visit func(tuple []Value)) {
	// A head that is impossible may become possible with a bad input.
	mayChange := len(lists) > 0 && len(o.space.invalidLeaves) > 0 && o.space.BadInput(head) == 0
	if !mayChange && !o.Allows(head) {
		return
	}
	if len(lists) == 0 {
		visit(head)
		return
	}
	for i := 0; i < len(lists[0]) && (len(lists) == 1 || o.ctx.Err() == nil); i++ {
		o.eachAllowed(lists[1:], append(head, lists[0][i]), visit)
	}
}

// liesIn reports whether a coverable tuple is part of a coverable one of a product, without a further bad input.
func (o *Oracle) liesIn(tuple []Value, p product) bool {
	row := o.space.NewRow(tuple...)
	var others [][]Value
	for _, leaves := range p.lists {
		if own := row[o.space.ColumnOf(leaves[0])]; own == Free {
			others = append(others, leaves)
		} else if !hasLeaf(leaves, own) {
			return false
		}
	}
	return !o.choose(row, others, o.space.BadInput(tuple), func(Row) bool { return false })
}
