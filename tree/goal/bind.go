package goal

import (
	"errors"
	"slices"

	"espalier/internal/spelling"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/rule"
)

// MaxNodes is how many nodes the names of one expression may stand for, with all that lies beneath them.
const MaxNodes = 1_000_000

// Parse reads a cover expression. Its error is a [*rule.Error].
func Parse(source string, index *tree.Index) (Expr, error) {
	whole, err := parse(source)
	if err != nil {
		return nil, err
	}
	b := &binder{index: index}
	expr := b.bind(whole)
	if b.err != nil {
		return nil, b.err
	}
	return expr, nil
}

// binder turns phrases into expressions by looking up their names. It keeps its first error.
type binder struct {
	index *tree.Index
	nodes int
	err   *rule.Error
}

func (b *binder) fail(at Phrase, format string, args ...any) {
	if b.err == nil {
		b.err = errorAt(at.start, format, args...)
	}
}

func (b *binder) bind(p Phrase) Expr {
	switch p.shape {
	case sum:
		return Sum{b.bindEach(p.operands)}
	case product:
		return Product{b.bindEach(p.operands)}
	case list:
		return b.list(p)
	}
	node := b.node(p)
	if node == nil {
		return nil
	}
	leaves := leavesUnder(node, nil)
	if len(leaves) == 0 {
		b.failForNoClasses(p)
	}
	return Each{leaves}
}

func (b *binder) failForNoClasses(p Phrase) {
	b.fail(p, "%s has no classes to cover; add some, or leave it out", p)
}

func (b *binder) bindEach(phrases []Phrase) []Expr {
	exprs := make([]Expr, len(phrases))
	for i, p := range phrases {
		exprs[i] = b.bind(p)
	}
	return exprs
}

// list makes an operand of each classification of a composition. A named node leaves out the others that lie
// beneath it, so that no class is in two of them.
func (b *binder) list(p Phrase) Expr {
	var named []*tree.Node
	var nested []Expr
	isNamed := map[*tree.Node]bool{}
	for _, operand := range p.operands {
		if len(operand.operands) > 0 {
			nested = append(nested, b.bind(operand))
			continue
		}
		for _, node := range b.operandsOf(operand) {
			if !isNamed[node] {
				isNamed[node] = true
				named = append(named, node)
			}
		}
	}
	var operands []Expr
	for _, node := range named {
		if leaves := leavesUnder(node, isNamed); len(leaves) > 0 {
			operands = append(operands, Each{leaves})
		}
	}
	operands = append(operands, nested...)
	if len(operands) == 0 {
		b.failForNoClasses(p.operands[0])
	}
	return NWise{min(p.n, len(operands)), operands}
}

func (b *binder) operandsOf(p Phrase) []*tree.Node {
	switch node := b.node(p); {
	case node == nil:
		return nil
	case node.Kind == tree.Composition:
		return classificationsUnder(node)
	default:
		return []*tree.Node{node}
	}
}

// node is nil after an error.
func (b *binder) node(p Phrase) *tree.Node {
	if b.err != nil {
		return nil
	}
	node, err := find(p, b.index)
	if err != nil {
		b.failToFind(p, err)
		return nil
	}
	if b.index.IsOutput(node.ID) {
		b.fail(p, "%s is an output, which follows from the inputs; name those instead", p)
	}
	for range node.All() {
		b.nodes++
	}
	if b.nodes > MaxNodes {
		b.fail(p, "the names of this expression stand for more than %s nodes; write it with fewer",
			wording.Number(MaxNodes))
	}
	return node
}

func (b *binder) failToFind(p Phrase, err error) {
	b.fail(p, "%v", err)
	if unknown, isUnknown := errors.AsType[*spelling.UnknownError](err); isUnknown {
		if meant, ok := unknown.Meant(); ok {
			b.err.Fix = &rule.Fix{End: p.end, Text: Phrase{shape: name, name: meant}.String()}
		}
	}
}

func find(p Phrase, index *tree.Index) (*tree.Node, error) {
	if p.shape == wholeTree {
		return index.Root(), nil
	}
	id, err := index.Find(p.name)
	if err != nil {
		return nil, err
	}
	return index.Node(id), nil
}

// leavesUnder lists the leaf classes at or beneath a node, but for those of outputs and of the other nodes given.
func leavesUnder(node *tree.Node, others map[*tree.Node]bool) []tree.NodeID {
	if node.IsLeaf() {
		return []tree.NodeID{node.ID}
	}
	var leaves []tree.NodeID
	for _, child := range node.Children {
		if !others[child] && !child.IsOutput {
			leaves = append(leaves, leavesUnder(child, others)...)
		}
	}
	return leaves
}

// classificationsUnder lists the inputs at or beneath some nodes that have leaf classes of their own.
func classificationsUnder(tops ...*tree.Node) []*tree.Node {
	var found []*tree.Node
	seen := map[*tree.Node]bool{}
	for _, top := range tops {
		for node := range top.Inputs() {
			if !seen[node] && slices.ContainsFunc(node.Children, (*tree.Node).IsLeaf) {
				seen[node] = true
				found = append(found, node)
			}
		}
	}
	return found
}
