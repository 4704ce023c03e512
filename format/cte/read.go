// Package cte reads the classification trees of CTE XL (.cte) and TESTONA (.testona).
package cte

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"espalier/format/builder"
	"espalier/format/markup"
	"espalier/tree"
)

// The root elements of the two tools' files.
const (
	CTERoot     = "CteObject"
	TestonaRoot = "TestonaObject"
)

// reader gathers tests and rules as the file has them, and resolves their ids when the tree is whole.
type reader struct {
	*builder.Builder
	// nodes is by the file's ids. Only nodes of the finished tree stay in it.
	nodes map[string]*tree.Node
	x     map[*tree.Node]float64
	// goals has a group without tests for each generation rule, and namedInGoals counts the nodes in all of them.
	groups, goals []*testGroup
	namedInGoals  int
	rules         []entry
}

// entry is a key and its value, in a tag of some type.
type entry struct {
	tag, key, value string
	at              tree.Position
}

// Read parses a file. root arrives with the file's place and a title to fall back on.
func Read(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	r := &reader{
		Builder: builder.New(root),
		nodes:   map[string]*tree.Node{},
		x:       map[*tree.Node]float64{},
	}
	if err := markup.Walk(root.Position.File, text, r.Failed, r.readFile); err != nil {
		return nil, nil, err
	}
	if r.FinishTree() {
		for id, node := range r.nodes {
			if node.ID == 0 {
				delete(r.nodes, id)
			}
		}
		r.addRules()
		r.addSuites()
	}
	return r.Result()
}

func (r *reader) readFile(file markup.Element) {
	trees := 0
	for e := range file.Children() {
		switch e.Name {
		case "Tree":
			trees++
			if trees > 1 {
				r.Fail(e.At, "a second tree starts here; a document has only one, so give each its own file")
			}
			r.readTree(e)
		case "TestGroup":
			r.readGroup(e, nil)
		default:
			r.readTag(e, &r.Doc.Root.Description, func(content entry) bool {
				isRule := content.tag == logicalRules || content.tag == numericRules || content.tag == generationRules
				if isRule {
					r.rules = append(r.rules, content)
				}
				return isRule
			})
		}
	}
	if trees == 0 {
		r.Fail(file.At, "this file has no <Tree>; save it again in the tool that wrote it")
	}
}

// readTag keeps a description, hands any other content to take, and notes what that does not want.
func (r *reader) readTag(tag markup.Element, description *string, take func(entry) bool) {
	if tag.Name != "Tag" {
		r.NoteOnce(tag.At, "<%s> elements are not carried over", tag.Name)
		return
	}
	kind := tag.Attribute("type")
	for e := range tag.Children() {
		content := entry{kind, e.Attribute("key"), e.Attribute("value"), e.At}
		switch {
		case kind == "Description" && content.key == "textcontent":
			*description = strings.TrimSpace(*description + "\n" + strings.ReplaceAll(content.value, "\r", ""))
		case kind == "AutoLayout": // the note on positions covers it
		case take == nil || !take(content):
			r.NoteOnce(tag.At, "tags of the type %q are not carried over", kind)
		}
	}
}

var kinds = map[string]tree.Kind{
	"Composition":    tree.Composition,
	"Classification": tree.Classification,
	"Class":          tree.Class,
}

// readTree makes the file's root our own, and notes the nodes that are not attached to it.
func (r *reader) readTree(e markup.Element) {
	root := r.Doc.Root
	canvas := &tree.Node{}
	r.readChildren(e, canvas)
	top := r.nodes[e.Attribute("root")]
	if !slices.Contains(canvas.Children, top) {
		top = nil
		if len(canvas.Children) == 1 {
			top = canvas.Children[0]
		}
	}
	root.Description = strings.TrimSpace(root.Description + "\n" + canvas.Description)
	for _, node := range canvas.Children {
		switch {
		case node.Kind == tree.Class || top != nil && node != top:
			r.Note(node.Position, "the %s %q is not attached to the tree, and is left out", node.Kind, node.Name)
		case node == top && node.Kind == tree.Composition:
			root.Name = cmp.Or(builder.TidyName(node.Name), root.Name)
			root.Children = node.Children
			root.Description = strings.TrimSpace(node.Description + "\n" + root.Description)
			for id := range r.nodes {
				if r.nodes[id] == node {
					r.nodes[id] = root
				}
			}
		default:
			root.Children = append(root.Children, node)
		}
	}
}

// readChildren fills in a node. Siblings stand in the order in which they were drawn, which the file's may not be.
func (r *reader) readChildren(e markup.Element, parent *tree.Node) {
	for child := range e.Children() {
		switch kind, isNode := kinds[child.Name]; {
		case !isNode:
			r.readTag(child, &parent.Description, func(content entry) bool { return r.readWeight(parent, content) })
		case parent.Kind != "" && (kind == tree.Class) != (parent.Kind == tree.Classification):
			r.Fail(child.At, "a %s cannot stand directly under the %s %q; "+
				"a classification holds classes, and nothing else does", kind, parent.Kind, parent.Name)
		default:
			r.readNode(child, r.Add(parent, tree.Node{Kind: kind, Name: child.Attribute("name"), Position: child.At}))
		}
	}
	slices.SortStableFunc(parent.Children, func(a, b *tree.Node) int { return cmp.Compare(r.x[a], r.x[b]) })
}

func (r *reader) readNode(e markup.Element, node *tree.Node) {
	if id := e.Attribute("id"); r.nodes[id] != nil {
		r.Fail(e.At, "the id %s occurs twice, so marks and rules would be ambiguous; give this node another", id)
	} else if id != "" {
		r.nodes[id] = node
	}
	r.x[node], _ = strconv.ParseFloat(e.Attribute("x"), 64) // without one, the file's order holds
	if r.x[node] != 0 || e.Attribute("style") != "" {
		r.NoteOnce(e.At,
			"positions, colours and fonts are not carried over; the tree gets a new layout, in the same order")
	}
	r.readChildren(e, node)
}

var figures = map[string]tree.Figure{"occurrence": tree.Usage, "error": tree.Error, "cost": tree.Cost}

func (r *reader) readWeight(class *tree.Node, content entry) bool {
	figure, known := figures[content.key]
	if content.tag != "PriorityGen" || !known {
		return false
	}
	const unset = -1
	if number, _ := strconv.ParseFloat(content.value, 64); number == unset || content.value == "" {
		return true
	}
	weight, err := figure.Parse(content.value)
	switch {
	case class.Kind != tree.Class:
		r.Note(content.at, "the %s of %q is left out, as only classes have weights", content.key, class.Name)
	case err != nil:
		r.Note(content.at, "the %s of %q is left out: %v", content.key, class.Name, err)
	default:
		*class.Weight(figure) = weight
	}
	return true
}
