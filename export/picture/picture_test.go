package picture_test

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"espalier/export/picture"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// subject has one test for each name.
func subject(t *testing.T, names []string) picture.Subject {
	doc := treetest.Parse(t, "A: a")
	var tests []tree.Test
	for i, name := range names {
		class := &tree.Node{ID: tree.NodeID(10 + i), Kind: tree.Class, Name: name}
		doc.Root.Children[0].Children = append(doc.Root.Children[0].Children, class)
		tests = append(tests, tree.Test{ID: tree.TestID(i + 1), Classes: []tree.NodeID{class.ID}})
	}
	return picture.Subject{Index: tree.NewIndex(doc.Root), Tests: tests}
}

type drawing struct {
	Texts []struct {
		Text string  `xml:",chardata"`
		X    float32 `xml:"x,attr"`
		Y    float32 `xml:"y,attr"`
	} `xml:"text"`
	Boxes []struct {
		X      float32 `xml:"x,attr"`
		Y      float32 `xml:"y,attr"`
		Radius float32 `xml:"rx,attr"`
		Width  float32 `xml:"width,attr"`
	} `xml:"rect"`
}

func TestEachMarkLiesUnderItsClassInBothFormats(t *testing.T) {
	// This avoids a scan of the system's fonts.
	names := slices.DeleteFunc(slices.Clone(treetest.AwkwardNames), func(name string) bool { return name == "日本語" })
	var svg, bitmap bytes.Buffer
	if err := picture.WriteSVG(&svg, subject(t, names)); err != nil {
		t.Fatal(err)
	}
	if _, err := picture.WritePNG(&bitmap, subject(t, names)); err != nil {
		t.Fatal(err)
	}
	var d drawing
	if err := xml.Unmarshal(svg.Bytes(), &d); err != nil {
		t.Fatal(err)
	}
	image, err := png.Decode(&bitmap)
	if err != nil {
		t.Fatal(err)
	}
	const before = 3 // the root, the classification and its first class
	for i, dot := range d.Boxes[len(d.Boxes)-len(names):] {
		x, y := dot.X+dot.Radius, dot.Y+dot.Radius
		if name := d.Texts[before+i]; name.Text != names[i] || max(name.X-x, x-name.X) > 0.2 {
			t.Errorf("the mark of %q is at %g, under %+v", names[i], x, name)
		}
		if red, _, _, _ := image.At(int(2*x), int(2*y)).RGBA(); red > 0x4000 {
			t.Errorf("the PNG has no mark for %q", names[i])
		}
	}
}

func TestAHugePNGIsRefused(t *testing.T) {
	s := subject(t, strings.Fields("a1 b c d e f g h i j k l m n o p q r s t u v w x y z"))
	s.Tests = slices.Repeat(s.Tests, 400)
	if _, err := picture.WritePNG(io.Discard, s); err == nil || !strings.Contains(err.Error(), "export SVG") {
		t.Errorf("got %v", err)
	}
}
