package sequence

import "context"

func (t *Targets) findReach(ctx context.Context) error {
	const steps = 20_000_000
	t.Reach = make([]Reach, len(t.All))
	for number := range t.Reach {
		t.Reach[number] = Unreachable
	}
	b := t.newGrapher(ctx)
	g := b.build(b.every, steps)
	if g == nil {
		clear(t.Reach)
		return ctx.Err()
	}
	for from, edges := range g.Edges {
		for _, edge := range edges {
			for _, number := range g.Covers(edge) {
				if t.MaxStates == 0 || g.Depth[from] < t.MaxStates {
					t.Reach[number] = Reachable
				} else if t.Reach[number] != Reachable {
					t.Reach[number] = TooFar
				}
			}
		}
	}
	return nil
}
