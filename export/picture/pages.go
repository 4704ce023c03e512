package picture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/draw/diagram"
	"espalier/draw/paint"
	"espalier/internal/wording"
)

// MaxPages is the most pages of one export.
const MaxPages = 500

const (
	captionHeight = 12
	blockGap      = 10
	// printedRowHeight is in pixels. It is lower than on the screen, where rows are clicked.
	printedRowHeight = 16
)

// printScales lists the points per pixel to try. At the first, names have 8 points, and nothing less than 6.5.
var printScales = []float32{0.62, 0.68, 0.76, 0.85}

// compactShares lists the shares of a page's height that a compact tree may take. Zero is the plain layout.
var compactShares = []float32{0, 0.3, 0.38, 0.46, 0.54, 0.62, 0.75, 0.95}

var (
	errTooManyPages = fmt.Errorf("this would take more than %d pages; export one branch, or fewer tests", MaxPages)
	errTooTall      = errors.New("the tree is too deep, or a name is too long, for the height of a page; " +
		"export one branch, or choose portrait pages")
)

// Pages spreads a subject over as few pages as keep it readable, in the largest type that needs no more.
// Each piece has the path to its classes and the IDs of its tests. source says where the tests come from.
func Pages(subject Subject, paper Paper, source string) ([]Drawing, error) {
	lines := subject.shownLines()
	if len(lines) > MaxPages*int(paper.body().H/(printScales[0]*printedRowHeight)) {
		return nil, errTooManyPages
	}
	measure := newFonts().measure
	p := planner{subject: subject, lines: lines, cutter: newCutter(subject, measure), body: paper.body()}
	_, p.gutter = labelsOf(lines, measure)
	best, err := p.bestPlan()
	if err != nil {
		return nil, err
	}
	var pages []Drawing
	for i, blocks := range best {
		pages = append(pages, page{
			paper:    paper,
			title:    subject.Index.Root().Name,
			subtitle: joinFacts(subject.path(), source),
			number:   i + 1,
			total:    len(best),
			blocks:   blocks,
		})
	}
	return pages, nil
}

// path names the branch that is shown. It is empty for the whole tree.
func (s Subject) path() string {
	var names []string
	for node := s.top(); node != s.Index.Root(); node = s.Index.Parent(node.ID) {
		names = slices.Insert(names, 0, node.Name)
	}
	return strings.Join(names, " › ")
}

func joinFacts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

// plan has the blocks of each page.
type plan [][]block

type planner struct {
	subject Subject
	lines   []line
	cutter  *cutter
	body    paint.Rect
	// gutter is the width of the labels of the tests, in pixels.
	gutter float32
}

// bestPlan enlarges the type for as long as that takes no more pages.
func (p planner) bestPlan() (plan, error) {
	best, err := p.shortestPlan(printScales[0], MaxPages)
	if err != nil {
		return nil, err
	}
	for _, scale := range printScales[1:] {
		larger, err := p.shortestPlan(scale, len(best))
		if err != nil {
			break
		}
		best = larger
	}
	return best, nil
}

// shortestPlan returns the least compact of the plans with the fewest pages.
func (p planner) shortestPlan(scale float32, most int) (best plan, firstErr error) {
	for _, share := range compactShares {
		found, err := p.plan(scale, share, most)
		firstErr = cmp.Or(firstErr, err)
		if err == nil {
			best = found
			most = len(best) - 1
		}
	}
	if best == nil {
		return nil, firstErr
	}
	return best, nil
}

// plan fails if it needs more than the most pages.
func (p planner) plan(scale, compactShare float32, most int) (plan, error) {
	const mostPartsOnPage = 12 // more than the lowest parts that fit
	height := (p.body.H - captionHeight) / scale
	parts, rest := p.cutter.cut(p.body.W/scale-p.gutter, compactShare*height, most*mostPartsOnPage)
	if len(rest) > 0 {
		return nil, errTooManyPages
	}
	var tallest float32
	for _, part := range parts {
		tallest = max(tallest, part.size.Y+diagram.Margin)
	}
	rows := int((height - tallest) / printedRowHeight)
	if tallest > height || rows < 1 && len(p.lines) > 0 {
		return nil, errTooTall
	}
	var pages plan
	top := p.body.H
	before := 0
	for _, lines := range evenRuns(p.lines, rows) {
		for i, part := range parts {
			needed := captionHeight + scale*(part.size.Y+diagram.Margin+float32(len(lines))*printedRowHeight)
			if top+needed > p.body.H {
				pages = append(pages, nil)
				top = 0
			}
			if len(pages) > most {
				return nil, errTooManyPages
			}
			shown := p.subject
			shown.part = part
			shown.lines = lines
			shown.rowHeight = printedRowHeight
			caption := joinFacts(sectionCaption(i, len(parts)), p.rowsCaption(before, len(lines)))
			added := block{drawing: shown, caption: caption, top: top, scale: scale}
			pages[len(pages)-1] = append(pages[len(pages)-1], added)
			top += needed + blockGap
		}
		before += len(lines)
	}
	return pages, nil
}

// evenRuns splits lines into as few runs of at most so many as it can, of about equal length. There is at least one.
func evenRuns(lines []line, most int) [][]line {
	if len(lines) == 0 {
		return [][]line{nil}
	}
	runs := (len(lines) + most - 1) / most
	return slices.Collect(slices.Chunk(lines, (len(lines)+runs-1)/runs))
}

func sectionCaption(before, all int) string {
	if all == 1 {
		return ""
	}
	return fmt.Sprintf("Section %d of %d of the tree", before+1, all)
}

func (p planner) rowsCaption(before, shown int) string {
	all := len(p.lines)
	if shown == all {
		return ""
	}
	first, last := wording.Number(before+1), wording.Number(before+shown)
	return fmt.Sprintf("Rows %s to %s of %s", first, last, wording.Number(all))
}
