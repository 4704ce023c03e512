package xlsx

import (
	"slices"
	"strconv"
	"strings"

	"espalier/tree"
)

// The widths of the table's columns suit their usual content.
const (
	nameWidth    pixels = 320
	weightWidth  pixels = 88
	valuesWidth  pixels = 216
	tagsWidth    pixels = 136
	sourcesWidth pixels = 280
)

// nodeColumn is a column in the table of the tree's nodes.
type nodeColumn struct {
	header cell
	width  pixels
	of     func(node *tree.Node, depth int) cell
}

// nodeColumns returns the columns that the tree has something for. The last takes what is left of the page.
func (b *workbook) nodeColumns() []nodeColumn {
	columns := append([]nodeColumn{{headerLook.text("Name"), nameWidth, nameCell}}, b.weightColumns()...)
	nodes := slices.Collect(b.Document.Root.All())
	addList := func(header string, width pixels, items func(*tree.Node) []string) {
		if slices.ContainsFunc(nodes, func(node *tree.Node) bool { return len(items(node)) > 0 }) {
			list := func(node *tree.Node, _ int) cell { return textLook.text(strings.Join(items(node), "\n")) }
			columns = append(columns, nodeColumn{headerLook.text(header), width, list})
		}
	}
	addList("Values", valuesWidth, func(node *tree.Node) []string { return node.Values })
	addList("Requirements", tagsWidth, func(node *tree.Node) []string { return node.Requirements })
	if weights := tree.NewWeights(b.Index); weights.HasEvidence() {
		addList("Weights from", sourcesWidth, func(node *tree.Node) []string {
			if node.Kind != tree.Class || b.Index.IsOutput(node.ID) {
				return nil
			}
			return []string{weights.Sources(node.ID)}
		})
	}
	left := modelWidth
	for _, c := range columns {
		left -= c.width
	}
	return append(columns, nodeColumn{headerLook.text("Description"), max(left, widestColumn), descriptionCell})
}

func nameCell(node *tree.Node, depth int) cell {
	const deepestIndent = 10 // deeper would leave no room for the name
	name := textLook.text(node.Name)
	name.indent = min(depth, deepestIndent)
	name.bold = node.Kind != tree.Class
	return name
}

func descriptionCell(node *tree.Node, _ int) cell {
	var lines []string
	if node.Invalid {
		lines = append(lines, "Bad input")
	}
	if node.IsOutput {
		lines = append(lines, "Output")
	}
	if node.Part != "" {
		lines = append(lines, "A use of the part "+node.Part)
	}
	if node.Description != "" {
		lines = append(lines, node.Description)
	}
	if len(node.Aliases) > 0 {
		lines = append(lines, "Also called "+strings.Join(node.Aliases, ", "))
	}
	return textLook.text(strings.Join(lines, "\n"))
}

func (b *workbook) weightColumns() []nodeColumn {
	const derivedDigits = 4 // a mean such as 1/3 would fill the cell with digits
	weights := tree.NewWeights(b.Index)
	var columns []nodeColumn
	add := func(figure tree.Figure, header string, l look, inForce func(*tree.Node) tree.Weight) {
		of := func(node *tree.Node, _ int) cell {
			weight := inForce(node)
			if node.Kind != tree.Class || b.Index.IsOutput(node.ID) || !weight.Set {
				return l.text("")
			}
			if node.Weight(figure).Set {
				return l.number(weight.Value)
			}
			digits := strconv.FormatFloat(weight.Value, 'g', derivedDigits, 64)
			rounded, _ := strconv.ParseFloat(digits, 64) // it was just written
			derived := l.in(grey).number(rounded)
			derived.italic = true
			return derived
		}
		if weights.Has(figure) {
			columns = append(columns, nodeColumn{headerLook.atRight().text(header), weightWidth, of})
		}
	}
	set := func(value float64) tree.Weight { return tree.Weight{Value: value, Set: true} }
	of := func(class *tree.Node) tree.ClassWeights { return weights.Of(class.ID) }
	add(tree.Usage, "Usage", numberLook, func(class *tree.Node) tree.Weight { return class.Usage })
	add(tree.Usage, "Share", shareLook, func(class *tree.Node) tree.Weight { return set(of(class).Share) })
	add(tree.Error, "Error", numberLook, func(class *tree.Node) tree.Weight { return set(of(class).Error.Value) })
	add(tree.Cost, "Cost", numberLook, func(class *tree.Node) tree.Weight { return set(of(class).Cost.Value) })
	return columns
}

func (p *page) writeNodes(columns []nodeColumn) {
	p.heading("Classifications and classes")
	if tree.NewWeights(p.Index).Default() != tree.Unweighted {
		p.write(noteLook, "Figures in grey italics were not given. They are calculated from the others.")
	}
	var header []cell
	for _, c := range columns {
		header = append(header, c.header)
	}
	p.repeatRow()
	p.add(header...)
	p.writeChildren(columns, p.Document.Root, 1)
}

func (p *page) writeChildren(columns []nodeColumn, parent *tree.Node, depth int) {
	for _, node := range parent.Children {
		row := make([]cell, len(columns))
		for i, c := range columns {
			row[i] = c.of(node, depth)
			if node.Kind != tree.Class {
				row[i].fill = paleGreen
			}
		}
		p.add(row...)
		p.writeChildren(columns, node, depth+1)
	}
}
