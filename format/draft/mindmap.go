package draft

import (
	"cmp"
	"strings"

	"espalier/format/builder"
	"espalier/format/markup"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/outline"
)

// MindMapRoot is the root element of the maps of FreeMind and Freeplane.
const MindMapRoot = "map"

// IsMindMapNode tells the <node> of a mind map from that of another format.
func IsMindMapNode(node markup.Element) bool {
	if textOf(node) != "" || node.Attribute("CREATED") != "" {
		return true
	}
	for child := range node.Children() {
		if child.Name == "richcontent" || textOf(child) != "" {
			return true
		}
	}
	return false
}

func textOf(node markup.Element) string {
	return cmp.Or(node.Attribute("TEXT"), node.Attribute("LOCALIZED_TEXT"))
}

type mindMap struct {
	*builder.Builder
	nodes int
}

// ReadMindMap reads a map of FreeMind or Freeplane. root arrives with the file's place and a title to fall back on.
func ReadMindMap(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	m := &mindMap{Builder: builder.New(root)}
	centre := &outline.Item{At: root.Position}
	m.Check(markup.Walk(root.Position.File, text, m.Failed, func(file markup.Element) {
		for e := range file.Children() {
			if e.Name != "node" {
				continue
			}
			if m.nodes > 0 {
				m.Fail(e.At, "a second central node starts here; a map has only one")
			}
			centre, _ = m.readNode(e)
		}
	}))
	followMarks(m.Builder, centre)
	return build(m.Builder, centre)
}

// readNode also reports whether the node belongs to the tree. Freeplane draws a summary as a sibling of its subjects.
func (m *mindMap) readNode(node markup.Element) (item *outline.Item, belongs bool) {
	item = &outline.Item{Name: textOf(node), At: node.At}
	m.checkNode(node)
	belongs = true
	for e := range node.Children() {
		switch e.Name {
		case "node":
			if child, belongs := m.readNode(e); belongs {
				item.Children = append(item.Children, child)
			}
		case "richcontent":
			readRichContent(item, e)
		case "icon":
			if e.Attribute("BUILTIN") == "folder" {
				item.Role = outline.Classification
			}
		case "hook":
			if name := e.Attribute("NAME"); name == "FirstGroupNode" || name == "SummaryNode" {
				m.NoteOnce(node.At, "summary nodes are left out")
				belongs = false
			}
		case "arrowlink":
			m.NoteOnce(e.At, "arrows between nodes are not carried over")
		case "attribute":
			m.NoteOnce(e.At, "the attributes of nodes are not carried over")
		}
	}
	item.Name = wording.OneLine(item.Name)
	return item, belongs
}

func (m *mindMap) checkNode(node markup.Element) {
	m.Check((&tree.Node{Position: node.At}).CheckLimits(m.nodes, 1))
	m.nodes++
	if node.Attribute("TREE_ID") != "" || node.Attribute("CONTENT_ID") != "" {
		m.Fail(node.At, "this node is a clone of another; convert it to an independent node in Freeplane")
	}
	if node.Attribute("ENCRYPTED_CONTENT") != "" {
		m.Fail(node.At, "this node is encrypted; save a copy of the map without a password")
	}
}

func readRichContent(item *outline.Item, content markup.Element) {
	switch content.Attribute("TYPE") {
	case "NOTE", "DETAILS":
		item.Description = strings.TrimSpace(item.Description + "\n" + content.RichText())
	default:
		item.Name = cmp.Or(content.RichText(), item.Name)
	}
}
