package picture

import (
	"espalier/draw/diagram"
	"espalier/tree"
)

// Parts cuts the tree of a subject into pictures of about a width, from left to right. Each has
// the root, and whole classifications as far as they fit. At most so many are returned, with the
// number of classifications that they do not show in full.
func Parts(subject Subject, width float32, most int) (parts []Subject, unshown int) {
	index := subject.Index
	typesetter := diagram.Typesetter{Measure: newFonts().measure, WholeNames: true}
	var leaves []*tree.Node
	for node := range index.Root().All() {
		if len(node.Children) == 0 {
			leaves = append(leaves, node)
		}
	}
	fits := func(leaves []*tree.Node) bool {
		return typesetter.LayOut(pruned(index, leaves), diagram.Options{Captions: true}).Size.X <= width
	}
	for len(leaves) > 0 && len(parts) < most {
		end := 1
		for end < len(leaves) && fits(leaves[:end+1]) {
			end++
		}
		end = lastBreak(index, leaves, end)
		parts = append(parts, Subject{Index: index, Weights: subject.Weights, part: pruned(index, leaves[:end])})
		leaves = leaves[end:]
	}
	if len(leaves) > 0 {
		for node := range pruned(index, leaves).All() {
			if node.Kind == tree.Classification {
				unshown++
			}
		}
	}
	return parts, unshown
}

// lastBreak returns the last place up to end at which no classification is cut, or else end.
func lastBreak(index *tree.Index, leaves []*tree.Node, end int) int {
	if end >= len(leaves) {
		return end
	}
	for at := end; at > 0; at-- {
		shared := index.Parent(leaves[at].ID)
		for !index.IsWithin(leaves[at-1].ID, shared.ID) {
			shared = index.Parent(shared.ID)
		}
		if shared.Kind == tree.Composition && index.ClassAbove(shared.ID) == nil {
			return at
		}
	}
	return end
}

// pruned returns a copy of the tree that has only some nodes, given in its order, and those above them.
func pruned(index *tree.Index, leaves []*tree.Node) *tree.Node {
	copies := map[*tree.Node]*tree.Node{}
	var copyOf func(node *tree.Node) *tree.Node
	copyOf = func(node *tree.Node) *tree.Node {
		if copies[node] == nil {
			bare := *node
			bare.Children = nil
			copies[node] = &bare
			if parent := index.Parent(node.ID); parent != nil {
				above := copyOf(parent)
				above.Children = append(above.Children, &bare)
			}
		}
		return copies[node]
	}
	for _, leaf := range leaves {
		copyOf(leaf)
	}
	return copies[index.Root()]
}
