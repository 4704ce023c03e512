package draft

import (
	"slices"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/outline"
)

// ReadOutline reads indented lines or Markdown. root arrives with the file's place and a title to fall back on.
func ReadOutline(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	if err := checkSize(root.Position, text); err != nil {
		return nil, nil, err
	}
	top, lines := outline.Parse(root.Position, text)
	if err := checkLines(lines); err != nil {
		return nil, nil, err
	}
	b := builder.New(root)
	top = underTitle(top)
	followMarks(b, top)
	return build(b, top)
}

// underTitle returns the item that holds the classifications. A title stands above them, or alone before them.
func underTitle(top *outline.Item) *outline.Item {
	if title := top.Title(); title != nil && !mark.MatchString(title.Name) {
		return title
	}
	if len(top.Children) > 1 && top.Children[0].IsLeaf() {
		title := top.Children[0]
		title.Children = top.Children[1:]
		return title
	}
	return top
}

// ResemblesOutline reports whether the start of a file is clearly the outline of a tree. Much other text nests too.
func ResemblesOutline(text string) bool {
	top, lines := outline.Parse(tree.Position{Line: 1, Column: 1}, text)
	// The comments and parameters of a PICT model read as headings and lists.
	isModel := slices.ContainsFunc(lines, outline.Line.HasList) && !slices.ContainsFunc(lines, nests)
	return !isModel && checkLines(lines) == nil && hasNames(lines) && offersChoices(top)
}

// nests reports whether a line has a bullet, or other lines indented under it.
func nests(l outline.Line) bool {
	return !l.IsHeading() && (l.HasMarker() || l.Item != nil && !l.Item.IsLeaf() && !l.HasList())
}

var (
	tableRow = lazyregexp.New(`^\|.*\|$|\t`)
	// statement finds source code, and the constraints and sub-models of PICT.
	statement = lazyregexp.New("[;；{]$|^[{}]|^//|^\\(.*\\)\\)$|^```|^(?i:IF)\\s*[\\[(]")
	// code finds calls, assignments, tags, paths, options, continued lines, and the times of a log.
	code = lazyregexp.New(`\w\(.*\):?$|[:+]=|\w=\pL|</\w|/>|\$[({]|(^|\s)\.{1,2}/|\w --?\pL|[,\\]$|\d:\d\d:\d\d`)
	// link finds those of Markdown, and addresses within other words.
	link = lazyregexp.New(`\]\(|\shttps?://`)
	// setting finds "port: 80", "[section]" and the start of a block in Python. With a bullet, they may well be names.
	setting = lazyregexp.New(`^[^:]+:\s+[^,]+$|^\[\pL[^,]*\]$|` +
		`^(if|elif|else|for|while|try|except|with|class)\b.*:$`)
)

// checkLines fails on a line that no outline has.
func checkLines(lines []outline.Line) error {
	for _, l := range lines {
		if tableRow.MatchString(l.Text) || !l.HasMarker() && statement.MatchString(l.Text) {
			return l.At.Problemf("this line is a part of a table, a rule or a program, and an outline has only names")
		}
	}
	return nil
}

// hasNames reports whether two thirds of the lines with items under them read as names, and of the other lines too.
func hasNames(lines []outline.Line) bool {
	balance := map[bool]int{} // of parents, and of the others
	for _, l := range lines {
		isParent := l.Item != nil && !l.Item.IsLeaf()
		switch _, classes := l.List(); {
		case l.Item == nil:
			balance[isParent]-- // a paragraph may describe a classification, but prose has more of them than classes
		case isName(l):
			balance[isParent]++
			balance[false] += len(classes)
		default:
			balance[isParent] -= 2
		}
	}
	return balance[true] >= 0 && balance[false] >= 0
}

func isName(l outline.Line) bool {
	name, classes := l.List()
	isSetting := !l.HasMarker() && classes == nil && setting.MatchString(l.Text)
	isQuestion := l.Item.IsLeaf() && strings.HasSuffix(name, "?") // a classification may be one
	isProse := isQuestion || link.MatchString(name) || slices.ContainsFunc(append(classes, name), outline.IsSentence)
	return !isSetting && !isProse && !code.MatchString(name)
}

// offersChoices reports whether at least two classifications have several classes, and few have none.
func offersChoices(top *outline.Item) bool {
	choices, single, empty := 0, 0, 0
	for node := range (&tree.Node{Kind: tree.Composition, Children: underTitle(top).Branches(nil)}).All() {
		switch {
		case node.Kind != tree.Classification:
		case len(node.Children) == 0:
			empty++
		case len(node.Children) == 1:
			single++
		default:
			choices++
		}
	}
	return choices >= 2 && choices >= single+2*empty
}
