package outline

import (
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// Parse reads text whose lines nest by headings, by indentation, or by the style of their markers.
// It returns an item without a name that holds all the others, and what each line has become.
func Parse(start tree.Position, text string) (*Item, []Line) {
	top := &Item{At: start}
	lines := splitLines(start, text)
	paragraphs := map[*Item][]string{}
	var open []Line
	for i := range lines {
		l := &lines[i]
		open = stillOpen(open, *l)
		parent := top
		if len(open) > 0 {
			parent = open[len(open)-1].Item
		}
		if len(open) > 0 && isParagraph(open[len(open)-1], lines[i:]) {
			paragraphs[parent] = append(paragraphs[parent], l.Text)
			continue
		}
		l.Item = parent.addLine(*l)
		open = append(open, *l)
	}
	for item, texts := range paragraphs {
		item.Description = strings.Join(texts, "\n")
	}
	return top, lines
}

// stillOpen returns the lines that l stands under. At the same indentation, a new style of marker starts a list
// under the line above it.
func stillOpen(open []Line, l Line) []Line {
	ended := slices.IndexFunc(open, func(above Line) bool {
		return above.indent > l.indent || above.indent == l.indent && (above.style == l.style || !l.HasMarker())
	})
	if ended >= 0 {
		open = open[:ended]
	}
	return open[:min(len(open), tree.MaxDepth+1)]
}

var sentence = lazyregexp.New(`^(\S+\s+){3,}\S*\pL[.!]$|^(\S+\s+){9,}|。$`)

// IsSentence reports whether text reads as prose, and not as a name.
func IsSentence(text string) bool { return sentence.MatchString(text) }

// isParagraph reports whether the first of the lines is text about the heading or bullet that it stands under.
func isParagraph(above Line, lines []Line) bool {
	l := lines[0]
	if l.HasMarker() || !above.HasMarker() {
		return false
	}
	if l.indent > 0 || l.HasList() {
		return strings.HasSuffix(l.Text, ".") && IsSentence(l.Text)
	}
	isParent := len(lines) > 1 && !lines[1].IsHeading() && (lines[1].indent > 0 || lines[1].HasMarker())
	return !isParent || strings.HasSuffix(l.Text, ".") || IsSentence(l.Text)
}

var (
	listStart = lazyregexp.New(`^([^:：]*[^\s:：])\s*[:：](.*)$`)
	// The colon of a time or an address starts no list.
	notList = lazyregexp.New(`^([^:]*\b\d\d?:\d\d\b|\w+://)`)
)

func isComma(r rune) bool { return r == ',' || r == '，' || r == '、' }

// List splits a line such as "Payment: Cash, Card". Any other line is a name without classes.
func (l Line) List() (name string, classes []string) {
	found := listStart.FindStringSubmatch(l.Text)
	if found == nil || notList.MatchString(l.Text) || found[2] != "" && !strings.ContainsFunc(found[2], isComma) {
		return l.Text, nil
	}
	for class := range strings.FieldsFuncSeq(found[2], isComma) {
		class = strings.TrimSpace(class)
		if class != "" {
			classes = append(classes, class)
		}
	}
	return found[1], classes
}

// HasList reports whether the line has a name and its classes.
func (l Line) HasList() bool {
	_, classes := l.List()
	return classes != nil
}

func (it *Item) addLine(l Line) *Item {
	name, classes := l.List()
	added := it.Child(name, l.At)
	added.isHeading = l.IsHeading()
	for _, class := range classes {
		added.Child(class, l.At)
	}
	return added
}
