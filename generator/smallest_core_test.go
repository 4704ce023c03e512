package generator

import (
	"context"
	"slices"
	"testing"

	"espalier/engine/space"
	"espalier/tree"
)

func TestASuiteGrownFromACoreIsComplete(t *testing.T) {
	sizes := append(slices.Repeat([]int{2}, 8), 4, 4, 3, 3)
	doc := flat(t, sizes, "rules: [C8 = v1 => C0 <> v0, C9 = v0 AND C10 = v1 => C11 = v2]")
	targets := targetsOf(t, doc, "threewise(*)", tree.Unweighted)
	core := coreOf(targets, 1)
	if core == nil || core.Layers[0].Width() != 4 || core.Count != 2*48+2*36-2 {
		t.Fatalf("the core is %+v, want the triples of the four largest classifications but two", core)
	}
	verified(t, doc, targets, func(ctx context.Context, targets *space.Targets, options Options) ([]space.Row, error) {
		return growFromCore(ctx, targets, core, options, 1_000_000), nil
	})
}
