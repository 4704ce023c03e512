package space

import "espalier/internal/bitset"

// Leading returns, without weights, the targets of the first layer that lie in its first so many columns.
// They keep their numbers.
func (t *Targets) Leading(columns int) *Targets {
	whole := t.Layers[0]
	last := whole.Columns()[columns-1][0]
	layer := t.Space.newLayer(whole.Leaves[:whole.Through[last]], whole.Strength, 0)
	wanted := bitset.New(layer.End)
	for start := 0; start < layer.End; start += 64 {
		wanted.AddWord(start, t.Wanted.Word(start)&bitset.Low(layer.End-start))
	}
	count := wanted.Count(0, layer.End)
	part := t.Unweighted().Only(wanted, count, int64(count))
	part.Layers, part.tuples = []*Layer{layer}, layer.End
	part.Blocks, part.crossings, part.outputs = nil, nil, nil
	return part
}
