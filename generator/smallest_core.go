package generator

import (
	"context"
	"slices"

	"espalier/engine/space"
	"espalier/generator/ipog"
)

// coreStepsDivisor gives the part of the steps that a core gets.
const coreStepsDivisor = 3

// coreOf returns the targets among the largest columns of a large tree, or nil if it has no such core.
// They are at most half of the columns, and decide the size of a suite. A move of the search costs far less
// without the other columns.
func coreOf(targets *space.Targets, steps int) *space.Targets {
	if len(targets.Layers) == 0 || targets.Count*minStepsPerTarget <= steps {
		return nil
	}
	layer := targets.Layers[0]
	columns := layer.Columns()
	for width := len(columns) / 2; width >= layer.Strength; width-- {
		if len(columns[width]) < len(columns[width-1]) {
			if core := targets.Leading(width); core.Count > 0 {
				return core
			}
		}
	}
	return nil
}

// growFromCore returns a complete suite that follows a small suite for the core, or nil if it fails.
func growFromCore(ctx context.Context, targets, core *space.Targets, options Options, steps int) []space.Row {
	s := targets.Space
	start, err := smallest(ctx, core, nil, options.Part(0, 0.9).Aside(), steps)
	if err != nil {
		return nil
	}
	named := core.Named()
	start = slices.DeleteFunc(start, func(row space.Row) bool { return s.BadInput(row) != 0 }) // growth refuses them
	for r, row := range start {
		start[r] = s.NewRow(slices.DeleteFunc(row, func(v space.Value) bool { return !named[v] })...)
	}
	rows, _ := ipog.Grow(ctx, targets, start, options.Part(0.9, 1))
	return rows
}
