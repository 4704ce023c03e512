package sequence

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"espalier/internal/bitset"
	"espalier/tree"
)

// Style is one way to walk. No way is the best for all trees.
type Style struct {
	// Weights says what each target is worth.
	Weights []int64
	// HasRoutes lets each classification follow its shortest route through its transitions, in which a new
	// sequence counts as RestartCost states. Otherwise it always goes where it gains the most for each state.
	HasRoutes   bool
	RestartCost int
	// IsCalm lets those who are moving go on, and helps one who is stuck only when nobody can move. Otherwise
	// the most urgent come first and all get help at once. That is quicker, unless they undo each other's moves.
	IsCalm bool
	// Foresight is how many states ahead it looks for dead ends.
	Foresight int
	// Random, if set, varies which classification has the right of way. It also ends a sequence
	// after a state that covers nothing, so many times in a hundred.
	Random     *rand.Rand
	Impatience int
}

// LastResort is the cost at which a new sequence is begun only where no other way is left.
const LastResort = 1 << 24

// Walker makes valid walks that cover targets. It belongs to one goroutine.
type Walker struct {
	*stepper
	diagrams []*diagram
	// owners has the number of the diagram of each target.
	owners []int

	style  Style
	left   bitset.Set
	guides []*guide
	// promises has the moves that had to be put off.
	promises []promise
	// toDo is the urgency of all guides together, when it was last looked at.
	toDo int
}

// NewWalker returns a walker, which needs [Walker.Aim] first. When ctx ends, its walks end early.
func (t *Targets) NewWalker(ctx context.Context) *Walker {
	w := &Walker{stepper: t.newStepper(ctx), diagrams: t.diagrams(), owners: slices.Repeat([]int{-1}, len(t.All))}
	for i, d := range w.diagrams {
		for _, number := range d.targets {
			w.owners[number] = i
		}
	}
	return w
}

// Err says why the walker has stopped, if it has.
func (w *Walker) Err() error { return cmp.Or(w.err, w.ctx.Err()) }

// Work measures the effort so far. It is the same on every machine.
func (w *Walker) Work() int {
	const arcsPerUnit = 4 // a gate of the solver takes as long as so many arcs
	work := w.work
	for _, g := range w.guides {
		work += g.work / arcsPerUnit
		if g.route != nil {
			work += g.route.work / arcsPerUnit
		}
	}
	return work
}

// Aim says what the next walks are to cover. They remove from left what they do cover.
func (w *Walker) Aim(left bitset.Set, style Style) {
	w.work = w.Work()
	w.left = left
	w.style = style
	w.guides = nil
	for _, d := range w.diagrams {
		g := newGuide(d, left, style.Weights)
		if style.HasRoutes && w.Kind != tree.EachClass {
			g.planRoute(style.RestartCost)
		}
		w.guides = append(w.guides, g)
	}
}

// Fewest is a number of states that the neediest classification cannot do with less, in the style aimed at.
func (w *Walker) Fewest() int {
	fewest := 0
	for _, g := range w.guides {
		fewest = max(fewest, g.count)
		if g.route != nil && g.count > 0 && w.ctx.Err() == nil {
			g.route.balance()
			fewest = max(fewest, g.route.length)
		}
	}
	return fewest
}

// Walk follows a valid beginning, which may be empty, and goes on while it finds something to cover.
// It returns at most so many states, the last of which covers something new.
func (w *Walker) Walk(beginning Walk, states int) Walk {
	w.at = position{}
	w.promises = nil
	w.foresight = 0
	if slices.ContainsFunc(w.rules, func(r tree.Rule) bool { return r.LooksBack }) {
		w.foresight = w.style.Foresight
	}
	patience := 0
	for _, g := range w.guides {
		g.restart()
		patience = max(patience, len(g.out))
	}
	patience += 2 * w.horizonIn(w.whole())
	var walk Walk
	useful := 0
	for len(walk) < states && len(walk) < max(useful, len(beginning))+patience {
		var next State
		if len(walk) < len(beginning) {
			next = beginning[len(walk)]
		} else if useful == len(walk) || useful == 0 || !w.losesPatience() {
			next = w.choose(states - len(walk))
		}
		if next == nil {
			break
		}
		walk = append(walk, next)
		if w.visit(next) {
			useful = len(walk)
		}
		w.watchProgress(len(walk))
	}
	return walk[:useful:useful]
}

// watchProgress calms the style if the last states of a sequence have brought little.
func (w *Walker) watchProgress(states int) {
	const period = 16
	if w.style.IsCalm || states%period != 1 {
		return
	}
	before := w.toDo
	w.toDo = 0
	for _, g := range w.guides {
		w.toDo += g.urgency()
	}
	w.style.IsCalm = states > period && before-w.toDo < period/2
}

func (w *Walker) losesPatience() bool {
	return w.style.Random != nil && w.style.Random.IntN(100) < w.style.Impatience
}

// visit takes a step, and reports whether that covers something new.
func (w *Walker) visit(state State) bool {
	var covered []Number
	w.at, covered = w.step(w.at, state, nil)
	covered = slices.DeleteFunc(covered, func(number Number) bool { return !w.left.Has(number) })
	for _, number := range covered {
		w.left.Remove(number)
	}
	for _, g := range w.guides {
		g.goTo(g.nodeAt(w.at))
	}
	for _, number := range covered {
		if owner := w.owners[number]; owner >= 0 {
			w.guides[owner].cover(number)
		}
	}
	for i := range w.promises {
		w.promises[i].due--
	}
	w.promises = slices.DeleteFunc(w.promises, func(p promise) bool {
		return p.due == 0 || slices.Contains(covered, p.target)
	})
	w.work += len(state)
	return len(covered) > 0
}
