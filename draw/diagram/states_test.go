package diagram_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/tree"
)

// figure notes the boxes of the classes, their names, and the ends of the lines of one colour.
type figure struct {
	boxes []paint.Rect
	names []string
	ends  []paint.Point
}

func (f *figure) Line(from, to paint.Point, _ float32, color paint.Color) {
	if color == paint.Light.Accent {
		f.ends = append(f.ends, from, to)
	}
}

func (f *figure) Box(r paint.Rect, shape paint.Shape) {
	if shape.Width > 0 {
		f.boxes = append(f.boxes, r)
	}
}

func (f *figure) Text(text string, _ paint.Point, label paint.Label) {
	if label.Color != paint.Light.Faint {
		f.names = append(f.names, text)
	}
}

func TestAStateDiagramFitsItsAreaAndJoinsTheRightClasses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	area := paint.Rect{W: 500, H: 420}
	for count := 2; count <= 40; count++ {
		classification := &tree.Node{Kind: tree.Classification}
		for i := range count {
			name := fmt.Sprint(i, " of a long name")[:2+random.IntN(14)]
			classification.Children = append(classification.Children, &tree.Node{ID: tree.NodeID(i + 1), Name: name})
		}
		ends := random.Perm(count)[:2]
		covered := tree.Transition{From: tree.NodeID(ends[0] + 1), To: tree.NodeID(ends[1] + 1)}
		var f figure
		diagram.StateDiagram{
			Classification: classification, Focus: covered, Palette: &paint.Light, Measure: measure,
			IsUnreachable: func(tree.NodeID) bool { return false },
			StandingOf: func(t tree.Transition) diagram.Standing {
				if t.From == t.To {
					return diagram.Forbidden
				} else if t == covered {
					return diagram.Covered
				}
				return diagram.Uncovered
			},
		}.Paint(&f, area)
		touched := map[int]bool{}
		for i, box := range f.boxes {
			if box.X < -1 || box.Y < -1 || box.Right() > area.W+1 || box.Bottom() > area.H+1 {
				t.Errorf("with %d classes, %s lies outside", count, f.names[i])
			}
			for j := range i {
				if box.Overlaps(f.boxes[j]) {
					t.Errorf("with %d classes, %s overlaps %s", count, f.names[i], f.names[j])
				}
			}
			var class int
			_, _ = fmt.Sscan(f.names[i], &class) // each name starts with its number
			for _, end := range f.ends {
				if box.Grown(3).Contains(end) {
					touched[class] = true
				}
			}
		}
		if len(touched) != 2 || !touched[ends[0]] || !touched[ends[1]] {
			t.Errorf("with %d classes, the arrow between %v touches %v", count, ends, touched)
		}
	}
}
