package space

import (
	"slices"

	"espalier/internal/bitset"
)

// markLayers finds the targets in the layers from first on.
func (t *Targets) markLayers(oracle *Oracle, first int) {
	for i := first; i < len(t.Layers); i++ {
		t.markCoverable(oracle, t.Layers[i])
		t.dropImplied(oracle, t.Layers[i], t.Layers[:i])
		t.HasSmaller = t.HasSmaller || t.Layers[i].maximalOnly
	}
}

// marker finds the tuples of a layer that some valid test covers.
type marker struct {
	*Targets
	oracle *Oracle
	layer  *Layer
	// alone has the places of the leaves that are possible, and no bad input.
	alone bitset.Set
	// alike is by leaf: one of the layer that is marked no later, and has the same answers.
	alike []Value
	// row has the tail of the tuples that are being marked.
	row Row
}

func (t *Targets) markCoverable(oracle *Oracle, layer *Layer) {
	s := t.Space
	m := marker{t, oracle, layer, bitset.New(len(layer.Leaves)), s.allLeaves(), s.NewRow()}
	for i, leaf := range layer.Leaves {
		if !s.IsBadInput(leaf) && oracle.canFinishWith(m.row, leaf) {
			m.alone.Add(i)
		}
		if layer.Has(s.alike(leaf)) {
			m.alike[leaf] = s.alike(leaf)
		}
	}
	// A tail that is impossible may become possible with a bad-input first leaf.
	mayLead := func(tail []Value) bool {
		return oracle.ctx.Err() == nil && (len(s.invalidLeaves) > 0 && s.BadInput(tail) == 0 ||
			len(tail) == layer.Strength-1 && m.hasEarlierAlike(tail) || oracle.Allows(tail))
	}
	layer.eachRun(mayLead, func(tuple, firsts []Value, start Tuple) {
		if m.hasEarlierAlike(tuple[1:]) {
			m.copyRun(tuple, len(firsts), start)
		} else {
			m.markRun(tuple, len(firsts), start)
		}
	})
}

func (m *marker) hasEarlierAlike(leaves []Value) bool {
	return slices.ContainsFunc(leaves, func(leaf Value) bool { return m.alike[leaf] != leaf })
}

func (m *marker) copyRun(tuple []Value, length int, start Tuple) {
	from := m.layer.Start
	for k := 1; k < len(tuple); k++ {
		from += m.layer.Offset[k][m.alike[tuple[k]]]
	}
	for i := 0; i < length; i += 64 {
		m.Wanted.AddWord(start+i, m.Wanted.Word(from+i)&bitset.Low(length-i))
	}
}

// markRun asks only about the first leaves that are bad inputs, or linked to the rest of their tuple.
func (m *marker) markRun(tuple []Value, length int, start Tuple) {
	s, tail, places := m.Space, tuple[1:], m.layer.Offset[0]
	if len(s.invalidLeaves) == 0 || m.oracle.Allows(tail) {
		for i := 0; i < length; i += 64 {
			m.Wanted.AddWord(start+i, m.alone.Word(i)&bitset.Low(length-i))
		}
		copy(m.row, m.oracle.empty)
		s.Put(m.row, tail...)
		s.eachEarlierLinked(tail, func(leaves []Value) {
			for _, leaf := range leaves {
				if places[leaf] >= 0 && !s.IsBadInput(leaf) {
					m.set(start+places[leaf], m.fits(leaf, start))
				}
			}
		})
	}
	for _, leaf := range s.invalidLeaves {
		if places[leaf] >= 0 && places[leaf] < length {
			tuple[0] = leaf
			m.set(start+places[leaf], m.oracle.Allows(tuple))
		}
	}
}

func (m *marker) fits(leaf Value, start Tuple) bool {
	if first := m.alike[leaf]; first != leaf {
		return m.Wanted.Has(start + m.layer.Offset[0][first])
	}
	return m.oracle.CanSet(m.row, leaf)
}

func (m *marker) set(number Tuple, isCoverable bool) {
	if isCoverable {
		m.Wanted.Add(number)
	} else {
		m.Wanted.Remove(number)
	}
}

// eachEarlierLinked visits the leaves of each column that lies before tail and is linked to it.
func (s *Space) eachEarlierLinked(tail []Value, visit func(leaves []Value)) {
	for i, leaf := range tail {
		sameComponent := func(other Value) bool { return s.componentOf(other) == s.componentOf(leaf) }
		if slices.ContainsFunc(tail[:i], sameComponent) {
			continue
		}
		for _, c := range s.Linked(s.ColumnOf(leaf)) {
			if c >= s.ColumnOf(tail[0]) {
				break
			}
			visit(s.Leaves(c))
		}
	}
}

// dropImplied unmarks the tuples that an earlier layer has, and those that a larger target implies.
func (t *Targets) dropImplied(oracle *Oracle, layer *Layer, earlier []*Layer) {
	peers := slices.DeleteFunc(slices.Clone(earlier), func(l *Layer) bool { return l.Strength != layer.Strength })
	if len(peers) == 0 && !layer.maximalOnly {
		return
	}
	for number := range t.Wanted.Range(layer.Start, layer.End) {
		if oracle.ctx.Err() != nil {
			return
		}
		tuple := layer.Tuple(number)
		if t.isInLayers(tuple, peers) || layer.maximalOnly && oracle.canExtend(tuple, layer.Leaves) {
			t.Wanted.Remove(number)
		}
	}
}

// isInLayers reports whether one of the layers has a tuple as a target.
func (t *Targets) isInLayers(tuple []Value, layers []*Layer) bool {
	return slices.ContainsFunc(layers, func(l *Layer) bool {
		isOutside := func(v Value) bool { return !l.Has(v) }
		return l.Strength == len(tuple) && !slices.ContainsFunc(tuple, isOutside) && t.Wanted.Has(l.Number(tuple))
	})
}

func (o *Oracle) canExtend(tuple, leaves []Value) bool {
	row := o.space.NewRow(tuple...)
	return slices.ContainsFunc(leaves, func(leaf Value) bool {
		return row[o.space.ColumnOf(leaf)] == Free && o.CanSet(row, leaf)
	})
}
