package diagram_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/testkit/treetest"
	"espalier/tree"
)

func measure(text string, _ paint.Font) float32 { return 7 * float32(len([]rune(text))) }

func TestNothingOverlapsWhereverTheViewIs(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		root := treetest.Draw(t).Doc.Root
		collapsed := map[tree.NodeID]bool{}
		for node := range root.All() {
			node.Name += strings.Repeat(" word", rapid.SampledFrom([]int{0, 0, 1, 3, 30}).Draw(t, "words"))
			collapsed[node.ID] = rapid.IntRange(0, 9).Draw(t, "collapsed") == 9
		}
		typesetter := diagram.Typesetter{Measure: measure}
		options := diagram.Options{Collapsed: collapsed, Captions: true}
		options.CompactHeight = rapid.SampledFrom([]float32{0, 0, 1, 150, 300, 2000}).Draw(t, "height")
		layout := typesetter.LayOut(root, options)
		visible := paint.Rect{X: rapid.Float32Range(0, layout.Size.X).Draw(t, "x"), W: 300, H: layout.Size.Y}
		view := diagram.View{Tree: layout, Zoom: 1, Visible: visible}
		for i := 1; i < len(layout.Columns); i++ {
			if layout.Columns[i].X-layout.Columns[i-1].X < 12 {
				t.Fatalf("the column of %s is too near to the one before", layout.Columns[i].Node.Name)
			}
		}
		for i := range layout.Boxes {
			box := view.Rect(&layout.Boxes[i])
			if box.X < 0 || box.Right() > layout.Size.X || box.Bottom() > layout.Size.Y {
				t.Fatalf("%s lies outside", layout.Boxes[i].Node.Name)
			}
			for j := range i {
				if box.Grown(-0.01).Overlaps(view.Rect(&layout.Boxes[j])) {
					t.Fatalf("%s overlaps %s", layout.Boxes[i].Node.Name, layout.Boxes[j].Node.Name)
				}
			}
			crosses := func(c diagram.Column) bool {
				return layout.Box(c.Node.ID).Y < box.Y && c.X > box.X && c.X < box.Right()
			}
			if slices.ContainsFunc(layout.Columns, crosses) {
				t.Fatalf("a leaf's line runs through %s", layout.Boxes[i].Node.Name)
			}
			if view.Visible.Contains(box.Center()) && view.BoxAt(box.Center(), 0) != &layout.Boxes[i] {
				t.Fatalf("%s cannot be clicked", layout.Boxes[i].Node.Name)
			}
		}
	})
}

func TestTheCompactLayoutKeepsToItsRoom(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		root := treetest.Draw(t).Doc.Root
		typesetter := diagram.Typesetter{Measure: measure}
		room := paint.Point{X: rapid.Float32Range(100, 900).Draw(t, "width"), Y: 600}
		highest := typesetter.LayOut(root, diagram.Options{CompactHeight: room.Y})
		height := typesetter.CompactHeightFor(root, diagram.Options{}, room)
		size := typesetter.LayOut(root, diagram.Options{CompactHeight: height}).Size
		if size.Y > room.Y || size.X > max(room.X, highest.Size.X) {
			t.Fatalf("the tree takes %v of %v", size, room)
		}
	})
}

func TestDownAndUpAreOpposites(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		typesetter := diagram.Typesetter{Measure: measure}
		options := diagram.Options{CompactHeight: rapid.SampledFrom([]float32{0, 150, 2000}).Draw(t, "height")}
		layout := typesetter.LayOut(treetest.Draw(t).Doc.Root, options)
		for i := range layout.Boxes {
			box := &layout.Boxes[i]
			if below := layout.Below(box); below != nil && layout.Above(below) != box {
				t.Fatalf("Up does not lead back to %s", box.Node.Name)
			}
			if above := layout.Above(box); (above == nil) != (i == 0) || above != nil && above.Y >= box.Y {
				t.Fatalf("Up does not lead up from %s", box.Node.Name)
			}
		}
	})
}

func TestLongNamesWrapBetweenWords(t *testing.T) {
	const name = "Payment by  bank-transfer with a very long reference"
	got := paint.Measure(measure).Wrap(name, paint.Font{Size: 13}, 7*16, 3)
	if want := []string{"Payment by bank-", "transfer with a", "very long refer…"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFiguresAreThoseInForce(t *testing.T) {
	doc := treetest.Parse(t, `espalier: 1
tree:
  - classification: A
    classes:
      - class: a
        usage: 0.7
        error: 0.2
        cost: 50
        tree: [{classification: B, classes: [{class: x, usage: 0.9, cost: 10}, y]}]
      - b`)
	index := tree.NewIndex(doc.Root)
	for model, want := range map[tree.WeightModel]string{
		tree.ByUsage: "70% 63% (7%) (30%)",
		tree.ByError: "20% (20%) (20%) (20%)",
		tree.ByRisk:  "10 (2) (10) (6)",
	} {
		var got []string
		for node := range doc.Root.All() {
			if node.Kind == tree.Class {
				text, _ := diagram.NewFigures(index, tree.NewWeights(index), model).Of(node)
				got = append(got, text)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", model, got, want)
		}
	}
}
