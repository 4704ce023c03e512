package tree

import "slices"

// keyTable has the keys of all classifications and classes.
type keyTable struct {
	byNode          []string
	classifications map[string]*Node
}

// Key is the name by which runs know a classification or a class: the first name that it had (see [Node.Was]).
// No two classifications have the same key, and no two classes of one classification.
func (x *Index) Key(id NodeID) string { return x.keys().byNode[id] }

// ClassificationWithKey returns nil if the tree has none.
func (x *Index) ClassificationWithKey(key string) *Node { return x.keys().classifications[key] }

func (x *Index) makeKeys() keyTable {
	keys := keyTable{byNode: make([]string, x.IDs())}
	var classifications []*Node
	for node := range x.root.All() {
		if node.Kind == Classification {
			classifications = append(classifications, node)
			keys.assign(node.Children, func(class *Node) string { return class.Name })
		}
	}
	keys.classifications = keys.assign(classifications, func(node *Node) string { return x.Path(node.ID) })
	return keys
}

// assign gives each node a key of its own. A renamed node keeps its old name against a new node that has it now.
func (k keyTable) assign(nodes []*Node, nameOf func(*Node) string) map[string]*Node {
	taken := make(map[string]*Node, len(nodes))
	take := func(node *Node, key string) {
		for taken[key] != nil {
			key += " (new)"
		}
		taken[key] = node
		k.byNode[node.ID] = key
	}
	for _, node := range nodes {
		if len(node.Was) > 0 {
			take(node, node.Was[0])
		}
	}
	for _, node := range nodes {
		if len(node.Was) == 0 {
			take(node, nameOf(node))
		}
	}
	return taken
}

// IsOrWas reports whether a node has a name, or had it before a rename that kept its runs.
func (n *Node) IsOrWas(name string) bool { return n.Name == name || slices.Contains(n.Was, name) }

// WasAfterRename returns [Node.Was] for a node that gets another name or path, and keeps its runs.
func (x *Index) WasAfterRename(id NodeID) []string {
	node := x.Node(id)
	name := node.Name
	if node.Kind == Classification {
		name = x.Path(id)
	}
	was := slices.Clone(node.Was)
	for _, old := range []string{x.Key(id), name} {
		if !slices.Contains(was, old) {
			was = append(was, old)
		}
	}
	return was
}
