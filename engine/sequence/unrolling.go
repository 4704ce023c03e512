package sequence

import (
	"context"
	"slices"

	"espalier/engine/space"
	"espalier/tree"
)

type literal = space.Literal

// unrolling is some successive states of a view as a circuit. The first may be the moment before a sequence.
type unrolling struct {
	*space.Circuit
	*Targets
	view   view
	frames []frame
	// switches has a literal for each rule, which turns it on. If it is empty, all are on.
	switches []literal
}

// frame is one state of an unrolling.
type frame struct {
	space.Moment // its Classes also say which classifications apply
	// came is by class, as in a position. For a classification, it says that it came from any class.
	came map[tree.NodeID]literal
	// isValid asks that this state and those before it are valid. isClean says that it has no bad input.
	isValid, isClean literal
}

// unroll returns a state and so many after it.
func (t *Targets) unroll(ctx context.Context, v view, steps int, hasSwitches bool) (*unrolling, error) {
	const gatesPerClass = 3
	size := gatesPerClass * (t.classesIn(v) + 1) * (steps + 1)
	u := &unrolling{Circuit: space.NewCircuit(size), Targets: t, view: v}
	for i := 0; hasSwitches && i < len(t.rules); i++ {
		u.switches = append(u.switches, u.Variable())
	}
	for range steps + 1 {
		if err := u.addFrame(ctx); err != nil {
			return nil, err
		}
	}
	return u, nil
}

func (u *unrolling) addFrame(ctx context.Context) error {
	now := frame{
		Moment:  space.Moment{Exists: u.And(), Classes: map[tree.NodeID]literal{}},
		came:    map[tree.NodeID]literal{},
		isValid: u.Variable(),
	}
	isFirst := len(u.frames) == 0
	var before frame
	if isFirst {
		now.Exists = u.Variable()
	} else {
		before = u.frames[len(u.frames)-1]
		u.Require(now.isValid.Not(), before.isValid)
	}
	u.addClasses(&now)
	for _, at := range u.view {
		if !isFirst {
			u.addChanges(at, before, now)
		}
		if u.remembers(at) {
			u.addMemory(at, before, now)
		}
	}
	isOutside := func(at place) bool { return !u.view.has(at) }
	for number, r := range u.rules {
		if isFirst && r.LooksBack || slices.ContainsFunc(u.placesIn(r.Expr), isOutside) {
			continue
		}
		holds, err := u.Encode(ctx, r, before.Moment, now.Moment)
		if err != nil {
			return err
		}
		if len(u.switches) > 0 {
			holds = u.Or(holds, u.switches[number].Not())
		}
		u.Require(now.isValid.Not(), now.Exists.Not(), holds)
	}
	u.frames = append(u.frames, now)
	return u.addOutputs(ctx, now)
}

// atMostOne holds when one of some literals does. While the condition holds, no more than one can.
func (u *unrolling) atMostOne(condition literal, literals []literal) literal {
	earlier := u.Or()
	for _, l := range literals {
		u.Require(condition.Not(), earlier.Not(), l.Not())
		earlier = u.Or(earlier, l)
	}
	return earlier
}

func (u *unrolling) applicable(node *tree.Node, f frame) literal {
	if above := u.index.ClassAbove(node.ID); above != nil {
		return f.Classes[above.ID]
	}
	return f.Exists
}

func (u *unrolling) addClasses(f *frame) {
	var badInputs []literal
	for _, at := range u.view {
		node := u.nodes[at]
		var classes []literal
		for _, class := range node.Children {
			f.Classes[class.ID] = u.Variable()
			classes = append(classes, f.Classes[class.ID])
			if u.badInputOf(class.ID) == class {
				badInputs = append(badInputs, f.Classes[class.ID])
			}
		}
		applies := u.applicable(node, *f)
		f.Classes[node.ID] = applies
		u.Require(u.atMostOne(u.And(), classes).Not(), applies)
		u.Require(append(classes, applies.Not())...)
	}
	f.isClean = u.atMostOne(f.isValid, badInputs).Not()
}

// addChanges says each thing twice, forwards and backwards, as the solver then needs less search.
func (u *unrolling) addChanges(at place, before, now frame) {
	node := u.nodes[at]
	applied, applies := before.Classes[node.ID], now.Classes[node.ID]
	if start := node.Start(); start != nil {
		u.Require(now.isValid.Not(), applied, applies.Not(), now.Classes[start.ID])
	}
	if !node.Changes.IsRestricted {
		return
	}
	origins := map[tree.NodeID][]literal{}
	for _, from := range node.Children {
		clause := []literal{now.isValid.Not(), before.Classes[from.ID].Not(), applies.Not()}
		for _, to := range u.next[from.ID] {
			clause = append(clause, now.Classes[to])
			origins[to] = append(origins[to], before.Classes[from.ID])
		}
		u.Require(clause...)
	}
	for _, to := range node.Children {
		u.Require(append(origins[to.ID], now.isValid.Not(), now.Classes[to.ID].Not(), applied.Not())...)
	}
}

// addMemory keeps track of the class from which a classification came, as [reader.step] does.
func (u *unrolling) addMemory(at place, before, now frame) {
	node := u.nodes[at]
	stays, counts := u.Or(), now.isClean
	for i := 0; i < len(node.Children) && before.came != nil; i++ {
		class := node.Children[i].ID
		stays = u.Or(stays, u.And(before.Classes[class], now.Classes[class]))
		if u.badInputOf(class) != nil {
			counts = u.Or(counts, now.Classes[class])
		}
	}
	changes := u.And(now.Classes[node.ID], counts, stays.Not())
	var origins []literal
	for _, class := range node.Children {
		if before.came == nil {
			now.came[class.ID] = u.Variable()
		} else {
			now.came[class.ID] = u.Or(u.And(before.Classes[class.ID], changes), u.And(before.came[class.ID], stays))
		}
		origins = append(origins, now.came[class.ID])
	}
	now.came[node.ID] = u.atMostOne(u.And(), origins)
	u.Require(now.came[node.ID].Not(), now.Classes[node.ID])
}

func (u *unrolling) addOutputs(ctx context.Context, f frame) error {
	if len(u.outputs) == 0 || !u.isWhole(u.view) {
		return nil
	}
	for _, output := range u.index.Outputs() {
		isOpen := u.applicable(output, f)
		for _, class := range output.Children {
			holds, err := u.Encode(ctx, u.index.Condition(class.ID), space.Moment{}, f.Moment)
			if err != nil {
				return err
			}
			f.Classes[class.ID] = u.And(isOpen, holds)
			isOpen = u.And(isOpen, holds.Not())
		}
	}
	return nil
}

// covering returns what must hold for the step into a frame to cover a target.
func (u *unrolling) covering(number Number, at int) []literal {
	classes := u.All[number].Classes()
	last := classes[len(classes)-1]
	needs := []literal{u.frames[at].Classes[last]}
	if u.badInputOf(last) == nil && !u.outputs[last] {
		needs = append(needs, u.frames[at].isClean)
	}
	if len(classes) > 1 {
		needs = append(needs, u.frames[at-1].Classes[classes[len(classes)-2]])
	}
	if len(classes) > 2 {
		needs = append(needs, u.frames[at-1].came[classes[0]])
	}
	return needs
}

// fact is one thing about a position: the class of a classification, or the one from which it came.
// Where there is no such class, id is that of the classification.
type fact struct {
	id     tree.NodeID
	isPast bool
}

func (u *unrolling) factsOf(p position) []fact {
	var facts []fact
	add := func(at place, class tree.NodeID, isPast bool) {
		if class == 0 {
			class = u.nodes[at].ID
		}
		facts = append(facts, fact{class, isPast})
	}
	for _, at := range u.view {
		add(at, p.state[at], false)
		if u.remembers(at) {
			add(at, p.came[at], true)
		}
	}
	return facts
}

// stating returns the literals that say that a frame is a state with some facts.
func (u *unrolling) stating(facts []fact, at int) []literal {
	literals := make([]literal, 0, len(facts)+1)
	for _, f := range facts {
		l := u.frames[at].Classes[f.id]
		if f.isPast {
			l = u.frames[at].came[f.id]
		}
		if u.nodes[u.places[f.id]].ID == f.id {
			l = l.Not()
		}
		literals = append(literals, l)
	}
	return append(literals, u.frames[at].Exists)
}

// startingAt returns the literals that put the first frame at a position.
func (u *unrolling) startingAt(p position) []literal {
	if p.state == nil {
		return []literal{u.frames[0].Exists.Not()}
	}
	return u.stating(u.factsOf(p), 0)
}

// read returns the classes that hold in the solution, among those of a frame or those from which it came.
func (u *unrolling) read(literals map[tree.NodeID]literal) State {
	state := make(State, len(u.nodes))
	for at, node := range u.nodes {
		if _, exists := literals[node.ID]; !exists {
			continue
		}
		holds := func(class *tree.Node) bool { return u.Holds(literals[class.ID]) }
		if i := slices.IndexFunc(node.Children, holds); i >= 0 {
			state[at] = node.Children[i].ID
		}
	}
	return state
}
