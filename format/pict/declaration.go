package pict

import (
	"slices"
	"strings"
	"unicode/utf8"

	"espalier/format/builder"
	"espalier/tree"
)

// declaration is a parameter as it is written, on one line or several.
type declaration struct {
	name builder.Piece
	// separator follows the name: a colon of either width, or a comma.
	separator string
	// lists has the values of each line, without its comment.
	lists    []builder.Piece
	comments []string
}

// isBareConstraint reports whether a line is a constraint that lacks its brackets, given where its name would end.
func isBareConstraint(text string, nameEnd int) bool {
	return strings.HasSuffix(text, ";") && strings.ContainsAny(text[:nameEnd], "=<>")
}

// declarationsIn takes the lines of parameters apart.
func (r *reader) declarationsIn(lines []builder.Line) []*declaration {
	hasWide := slices.ContainsFunc(lines, func(l builder.Line) bool {
		colon := colonOf(l.Text, false)
		return colon >= 0 && l.Text[colon] != ':'
	})
	var all []*declaration
	var last *declaration
	for _, l := range lines {
		if r.Failed() {
			break
		}
		list := l.Piece
		if last != nil && last.goesOnWith(l.Text) {
			r.NoteOnce(l.At, "this line continues the values of %q; PICT itself needs them on one line", last.name.Text)
		} else {
			last, list = r.startDeclaration(l.Piece, colonOf(l.Text, hasWide), last)
			all = append(all, last)
		}
		last.comments = append(last.comments, l.Comments...)
		r.addList(last, list)
	}
	return all
}

// goesOnWith reports whether a line has more values of the parameter, and no name of its own.
func (d *declaration) goesOnWith(line string) bool {
	line = withoutComment(line)
	hasName := strings.ContainsAny(line, ":"+wideColon) && !colonInValue.MatchString(line) ||
		strings.Contains(line[:indexOrEnd(line, ":")], wideColon)
	if d.separator == "," || hasName {
		return false
	}
	list := d.lists[len(d.lists)-1].Text
	return endsInComma(list) || strings.IndexAny(line, commas) == 0 || list == "" && strings.ContainsAny(line, commas)
}

// startDeclaration also returns the rest of the line.
func (r *reader) startDeclaration(line builder.Piece, colon int, last *declaration) (*declaration, builder.Piece) {
	end := colon
	if colon < 0 {
		end = strings.IndexByte(line.Text, ',')
	}
	if end <= 0 || isBareConstraint(line.Text, end) {
		r.Fail(line.At,
			`expected a parameter, as in "Name: first, second", or a constraint with its names in [brackets]`)
		return &declaration{}, line
	}
	separator, size := utf8.DecodeRuneInString(line.Text[end:])
	d := &declaration{name: line.Slice(0, end), separator: string(separator)}
	if colon < 0 {
		_, isNumber := Number(d.name.Text)
		if last != nil && last.separator != "," && (isNumber || line.At.Column > last.name.At.Column) {
			r.Fail(line.At, "this line may have more values of %q, or be a parameter; "+
				"end the line above with a comma, or put a colon after the name", last.name.Text)
		}
		r.Note(line.At, "this line has no colon, so its first item %q is read as a parameter's name", d.name.Text)
	}
	return d, line.Slice(end+size, len(line.Text))
}

// addList adds the values of one line, and keeps the comment after them.
func (r *reader) addList(d *declaration, list builder.Piece) {
	switch found, at := findComment(list.Text); found {
	case startOfComment:
		comment, _ := cutComment(list.Text[at:])
		d.comments = append(d.comments, comment)
		r.NoteOnce(list.Locate(at), "the rest of such a line is read as a comment; PICT itself would read it as values")
		list = list.Slice(0, at)
	case undecided:
		r.Fail(list.Locate(at), "this may start a comment, or be a part of a value; "+
			"put a comment on a line of its own, or write (1) after the value")
	case probablyPartOfValue:
		r.Note(list.Locate(at), "this is read as a part of a value, as in PICT; put a comment on a line of its own")
	case partOfValue:
	}
	d.lists = append(d.lists, list)
}

// find returns the first of some characters in the values, with its place. It is empty if they have none.
func (d *declaration) find(characters string) builder.Piece {
	for _, list := range d.lists {
		if at := strings.IndexAny(list.Text, characters); at >= 0 {
			_, size := utf8.DecodeRuneInString(list.Text[at:])
			return list.Slice(at, at+size)
		}
	}
	return builder.Piece{}
}

func (d *declaration) hasPlainComma() bool { return d.find(",").Text != "" }

// commaOf returns what separates the values of a parameter. modelHasPlain says that some list has an ASCII comma.
func (r *reader) commaOf(d *declaration, modelHasPlain bool) string {
	wide := d.find(wideCommas)
	isWide := d.separator == wideColon
	if wide.Text == "" || !isWide && (d.hasPlainComma() || isOneValue(d.lists[0].Text)) {
		return ","
	}
	if other := d.find(strings.Replace(commas, wide.Text, "", 1)); other.Text != "" {
		r.Fail(wide.At, "this list has both %q and %q, and either may be a part of a value; "+
			`write ":" after the name, and "," between the values`, wide.Text, other.Text)
	} else if !isWide && modelHasPlain {
		r.Fail(wide.At, `this %q may separate values, or be a part of one, since other lines have ","; `+
			`write "," between values, or (1) after a single value`, wide.Text)
	}
	r.NoteOnce(wide.At, `%q separates values here; PICT itself reads only ","`, wide.Text)
	return wide.Text
}

// isOneValue reports whether a list says so by ending in the weight 1, with no weight before it.
func isOneValue(list string) bool {
	value, hasWeight := strings.CutSuffix(list, "(1)")
	return hasWeight && !weightBeforeComma.MatchString(value)
}

// valuesOf returns the values as they are written, each once.
func (r *reader) valuesOf(d *declaration, comma string) []builder.Piece {
	var values []builder.Piece
	seen := map[string]bool{}
	for i, list := range d.lists {
		if i < len(d.lists)-1 {
			list.Text = strings.TrimSuffix(list.Text, comma)
		}
		if i > 0 && strings.HasPrefix(list.Text, comma) {
			list = list.Slice(len(comma), len(list.Text))
		}
		if list.Text == "" {
			continue
		}
		for value := range list.Split(comma) {
			if seen[value.Text] {
				r.noteRepeated(d.name.Text, value)
			} else if len(values) <= tree.MaxNodes { // with more, adding them fails anyway
				values = append(values, value)
				seen[value.Text] = true
			}
		}
	}
	return values
}
