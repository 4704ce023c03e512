package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/outline"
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
		top := outlineOf(text)
		if top.IsLeaf() {
			return State{}, errors.New("the clipboard has no text to paste")
		}
		if title := top.Title(); takesTitle && title != nil {
			named, err := Rename(at, title.Name).Apply(s)
			if err != nil {
				return State{}, err
			}
			s = named
			top = title
		}
		nodes := top.Branches(nil)
		if top.IsFlat() && s.Index.Node(at).Kind != tree.Composition {
			nodes = top.Classes(nil)
		}
		for node := range (&tree.Node{Children: nodes}).All() {
			node.Position = tree.Position{} // the clipboard is no file
		}
		place, err := PlaceNear(s.Index, at, nodes[0].Kind)
		if err != nil {
			return State{}, err
		}
		return Insert("", place, nodes...).Apply(s)
	}}
}

func outlineOf(text string) *outline.Item {
	rows := cellsOf(text)
	if start := slices.IndexFunc(rows, isTableRow); start >= 0 {
		return outlineOfColumns(rows[start:])
	}
	top, _ := outline.Parse(tree.Position{}, text)
	return top
}

// isTableRow tells a row of spreadsheet cells from a bullet that a tab follows.
func isTableRow(row []string) bool { return filled(row) > 1 && !outline.IsBullet(row[0]) }

func filled(row []string) int {
	return len(slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" }))
}

func outlineOfColumns(rows [][]string) *outline.Item {
	top := &outline.Item{}
	for r, row := range rows {
		for column, cell := range row {
			if cell == "" {
				continue
			}
			header := fmt.Sprint("Column ", column+1)
			if column < len(rows[0]) && rows[0][column] != "" {
				header = rows[0][column]
			}
			classification := top.Child(header, tree.Position{})
			if r > 0 {
				classification.Child(cell, tree.Position{})
			}
		}
	}
	return top
}
