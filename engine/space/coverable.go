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

// markCoverable marks the tuples of a layer that some valid test covers. A first leaf that is
// valid and independent of the rest of its tuple needs no question of its own.
func (t *Targets) markCoverable(oracle *Oracle, layer *Layer) {
	s := t.Space
	alone := bitset.New(len(layer.Leaves))
	for i, leaf := range layer.Leaves {
		if c := s.componentOf(leaf); !s.IsBadInput(leaf) && (c == nil || oracle.admits(c, []Value{leaf})) {
			alone.Add(i)
		}
	}
	// A tail that is impossible may become possible with a bad-input first leaf.
	mayLead := func(tail []Value) bool {
		return oracle.ctx.Err() == nil && (len(s.invalidLeaves) > 0 && s.BadInput(tail) == 0 || oracle.Allows(tail))
	}
	layer.eachRun(mayLead, func(tuple, firsts []Value, start Tuple) {
		ask := func(leaves []Value) {
			for _, leaf := range leaves {
				if place := layer.Offset[0][leaf]; place >= 0 && place < len(firsts) {
					tuple[0] = leaf
					if oracle.Allows(tuple) {
						t.Wanted.Add(start + place)
					} else {
						t.Wanted.Remove(start + place)
					}
				}
			}
		}
		if len(s.invalidLeaves) == 0 || oracle.Allows(tuple[1:]) {
			for i := 0; i < len(firsts); i += 64 {
				t.Wanted.AddWord(start+i, alone.Word(i)&bitset.Low(len(firsts)-i))
			}
			s.eachEarlierLinked(tuple[1:], ask)
		}
		ask(s.invalidLeaves)
	})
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
