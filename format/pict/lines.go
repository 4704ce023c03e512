package pict

import (
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var (
	// A constraint starts with IF, NOT, a bracket or a function, and has no colon before its first name.
	constraintStart = lazyregexp.New(`(?i)^(IF$|\[.*\]|(IF|NOT)\b[^:：]*\[|\([^:：]*\[|` +
		`IF\b[^:：]*(=|\bTHEN\b)|[^:]*\bIs(Negative|Positive)\s*\()`)
	wholeConstraint = lazyregexp.New(`(?is)^[^;]*\]\s*([=<>]|IN\b|LIKE\b|NOT\b)[^;]*;\s*(\n|$)`)
	// A time or an address at the start of a table's row is no parameter.
	parameterStart = lazyregexp.New(`^[^:,;|\t"]*[^\d\s:,;|"/-][^:,;|\t"]*[ \t]*:([^/\\]|/[^/])|` +
		`^[^:：,，;|\t"]*[^\d\s:：,，;|"/-][^:：,，;|\t"]*：`)
)

func isSubModel(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "｛")
}

func startsConstraint(text string) bool {
	if constraintStart.MatchString(text) {
		return true
	}
	narrow, _ := plainConstraint(text)
	return !strings.ContainsAny(text, ":：") && constraintStart.MatchString(narrow)
}

func cutComment(text string) (comment string, isComment bool) {
	for _, mark := range []string{"#", "//"} {
		comment, isComment = strings.CutPrefix(text, mark)
		if isComment {
			return comment, true
		}
	}
	return text, false
}

// sections is a file in its parts.
type sections struct {
	// declarations are the lines of parameters and sub-models. Past the limit of nodes, the file is not read on.
	declarations []builder.Line
	// constraints is the rest of the file, with its comments blanked and its punctuation in ASCII.
	constraints builder.Piece
	// comments are those after the last declaration.
	comments []builder.Piece
}

func split(file builder.Piece) (s sections) {
	var rest strings.Builder
	at := file.At
	for text := range strings.Lines(file.Text) {
		trimmed := builder.Piece{Text: text, At: at}.Slice(0, len(text))
		comment, isComment := cutComment(trimmed.Text)
		switch {
		case isComment:
			s.comments = append(s.comments, builder.Piece{Text: comment, At: at})
			text = "\n"
		case trimmed.Text == "" || s.constraints.At.Line > 0:
		case startsConstraint(trimmed.Text):
			s.constraints.At = at
		case len(s.declarations) > tree.MaxNodes:
			return s
		default:
			s.declarations = append(s.declarations, builder.Line{Piece: trimmed, Comments: s.takeComments(at.Line)})
		}
		if s.constraints.At.Line > 0 {
			text, comment = plainConstraint(text)
			rest.WriteString(text)
			if comment != "" { // it is kept as if it stood above its line
				s.comments = append(s.comments, builder.Piece{Text: comment, At: tree.Position{Line: at.Line - 1}})
			}
		}
		at.Line++
	}
	s.constraints.Text = rest.String()
	return s
}

// takeComments removes the comments above a line, and returns them.
func (s *sections) takeComments(line int) (texts []string) {
	for len(s.comments) > 0 && s.comments[0].At.Line < line {
		texts = append(texts, s.comments[0].Text)
		s.comments = s.comments[1:]
	}
	return texts
}

// Resembles reports whether the start of a file looks like a PICT model, if perhaps a broken one.
func Resembles(text string) bool {
	file := split(builder.Piece{Text: text, At: tree.Position{Line: 1, Column: 1}})
	parameters, others := 0, 0
	var last builder.Line
	for _, l := range file.declarations {
		isWrapped := parameters > 0 && l.At.Column > 1 && endsInComma(withoutComment(last.Text))
		if parameterStart.MatchString(l.Text+" ") || isSubModel(l.Text) {
			parameters++
		} else if !isWrapped {
			others++
		}
		last = l
	}
	hasConstraint := len(file.declarations) > 0 && wholeConstraint.MatchString(file.constraints.Text)
	return parameters > others || hasConstraint
}
