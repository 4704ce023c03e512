package outline

import (
	"strconv"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// Line is a line of an outline that has content.
type Line struct {
	// Text is without the marker and the space around it.
	Text string
	At   tree.Position
	// Item is what the line has become. It is nil for a paragraph, which describes the item above it.
	Item *Item
	// indent is negative for a heading. style is the same for the markers of one list, and empty without a marker.
	indent int
	style  string
}

// HasMarker reports whether the line is a heading, or starts with a bullet or a number.
func (l Line) HasMarker() bool { return l.style != "" }

// IsHeading reports whether the line is a heading of Markdown.
func (l Line) IsHeading() bool { return l.indent < 0 }

const headingLevels = 6

var (
	// bullet may have the colour and the frame of a node of PlantUML after it.
	bullet = lazyregexp.New(`^(?:([•◦▪▫‣·–o§]|-+|\*+|\++|\d+[.)]|\d+(?:\.\d+)+\.|[a-z][.)])` +
		`(?:\[#\w+\])?_?[\s\pZ]+|(・))`)
	heading = lazyregexp.New(`^(#{1,6})[\s\pZ]+(.*?)(?:\s+#+)?$`)
	// section is a number such as 2.1, which may as well be a part of a name, as in "2.1 kg".
	section   = lazyregexp.New(`^(\d+(?:\.\d+)*)(\.?)[\s\pZ]+`)
	underline = lazyregexp.New(`^(={3,}|-{3,})$`)
	// decoration is a rule of Markdown, a comment, or the frame of a PlantUML diagram.
	decoration = lazyregexp.New(`^(={3,}|-{3,}|\*{3,}|_{3,}|<!--.*-->|@(start|end)(mindmap|wbs).*)$`)
	checkbox   = lazyregexp.New(`^\[[ xX]\]\s+`)
	emphasis   = lazyregexp.New("\\*\\*([^*]+)\\*\\*|`([^`]+)`")
	digits     = lazyregexp.New(`\d+`)
)

// IsBullet reports whether text is the marker of a list, and nothing else.
func IsBullet(text string) bool { return bullet.FindString(text+" ") == text+" " }

func splitLines(start tree.Position, text string) []Line {
	const tabWidth = 4
	var lines []Line
	at := start
	for raw := range strings.Lines(text) {
		content := strings.TrimSpace(raw)
		last := len(lines) - 1
		switch {
		case underline.MatchString(content) && last >= 0 && lines[last].canBeUnderlined(at):
			lines[last].makeHeading(1 + strings.Count(content[:1], "-"))
		case content != "" && (!decoration.MatchString(content) || !strings.HasPrefix(raw, content)):
			margin, _, _ := strings.Cut(raw, content)
			indent := len([]rune(margin)) + (tabWidth-1)*strings.Count(margin, "\t")
			lines = append(lines, Line{Text: content, At: at.After(margin), indent: indent})
		}
		at = at.After(raw)
	}
	cutMarkers(lines)
	return lines
}

func (l Line) canBeUnderlined(at tree.Position) bool {
	return l.At.Line == at.Line-1 && l.indent == 0 && !bullet.MatchString(l.Text) && !heading.MatchString(l.Text)
}

func (l *Line) makeHeading(level int) {
	l.indent = level - headingLevels - 1
	l.style = "#"
}

func cutMarkers(lines []Line) {
	sections := map[string]bool{}
	for i := range lines {
		l := &lines[i]
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1].Text
		}
		l.cutHeading()
		if !l.cutSection(sections, next) && !l.IsHeading() {
			l.cutBullet()
		}
		if l.HasMarker() || strings.HasPrefix(l.Text, "**") {
			l.Text = emphasis.ReplaceAllString(checkbox.ReplaceAllString(l.Text, ""), "$1$2")
		}
	}
}

func (l *Line) cutHeading() {
	found := heading.FindStringSubmatch(l.Text)
	if found != nil && l.indent == 0 && !strings.HasPrefix(l.Text, "# of ") { // "# of items" is a name
		l.Text = found[2]
		l.makeHeading(len(found[1]))
	}
}

// cutSection takes off a number that ends in a dot, follows an earlier one, or has its first part in the next line.
func (l *Line) cutSection(earlier map[string]bool, next string) bool {
	found := section.FindStringSubmatch(l.Text)
	if found == nil {
		return false
	}
	number := found[1]
	hasParts := strings.HasPrefix(strings.TrimLeft(next, "# "), number+".1")
	if found[2] == "" && !earlier[numberBefore(number)] && (!hasParts || l.indent > 0) {
		return false
	}
	earlier[number] = true
	l.Text = l.Text[len(found[0]):]
	if !l.IsHeading() {
		l.style = digits.ReplaceAllString(number, "1")
	}
	return true
}

// numberBefore gives 2.2 for 2.3, 2 for 2.1, and nothing for 2.
func numberBefore(number string) string {
	dot := strings.LastIndexByte(number, '.')
	last, err := strconv.Atoi(number[dot+1:])
	switch {
	case dot < 0 || err != nil:
		return ""
	case last == 1:
		return number[:dot]
	default:
		return number[:dot+1] + strconv.Itoa(last-1)
	}
}

func (l *Line) cutBullet() {
	found := bullet.FindStringSubmatch(l.Text)
	if found == nil {
		return
	}
	l.Text = l.Text[len(found[0]):]
	switch marker := found[1] + found[2]; {
	case strings.Trim(marker, "-*+") == "":
		l.style = strings.Repeat("*", len(marker))
	case digits.MatchString(marker):
		l.style = "1)"
	case strings.ContainsAny(marker, ".)"):
		l.style = "a)"
	default:
		l.style = marker
	}
}
