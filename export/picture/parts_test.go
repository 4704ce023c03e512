package picture_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/draw/paint"
	"espalier/export/picture"
	"espalier/testkit/treetest"
	"espalier/tree"
)

type texts []string

func (*texts) Line(_, _ paint.Point, _ float32, _ paint.Color)  {}
func (*texts) Box(paint.Rect, paint.Shape)                      {}
func (t *texts) Text(text string, _ paint.Point, _ paint.Label) { *t = append(*t, text) }

func TestThePartsOfATreeHaveEachLeafOnceAndInOrder(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		root := treetest.Draw(t).Doc.Root
		var want []string
		for node := range root.All() {
			if len(node.Children) == 0 {
				node.Name = "#" + string(rune('A'+len(want)/26)) + string(rune('a'+len(want)%26))
				want = append(want, node.Name)
			}
		}
		width := rapid.Float32Range(50, 900).Draw(t, "width")
		parts, unshown := picture.Parts(picture.Subject{Index: tree.NewIndex(root)}, width, len(want))
		var got texts
		for _, part := range parts {
			part.LayOut(func(text string, _ paint.Font) float32 { return float32(len(text)) }).Paint(&got)
		}
		got = slices.DeleteFunc(got, func(text string) bool { return !strings.HasPrefix(text, "#") })
		if unshown > 0 || !slices.Equal(got, want) {
			t.Fatalf("got %q, %d; want %q", got, unshown, want)
		}
	})
}
