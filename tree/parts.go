package tree

import (
	"slices"
	"strings"
	"sync"

	"espalier/tree/rule"
)

// A part is a subtree that is defined once and used several times. Each use is a composition with nodes of its
// own, so nothing but edits and the file has to know of parts. They keep all uses of a part alike.

// IsUse reports whether a node is a use of a part.
func (n *Node) IsUse() bool { return n.Part != "" }

// Parts lists the names of the parts that the tree uses, in the order of their first uses.
func (x *Index) Parts() []string { return x.parts }

// Uses lists the uses of a part, in the order of the tree.
func (x *Index) Uses(part string) []*Node { return x.uses[part] }

func (x *Index) addUse(use *Node) {
	if x.uses == nil {
		x.uses = map[string][]*Node{}
		x.scopes = map[NodeID]func() *Index{}
	}
	if x.uses[use.Part] == nil {
		x.parts = append(x.parts, use.Part)
	}
	x.uses[use.Part] = append(x.uses[use.Part], use)
	x.scopes[use.ID] = sync.OnceValue(func() *Index { return NewIndex(use) })
}

// UseAbove returns the nearest use that a node lies in, or nil.
func (x *Index) UseAbove(id NodeID) *Node {
	if len(x.parts) == 0 {
		return nil
	}
	for node := x.Parent(id); node != nil && node != x.root; node = x.Parent(node.ID) {
		if node.IsUse() {
			return node
		}
	}
	return nil
}

// Within returns the index in which the rules and conditions of a use look up their names.
// For nil, that is the whole tree.
func (x *Index) Within(use *Node) *Index {
	if use == nil {
		return x
	}
	return x.scopes[use.ID]()
}

// ScopeAt returns the index in which a node's condition looks up its names.
func (x *Index) ScopeAt(id NodeID) *Index { return x.Within(x.UseAbove(id)) }

// ScopeOf returns the index in which a rule looks up its names. For the rule of a part, that is its first use.
func (x *Index) ScopeOf(r Rule) *Index {
	if uses := x.Uses(r.Part); len(uses) > 0 {
		return x.Within(uses[0])
	}
	return x
}

// Twins returns a node with those that stand for the same node of a part, in other uses.
func (x *Index) Twins(id NodeID) []*Node {
	node := x.Node(id)
	use := x.UseAbove(id)
	if use == nil {
		return []*Node{node}
	}
	var twins []*Node
	path := x.PathWithin(use, id)
	for _, other := range x.Uses(use.Part) {
		twins = append(twins, other.At(path))
	}
	return twins
}

// PathWithin returns the whole path from a node's ancestor down to it.
func (x *Index) PathWithin(top *Node, id NodeID) string {
	var names []string
	for node := x.Node(id); node != top; node = x.Parent(node.ID) {
		names = append(names, pathEscaper.Replace(node.Name))
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// At returns the node at the end of a whole path that starts with a child of n, or nil.
func (n *Node) At(path string) *Node {
	for _, name := range splitPath(path) {
		at := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Name == name })
		if at < 0 {
			return nil
		}
		n = n.Children[at]
	}
	return n
}

// SharesWeights reports whether a use has the weights of its part: neither it nor a use around it has its own.
func (x *Index) SharesWeights(use *Node) bool {
	for ; use != nil; use = x.UseAbove(use.ID) {
		if use.HasOwnWeights {
			return false
		}
	}
	return true
}

// Definition returns the use that stands for a part: the first with the part's weights, or else the first.
// It is nil if the tree does not use the part.
func (x *Index) Definition(part string) *Node {
	uses := x.Uses(part)
	if len(uses) == 0 {
		return nil
	}
	return uses[max(slices.IndexFunc(uses, x.SharesWeights), 0)]
}

// Bind reads the text of a rule of the document, and sets Expr or Err. See [Rule.Parse] for locate.
func (r *Rule) Bind(index *Index, locate func(offset int) Position) {
	r.Parse(rule.ParseLookingBack, index.ScopeOf(*r), locate)
	if err := index.CheckNoOutputs(r.Expr); err != nil {
		r.fail(err.Error())
	}
}

// InUse returns the rule of a part as it holds in one use, with names that a wider scope understands.
func (r Rule) InUse(use, wider *Index) Rule {
	r.Part = wider.root.Part
	if r.Err == nil {
		r.Parse(rule.ParseLookingBack, use, func(int) Position { return r.Position })
		r.Text = rule.Respell(r.Text, use, wider)
	}
	return r
}

// FlatRules returns the rules with those of a part repeated for each use. The repeats have the same ID.
func (d *Document) FlatRules() []Rule {
	if !slices.ContainsFunc(d.Rules, func(r Rule) bool { return r.Part != "" }) {
		return d.Rules
	}
	index := NewIndex(d.Root)
	var flat []Rule
	for _, r := range d.Rules {
		if r.Part == "" || r.Err != nil {
			flat = append(flat, r)
			continue
		}
		for _, use := range index.Uses(r.Part) {
			flat = append(flat, r.InUse(index.Within(use), index))
		}
	}
	return flat
}
