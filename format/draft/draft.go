// Package draft reads trees from where people draft them: mind maps, outlines, and maps of names to lists.
// Each reader makes an outline, and package outline gives its items their kinds.
package draft

import (
	"cmp"
	"slices"

	"github.com/dustin/go-humanize"

	"espalier/format/builder"
	"espalier/tree"
	"espalier/tree/outline"
)

// maxText is the size of the largest outline or map of lists, in bytes. It leaves 100 for each node of a tree.
const maxText = 2 << 20

func checkSize(start tree.Position, text string) error {
	if len(text) <= maxText {
		return nil
	}
	return start.Problemf("this file has %s, and the limit for an outline, YAML or JSON is %s; split it",
		humanize.IBytes(uint64(len(text))), humanize.IBytes(maxText))
}

// build makes the tree, of which top is the root.
func build(b *builder.Builder, top *outline.Item) (*tree.Document, []tree.Problem, error) {
	if b.Failed() {
		return b.Result()
	}
	root := b.Doc.Root
	root.Name = cmp.Or(builder.TidyName(top.Name), root.Name)
	root.Description = top.Description
	root.Children = top.Branches(func(guess tree.Problem) { b.Noted = append(b.Noted, guess) })
	if !hasClasses(root) {
		b.Fail(top.At, "there are no classes here; put the classes of each classification one level under it")
	}
	b.FinishTree()
	return b.Result()
}

func hasClasses(node *tree.Node) bool {
	return node.Kind == tree.Class || slices.ContainsFunc(node.Children, hasClasses)
}
