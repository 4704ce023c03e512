package sequence

import (
	"cmp"
	"errors"
	"slices"

	"espalier/engine/space"
	"espalier/tree"
	"espalier/tree/rule"
)

// place numbers the classifications, parents first.
type place int

// State has a class for each classification, or zero where it does not apply. Nil stands for no state.
type State []tree.NodeID

// open is the class of a classification that applies, or may, but of which nothing is known.
const open tree.NodeID = -1

// machine is a tree as something that goes from state to state.
type machine struct {
	space *space.Space
	index *tree.Index
	nodes []*tree.Node // by place
	// places is by the ID of a classification or of its class.
	places []place
	// starts has the classes with which a classification may begin, by place. next has those that may follow
	// a class, by its ID, and is nil where any may. The most usual come first, but staying comes before all.
	starts, ranked, next [][]tree.NodeID

	rules []tree.Rule
	// rulesOf has the rules that name a classification, by place.
	rulesOf [][]tree.Rule
}

func newMachine(s *space.Space, doc *tree.Document) (*machine, error) {
	rules, err := doc.EnabledRules()
	m := &machine{space: s, index: s.Index(), nodes: s.Index().Classifications()}
	for _, r := range doc.SequenceRules() {
		err = errors.Join(err, r.Err)
	}
	if err != nil {
		return nil, err
	}
	m.rules = slices.Concat(rules, doc.SequenceRules())
	m.places = make([]place, m.index.IDs())
	m.next = make([][]tree.NodeID, m.index.IDs())
	for at, node := range m.nodes {
		m.add(place(at), node)
	}
	m.rulesOf = make([][]tree.Rule, len(m.nodes))
	for _, r := range m.rules {
		for _, at := range m.placesIn(r.Expr) {
			m.rulesOf[at] = append(m.rulesOf[at], r)
		}
	}
	return m, nil
}

func (m *machine) add(at place, node *tree.Node) {
	m.places[node.ID] = at
	var classes []tree.NodeID
	for _, class := range node.Children {
		m.places[class.ID] = at
		classes = append(classes, class.ID)
		if node.Changes.IsRestricted {
			m.next[class.ID] = []tree.NodeID{class.ID}
		}
	}
	slices.SortStableFunc(classes, m.byUsage)
	m.ranked = append(m.ranked, classes)
	if start := node.Start(); start != nil {
		classes = []tree.NodeID{start.ID}
	}
	m.starts = append(m.starts, classes)
	for _, t := range transitionsOf(node) {
		m.next[t.From] = append(m.next[t.From], t.To)
	}
	for i := 0; i < len(node.Children) && node.Changes.IsRestricted; i++ {
		slices.SortStableFunc(m.next[node.Children[i].ID][1:], m.byUsage)
	}
}

func transitionsOf(node *tree.Node) []tree.Transition {
	if !node.Changes.IsRestricted {
		return nil
	}
	return slices.DeleteFunc(node.Transitions(), func(t tree.Transition) bool { return t.From == t.To })
}

func (m *machine) byUsage(a, b tree.NodeID) int { return cmp.Compare(m.usage(b), m.usage(a)) }

func (m *machine) usage(class tree.NodeID) float64 {
	if m.badInputOf(class) != nil {
		return -1
	}
	return m.space.Weights().Of(class).Share
}

// placesIn lists the inputs that a condition depends on.
func (m *machine) placesIn(condition rule.Expr) []place {
	var places []place
	for _, id := range rule.Classifications(condition) {
		if len(m.index.Node(id).Children) > 0 {
			places = append(places, m.places[id])
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// applies reports whether a state has the class that a classification refines.
func (m *machine) applies(at place, state State) bool {
	above := m.index.ClassAbove(m.nodes[at].ID)
	return above == nil || state[m.places[above.ID]] == above.ID
}

func (m *machine) badInputOf(class tree.NodeID) *tree.Node {
	if class <= 0 {
		return nil
	}
	return m.index.BadInputClass(class)
}

// badInput returns the bad-input class among some classes, or nil.
func (m *machine) badInput(classes []tree.NodeID) *tree.Node {
	for _, class := range classes {
		if bad := m.badInputOf(class); bad != nil {
			return bad
		}
	}
	return nil
}

// stateOf returns the state that some marks stand for.
func (m *machine) stateOf(classes []tree.NodeID) State {
	state := make(State, len(m.nodes))
	for _, class := range classes {
		state[m.places[class]] = class
	}
	for at, node := range m.nodes {
		above := m.index.ClassAbove(node.ID)
		mayApply := m.applies(place(at), state) || state[m.places[above.ID]] == open
		if state[at] == 0 && mayApply {
			state[at] = open
		}
	}
	return state
}

// Classes returns the marks of a state.
func (s State) Classes() []tree.NodeID {
	classes := slices.DeleteFunc(slices.Clone(s), func(class tree.NodeID) bool { return class <= 0 })
	slices.Sort(classes)
	return classes
}

// Walk is the states of a sequence.
type Walk []State

// Test returns a walk as a sequence. It has no ID yet.
func (w Walk) Test() tree.Test {
	states := make([]tree.State, len(w))
	for i, state := range w {
		states[i].Classes = state.Classes()
	}
	return tree.Test{States: states}
}

func (m *machine) walkOf(test tree.Test) Walk {
	var walk Walk
	for _, line := range test.Lines() {
		walk = append(walk, m.stateOf(line.Classes))
	}
	return walk
}
