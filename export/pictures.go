package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"espalier/draw/chart"
	"espalier/export/picture"
	"espalier/internal/safefile"
	"espalier/internal/wording"
	"espalier/tree"
)

func writePNG(_ context.Context, w io.Writer, s Subject) error { return s.writeWhole(w, PNG) }

func writeSVG(_ context.Context, w io.Writer, s Subject) error { return s.writeWhole(w, SVG) }

func writePDF(ctx context.Context, w io.Writer, s Subject) error {
	pages, err := s.pages()
	if err != nil {
		return err
	}
	missing, err := picture.WritePDF(ctx, w, pages...)
	s.noteMissing(missing)
	return err
}

func (s Subject) writeWhole(w io.Writer, format Format) error {
	drawing, err := s.drawing()
	if err != nil {
		return err
	}
	return s.writePicture(w, drawing, format)
}

func (s Subject) writePicture(w io.Writer, drawing picture.Drawing, format Format) error {
	if format == SVG {
		return picture.WriteSVG(w, drawing)
	}
	missing, err := picture.WritePNG(w, drawing)
	s.noteMissing(missing)
	return err
}

func (s Subject) noteMissing(letters []rune) {
	const mostListed = 10
	if len(letters) == 0 {
		return
	}
	listed := wording.List(letters, mostListed, func(letter rune) string { return fmt.Sprintf("%q", letter) })
	s.note(tree.Position{}.Problemf("no font on this computer can draw %s, so boxes stand in their place; "+
		"install a font that has them, or export SVG", listed))
}

// pageFiles returns a picture for each page. The first has the path, and the others add their number to it.
func (s Subject) pageFiles(path string, format Format) ([]safefile.Output, error) {
	pages, err := s.pages()
	if err != nil {
		return nil, tree.Position{File: path}.Problemf("%v", err)
	}
	var files []safefile.Output
	for i, page := range pages {
		// Without the first page, such a file is from no earlier export, and the user has not named it.
		if further := pagePath(path, i+1); exists(further) && !exists(path) {
			return nil, tree.Position{File: further}.Problemf(
				"page %d would replace this file; choose another name, or remove the file", i+1)
		}
		write := func(w io.Writer) error { return s.writePicture(w, page, format) }
		files = append(files, safefile.Output{Path: pagePath(path, i+1), Write: write})
	}
	if len(files) > 1 {
		s.note(tree.Position{File: path}.Problemf("this is the first of %d pages; the last is %s",
			len(files), filepath.Base(pagePath(path, len(files)))))
	}
	stale := pagePath(path, len(files)+1)
	if exists(stale) {
		s.note(tree.Position{File: stale}.Problemf("this page, and any after it, is left from an earlier export"))
	}
	return files, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func pagePath(path string, number int) string {
	if number == 1 {
		return path
	}
	ending := filepath.Ext(path)
	return fmt.Sprintf("%s-page-%d%s", strings.TrimSuffix(path, ending), number, ending)
}

func (s Subject) pages() ([]picture.Drawing, error) {
	if !s.Chart.IsChart() {
		drawn := s.tree()
		return picture.Pages(drawn, s.Paper, s.describe(drawn.Tests))
	}
	slide, err := s.drawing()
	return []picture.Drawing{picture.PageOf(slide, s.Paper)}, err
}

func (s Subject) drawing() (picture.Drawing, error) {
	if !s.Chart.IsChart() {
		return s.tree(), nil
	}
	figure, err := chart.NewFigure(s.Chart, s.Report)
	source := s.Document.Name()
	if tests := s.ShownSuite().Tests; len(tests) > 0 {
		source += " · " + s.describe(tests)
	}
	return chart.Slide{Figure: figure, Source: source}, err
}

func (s Subject) tree() picture.Subject {
	drawn := picture.Subject{Index: s.index(), Weights: s.Terms.Weights, Branch: s.Branch}
	if s.Chart != chart.TreeAlone {
		drawn.Tests = s.ShownSuite().Tests
	}
	return drawn
}

// describe says where the tests of a picture come from.
func (s Subject) describe(tests []tree.Test) string {
	if len(tests) == 0 {
		return ""
	}
	round := s.Document.CurrentRound(s.Suite).Label()
	return fmt.Sprintf("suite %s · %s · %s", s.ShownSuite().Name, round, wording.Count(len(tests), "test"))
}
