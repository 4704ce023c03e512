package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"espalier/draw/paint"
	"espalier/export/picture"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// sheetOfPaper notes what is painted on it, and the area that this takes.
type sheetOfPaper struct {
	texts       []string
	marks       int
	smallest    float32
	least, most paint.Point
}

func (s *sheetOfPaper) reach(p paint.Point) {
	s.least = paint.Point{X: min(s.least.X, p.X), Y: min(s.least.Y, p.Y)}
	s.most = paint.Point{X: max(s.most.X, p.X), Y: max(s.most.Y, p.Y)}
}

func (s *sheetOfPaper) Line(from, to paint.Point, _ float32, _ paint.Color) {
	s.reach(from)
	s.reach(to)
}

func (s *sheetOfPaper) Box(r paint.Rect, shape paint.Shape) {
	s.reach(paint.Point{X: r.Right(), Y: r.Bottom()})
	if shape.Fill == paint.Light.Ink && shape.Radius > 0 {
		s.marks++
	}
}

func (s *sheetOfPaper) Text(text string, at paint.Point, label paint.Label) {
	s.reach(at)
	s.texts = append(s.texts, text)
	s.smallest = min(s.smallest, label.Size)
}

// wideSubject has classifications in groups, and tests that take their classes in turn.
func wideSubject(t treetest.Fataler, sizes []int, tests int) picture.Subject {
	text := "espalier: 1\nname: Wide\ntree:\n"
	for i, size := range sizes {
		if i%3 == 0 {
			text += fmt.Sprintf("  - composition: Group%d\n    tree:\n", i/3)
		}
		text += fmt.Sprintf("      - classification: Aspect%d\n        classes:\n", i)
		for k := range size {
			text += fmt.Sprintf("          - class%d.%d\n", i, k)
		}
	}
	s := picture.Subject{Index: tree.NewIndex(treetest.Parse(t, text).Root)}
	for n := range tests {
		test := tree.Test{ID: tree.TestID(n + 1)}
		for _, classification := range s.Index.Classifications() {
			test.Classes = append(test.Classes, classification.Children[n%len(classification.Children)].ID)
		}
		slices.Sort(test.Classes)
		s.Tests = append(s.Tests, test)
	}
	return s
}

func TestPagesHaveEachMarkOnceWithinTheirMarginsAndUnderItsPath(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 40), 1, 8).Draw(t, "sizes")
		s := wideSubject(t, sizes, rapid.IntRange(0, 70).Draw(t, "tests"))
		pages, err := picture.Pages(s, rapid.SampledFrom(picture.Papers).Draw(t, "paper"), "")
		if err != nil {
			t.Fatal(err)
		}
		marks := 0
		shown := map[string]bool{}
		for i, page := range pages {
			scene := page.LayOut(picture.NewMeasure())
			paper := sheetOfPaper{smallest: 100, least: scene.Size}
			scene.Paint(&paper)
			const margin = 35.5
			if min(paper.least.X, paper.least.Y, scene.Size.X-paper.most.X, scene.Size.Y-paper.most.Y) < margin {
				t.Fatalf("page %d reaches from %v to %v of %v", i+1, paper.least, paper.most, scene.Size)
			}
			all := strings.Join(paper.texts, " ") + " "
			if paper.smallest < 6.5 || !strings.Contains(all, fmt.Sprintf("Page %d of %d", i+1, len(pages))) {
				t.Fatalf("page %d has type of %g points, and %s", i+1, paper.smallest, all)
			}
			for _, text := range paper.texts {
				var aspect, class int
				if _, err := fmt.Sscanf(text, "class%d.%d", &aspect, &class); err != nil {
					continue
				}
				shown[text] = true
				hasGroup := strings.Contains(all, fmt.Sprintf("Group%d ", aspect/3))
				if !hasGroup || !strings.Contains(all, fmt.Sprintf("Aspect%d ", aspect)) {
					t.Fatalf("page %d lacks the path to %s", i+1, text)
				}
			}
			marks += paper.marks
		}
		classes := 0
		for _, size := range sizes {
			classes += size
		}
		if len(shown) != classes || marks != len(sizes)*len(s.Tests) {
			t.Fatalf("%d of %d classes, and %d of %d marks", len(shown), classes, marks, len(sizes)*len(s.Tests))
		}
	})
}

func TestWhatDoesNotFitPagesIsRefused(t *testing.T) {
	many := wideSubject(t, slices.Repeat([]int{10}, 60), 3000)
	tall := wideSubject(t, []int{2}, 0)
	tall.Index.Classifications()[0].Name = strings.Repeat("a very long name ", 100)
	for want, s := range map[string]picture.Subject{"more than 500 pages": many, "height of a page": tall} {
		if _, err := picture.Pages(s, picture.A4, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func pdfOf(t *testing.T, s picture.Subject) (file []byte, missing []rune) {
	pages, err := picture.Pages(s, picture.Letter, "")
	if err != nil {
		t.Fatal(err)
	}
	var written bytes.Buffer
	missing, err = picture.WritePDF(context.Background(), &written, pages...)
	if err != nil {
		t.Fatal(err)
	}
	return written.Bytes(), missing
}

func TestAnotherProgramFindsTheTextOfAPDF(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	names := []string{"café", "(a)\\", "Русский", "Ελληνικά", "日本語", "%>>/endobj"}
	for letter := 'Ā'; letter < 'Ā'+250; letter += 5 { // more than one embedded font holds
		names = append(names, string([]rune{letter, letter + 1, letter + 2, letter + 3, letter + 4}))
	}
	file, _ := pdfOf(t, subject(t, names))
	var complaints strings.Builder
	reader := exec.Command("pdftotext", "-raw", "-", "-")
	reader.Stdin = bytes.NewReader(file)
	reader.Stderr = &complaints
	text, err := reader.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatal(err, complaints.String())
	}
	for _, name := range append(names, "T1", "Page 1 of") {
		if !strings.Contains(string(text), name) {
			t.Errorf("%q is not found", name)
		}
	}
}

func TestLettersThatNoFontHasAreNamed(t *testing.T) {
	const cuneiform = "\U0001248E" // so rare that no usual font has it
	s := subject(t, []string{"x" + cuneiform})
	_, inPDF := pdfOf(t, s)
	inPNG, err := picture.WritePNG(io.Discard, s)
	if string(inPDF) != string(inPNG) || err != nil {
		t.Errorf("got %q and %q, %v", inPDF, inPNG, err)
	}
	if len(inPDF) == 0 {
		t.Skip("this computer has a font for cuneiform")
	}
	if string(inPDF) != cuneiform {
		t.Errorf("got %q", inPDF)
	}
}

func BenchmarkPDFOf2000Classes(b *testing.B) {
	s := wideSubject(b, slices.Repeat([]int{5}, 400), 60)
	for b.Loop() {
		pages, err := picture.Pages(s, picture.A4, "")
		if err == nil {
			_, err = picture.WritePDF(context.Background(), io.Discard, pages...)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
