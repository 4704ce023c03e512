package picture

import (
	"slices"
	"sort"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
)

// Parts cuts the tree of a subject into pictures of about a width, from left to right. Each has
// the root, and whole branches as far as they fit. At most so many are returned, with the
// number of classifications that they do not show in full.
func Parts(subject Subject, width float32, most int) (parts []Subject, unshown int) {
	c := newCutter(subject, newFonts().measure)
	cut, rest := c.cut(width, 0, most)
	for _, subject.part = range cut {
		parts = append(parts, subject)
	}
	if len(rest) > 0 {
		for node := range c.pruned(rest).All() {
			if node.Kind == tree.Classification {
				unshown++
			}
		}
	}
	return parts, unshown
}

// part is a copy of the tree that has only some neighbouring leaves.
type part struct {
	root          *tree.Node
	compactHeight float32
	size          paint.Point
}

// cutter cuts a tree between its branches.
type cutter struct {
	index      *tree.Index
	top        *tree.Node
	leaves     []*tree.Node
	typesetter *diagram.Typesetter
	options    diagram.Options
}

func newCutter(subject Subject, measure paint.Measure) *cutter {
	return &cutter{
		index:      subject.Index,
		top:        subject.top(),
		leaves:     leavesOf(subject.top()),
		typesetter: &diagram.Typesetter{Measure: measure, WholeNames: true},
		options:    subject.layoutOptions(subject.figures()),
	}
}

func leavesOf(top *tree.Node) []*tree.Node {
	var leaves []*tree.Node
	for node := range top.All() {
		if len(node.Children) == 0 {
			leaves = append(leaves, node)
		}
	}
	return leaves
}

// cut returns at most so many parts of a width, and the leaves that are left over.
func (c *cutter) cut(width, compactHeight float32, most int) (parts []part, rest []*tree.Node) {
	c.options.CompactHeight = compactHeight
	rest = c.leaves
	for len(rest) > 0 && len(parts) < most {
		end := c.breakBefore(rest, c.fitting(rest, width), width)
		parts = append(parts, c.partOf(rest[:end]))
		rest = rest[end:]
	}
	return parts, rest
}

func (c *cutter) partOf(leaves []*tree.Node) part {
	root := c.pruned(leaves)
	return part{root: root, compactHeight: c.options.CompactHeight, size: c.typesetter.LayOut(root, c.options).Size}
}

// fitting returns how many of the first leaves fit into a width, at least one.
func (c *cutter) fitting(leaves []*tree.Node, width float32) int {
	const narrowestLeaf = 8 // it avoids laying out all of a large tree
	most := min(len(leaves), int(width/narrowestLeaf))
	return max(1, sort.Search(most, func(last int) bool { return c.partOf(leaves[:last+1]).size.X > width }))
}

// breakBefore moves the end of a part back to the start of the largest branch that it would cut, and that fits a
// part of its own. For a composition, it gives up no more than half of the part.
func (c *cutter) breakBefore(leaves []*tree.Node, end int, width float32) int {
	if end == len(leaves) {
		return end
	}
	best := end
	for branch := c.index.Parent(leaves[end].ID); branch != c.top; branch = c.index.Parent(branch.ID) {
		own := leavesOf(branch)
		start := slices.Index(leaves[:end+1], own[0])
		if start == end {
			continue
		}
		isWasteful := branch.Kind == tree.Composition && start < end/2
		if start <= 0 || isWasteful || c.fitting(own, width) < len(own) {
			break
		}
		best = start
	}
	return best
}

// pruned returns a copy of the tree that has only some nodes, given in its order, and those above them.
// A branch that started further left says so.
func (c *cutter) pruned(leaves []*tree.Node) *tree.Node {
	copies := map[*tree.Node]*tree.Node{}
	var copyOf func(node *tree.Node) *tree.Node
	copyOf = func(node *tree.Node) *tree.Node {
		if copies[node] != nil {
			return copies[node]
		}
		bare := *node
		bare.Children = nil
		copies[node] = &bare
		if node == c.top {
			return &bare
		}
		if first := firstLeaf(node); first != leaves[0] && c.index.IsWithin(leaves[0].ID, node.ID) {
			bare.Name += " (continued)"
		}
		above := copyOf(c.index.Parent(node.ID))
		above.Children = append(above.Children, &bare)
		return &bare
	}
	for _, leaf := range leaves {
		copyOf(leaf)
	}
	return copies[c.top]
}

func firstLeaf(node *tree.Node) *tree.Node {
	for len(node.Children) > 0 {
		node = node.Children[0]
	}
	return node
}
