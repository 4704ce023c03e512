package edit

import (
	"cmp"
	"fmt"
	"slices"

	"espalier/tree"
)

// mirrored returns a changed tree in which what was done in one use of a part is done in all its uses.
// So no edit has to know of parts.
func mirrored(before *tree.Index, root *tree.Node) (*tree.Node, error) {
	if len(before.Parts()) == 0 {
		return root, nil
	}
	edited := tree.NewIndex(root)
	now := edited
	for _, part := range innerFirst(before) {
		m := mirror{before: before, now: now, part: part, nextID: tree.NodeID(max(before.IDs(), now.IDs()))}
		if err := m.findEdited(edited); err != nil {
			return nil, err
		}
		if m.edited != nil {
			now = tree.NewIndex(rebuilt(now.Root(), m.follow))
		}
	}
	return now.Root(), nil
}

// innerFirst lists the parts so that each comes before those that use it.
func innerFirst(index *tree.Index) []string {
	sizes := map[string]int{}
	for _, part := range index.Parts() {
		for range index.Definition(part).All() {
			sizes[part]++
		}
	}
	return slices.SortedStableFunc(slices.Values(index.Parts()), func(a, b string) int { return sizes[a] - sizes[b] })
}

// mirror carries the edit of one use over to the other uses of its part.
type mirror struct {
	before, now *tree.Index
	part        string
	// edited is the use that has changed, if any. It has the part's weights, if a changed use has them.
	edited *tree.Node
	nextID tree.NodeID
}

// wasUse reports whether a node is a use of the part, and was one before the edit.
func (m *mirror) wasUse(node *tree.Node) bool {
	old := m.before.Node(node.ID)
	return node.Part == m.part && old != nil && old.Part == m.part
}

func (m *mirror) findEdited(edited *tree.Index) error {
	var first *tree.Node
	for _, use := range edited.Uses(m.part) {
		shares := edited.SharesWeights(use)
		if !m.wasUse(use) || areAlike(use, m.before.Node(use.ID), shares) {
			continue
		}
		if first != nil && !areAlike(first, use, shares && edited.SharesWeights(first)) {
			return m.conflict(first, use)
		}
		if first == nil || shares && !edited.SharesWeights(first) {
			first = use
		}
	}
	if first != nil {
		m.edited = m.now.Node(first.ID)
	}
	return nil
}

func (m *mirror) conflict(a, b *tree.Node) error {
	advice := "change one of them, and the others follow"
	if areAlike(a, b, false) {
		advice = "give one of them weights of its own first"
	}
	return fmt.Errorf("%q and %q are uses of the part %q, so they cannot change in different ways; %s",
		a.Name, b.Name, m.part, advice)
}

// follow returns a use of the part as the edited one now is. It returns any other node as it is.
func (m *mirror) follow(use *tree.Node) *tree.Node {
	if !m.wasUse(use) || use.ID == m.edited.ID {
		return use
	}
	withWeights := m.now.SharesWeights(m.edited) && m.now.SharesWeights(use)
	if areAlike(use, m.edited, withWeights) {
		return use
	}
	twins := map[tree.NodeID]*tree.Node{}
	eachPair(m.before.Node(m.edited.ID), m.before.Node(use.ID), func(node, twin *tree.Node) { twins[node.ID] = twin })
	use = copyOf(use)
	use.Children = m.copies(m.edited.Children, twins, withWeights)
	return use
}

// copies returns the nodes of the edited use for another use. Where that has a twin, the copy takes its place.
func (m *mirror) copies(nodes []*tree.Node, twins map[tree.NodeID]*tree.Node, withWeights bool) []*tree.Node {
	var copies []*tree.Node
	for _, node := range nodes {
		copied := *node
		if twin := twins[node.ID]; twin != nil {
			m.keepIdentity(&copied, twin)
			if !withWeights && node.Kind == tree.Class && !m.now.IsOutput(node.ID) {
				copyWeights(&copied, twin)
			}
		} else {
			copied.ID = m.nextID
			copied.Was = nil
			m.nextID++
		}
		copied.Children = m.copies(node.Children, twins, withWeights)
		copies = append(copies, &copied)
	}
	return copies
}

func (m *mirror) keepIdentity(copied, twin *tree.Node) {
	copied.ID = twin.ID
	copied.Position = twin.Position
	switch isRenamedClass := copied.Kind == tree.Class && copied.Name != twin.Name; {
	case copied.Kind != twin.Kind:
		copied.Was = nil
	case !isRenamedClass:
		copied.Was = twin.Was
	case len(copied.Was) > 0: // the rename keeps the runs
		copied.Was = m.before.WasAfterRename(twin.ID)
	}
}

func copyWeights(to, from *tree.Node) {
	for _, figure := range tree.Figures {
		*to.Weight(figure) = *from.Weight(figure)
	}
}

// eachPair visits the nodes under two nodes that have the same shape.
func eachPair(a, b *tree.Node, visit func(a, b *tree.Node)) {
	for i, child := range a.Children {
		visit(child, b.Children[i])
		eachPair(child, b.Children[i], visit)
	}
}

// areAlike reports whether two nodes have beneath them what two uses of a part have in common.
func areAlike(a, b *tree.Node, withWeights bool) bool {
	return slices.EqualFunc(a.Children, b.Children, func(a, b *tree.Node) bool {
		return a == b || isAlike(a, b) && (!withWeights || a.HasWeightsOf(b)) && areAlike(a, b, withWeights)
	})
}

func isAlike(a, b *tree.Node) bool {
	return a.Kind == b.Kind && a.Name == b.Name && a.Description == b.Description &&
		a.Part == b.Part && a.HasOwnWeights == b.HasOwnWeights && a.IsOutput == b.IsOutput && a.When == b.When &&
		a.Invalid == b.Invalid && a.TakesTurns == b.TakesTurns && a.Number == b.Number && a.Changes.Equal(b.Changes) &&
		a.Setup == b.Setup &&
		cmp.Or(slices.Compare(a.Aliases, b.Aliases), slices.Compare(a.Values, b.Values)) == 0 &&
		slices.Equal(a.Requirements, b.Requirements)
}
