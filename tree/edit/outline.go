package edit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"espalier/tree"
)

// Outline writes nodes as indented lines of text.
func Outline(nodes []*tree.Node) string {
	var text strings.Builder
	var write func(nodes []*tree.Node, indent string)
	write = func(nodes []*tree.Node, indent string) {
		for _, node := range nodes {
			text.WriteString(indent + strings.Join(strings.Fields(node.Name), " ") + "\n")
			write(node.Children, indent+"\t")
		}
	}
	write(nodes, "")
	return text.String()
}

// PasteText builds a subtree at a node from an indented outline, from lines such as
// "Payment: Cash, Card", or from spreadsheet columns with a classification at the top of each.
func PasteText(at tree.NodeID, text string) Edit { return pasteText(at, text, false) }

// PasteDocument is [PasteText] for a blank document. A title above the outline becomes the name of the root.
func PasteDocument(root tree.NodeID, text string) Edit { return pasteText(root, text, true) }

func pasteText(at tree.NodeID, text string, takesTitle bool) Edit {
	return Edit{"paste", func(s State) (State, error) {
		top := &item{}
		rows := cellsOf(text)
		if start := slices.IndexFunc(rows, isTableRow); start >= 0 {
			top.addColumns(rows[start:])
		} else {
			top.addOutline(text)
		}
		if len(top.children) == 0 {
			return State{}, errors.New("the clipboard has no text to paste")
		}
		nodes := top.branches()
		if top.height() == 1 && s.Index.Node(at).Kind != tree.Composition {
			nodes = top.classes()
		}
		if title := nodes[0]; takesTitle && len(nodes) == 1 && title.Kind == tree.Composition {
			named, err := Rename(at, title.Name).Apply(s)
			if err != nil {
				return State{}, err
			}
			s = named
			nodes = title.Children
		}
		place, err := PlaceNear(s.Index, at, nodes[0].Kind)
		if err != nil {
			return State{}, err
		}
		return Insert("", place, nodes...).Apply(s)
	}}
}

// isTableRow tells a row of spreadsheet cells from a bullet that a tab follows.
func isTableRow(row []string) bool { return filled(row) > 1 && !bullet.MatchString(row[0]+" ") }

func filled(row []string) int {
	return len(slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" }))
}

// item is a line of an outline, before its kind is known.
type item struct {
	name     string
	children []*item
	byName   map[string]*item
}

// child returns the child of this name, which it adds if it is new.
func (it *item) child(name string) *item {
	if it.byName == nil {
		it.byName = map[string]*item{}
	}
	if it.byName[name] == nil {
		it.byName[name] = &item{name: name}
		it.children = append(it.children, it.byName[name])
	}
	return it.byName[name]
}

func (it *item) addColumns(rows [][]string) {
	for r, row := range rows {
		for column, cell := range row {
			if cell == "" {
				continue
			}
			header := fmt.Sprint("Column ", column+1)
			if column < len(rows[0]) && rows[0][column] != "" {
				header = rows[0][column]
			}
			classification := it.child(header)
			if r > 0 {
				classification.child(cell)
			}
		}
	}
}

var bullet = regexp.MustCompile(`^([-*+•◦▪▫‣·–o§]|\d+[.)]|\d+(\.\d+)+\.|[a-z][.)])\s+`)

func (it *item) addOutline(text string) {
	const tabWidth = 4
	type level struct {
		indent int
		item   *item
	}
	open := []level{{-1, it}}
	for line := range strings.Lines(text) {
		name := strings.TrimSpace(line)
		if name == "" {
			continue
		}
		margin, _, _ := strings.Cut(line, name)
		indent := len([]rune(margin)) + (tabWidth-1)*strings.Count(margin, "\t")
		if marker := bullet.FindString(name); marker != "" {
			name = name[len(marker):]
			indent++ // a list under a line without a bullet belongs to it
		}
		for open[len(open)-1].indent >= indent || len(open) > tree.MaxDepth+1 {
			open = open[:len(open)-1]
		}
		open = append(open, level{indent, open[len(open)-1].item.addLine(name)})
	}
}

func (it *item) addLine(line string) *item {
	name, list, _ := strings.Cut(line, ":")
	if strings.TrimSpace(name) == "" || list != "" && !strings.Contains(list, ",") {
		return it.child(line)
	}
	added := it.child(strings.TrimSpace(name))
	for class := range strings.SplitSeq(list, ",") {
		class = strings.TrimSpace(class)
		if class != "" {
			added.child(class)
		}
	}
	return added
}

func (it *item) height() int {
	height := 0
	for _, child := range it.children {
		height = max(height, child.height()+1)
	}
	return height
}

// branches reads the children as classifications. Kinds alternate downwards and end in classes,
// so one that has a level too many for that, in each of its own children, is a composition.
func (it *item) branches() []*tree.Node {
	var nodes []*tree.Node
	for _, child := range it.children {
		height := child.height()
		if height > 0 && height%2 == 0 && !slices.ContainsFunc(child.children, isLeafItem) {
			nodes = append(nodes, &tree.Node{Kind: tree.Composition, Name: child.name, Children: child.branches()})
		} else {
			nodes = append(nodes, &tree.Node{Kind: tree.Classification, Name: child.name, Children: child.classes()})
		}
	}
	return nodes
}

func isLeafItem(it *item) bool { return len(it.children) == 0 }

func (it *item) classes() []*tree.Node {
	var nodes []*tree.Node
	for _, child := range it.children {
		class := &tree.Node{Kind: tree.Class, Name: child.name}
		if child.height() == 1 { // Card, and under it Visa and Amex: the classification between is implied
			implied := &tree.Node{Kind: tree.Classification, Name: child.name + " type", Children: child.classes()}
			class.Children = []*tree.Node{implied}
		} else {
			class.Children = child.branches()
		}
		nodes = append(nodes, class)
	}
	return nodes
}
