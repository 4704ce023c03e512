// Package pict reads the model files of Microsoft's PICT. Package export/pict writes them.
package pict

import (
	"regexp"
	"strings"

	"espalier/format/builder"
	"espalier/tree"
	"espalier/tree/rule"
)

// Solver reports whether a test of a tree can meet a condition. It must answer true if it is not sure.
type Solver func(index *tree.Index, condition rule.Expr) bool

type reader struct {
	*builder.Builder
	solver Solver
	// parameters is by folded name, and has the result parameters too.
	parameters map[string]*tree.Node
	// results holds the result parameters, which are no part of the tree.
	results *tree.Node
	orders  []ownOrder
}

// Read parses a model. root arrives with the file's place and its title.
// The solver may be nil. The document then means the same, but result parameters may add
// rules that exclude nothing, and expected results that no test gets.
func Read(root *tree.Node, text string, solver Solver) (*tree.Document, []tree.Problem, error) {
	r := &reader{
		Builder:    builder.New(root),
		solver:     solver,
		parameters: map[string]*tree.Node{},
		results:    &tree.Node{},
	}
	file := split(builder.Piece{Text: text, At: root.Position})
	var subModels []builder.Line
	for _, l := range file.declarations {
		if isSubModel(l.Text) {
			subModels = append(subModels, l)
			continue
		}
		r.readParameter(l)
		if r.Failed() {
			return r.Result()
		}
	}
	if len(root.Children) == 0 {
		r.Fail(root.Position, "there are no parameters to combine; write one on each line, as \"Name: first, second\"")
	}
	if r.FinishTree() {
		r.weighUnweighted()
		for _, l := range subModels {
			r.readSubModel(l)
		}
		r.groupByOrder()
		r.readConstraints(file)
	}
	return r.Result()
}

var (
	// A constraint starts with IF, NOT, a bracket or a function, and has no colon before its first name.
	constraintStart = regexp.MustCompile(`(?i)^(IF$|\[.*\]|(IF|NOT)\b[^:]*\[|\([^:]*\[|` +
		`IF\b[^:]*(=|\bTHEN\b)|[^:]*\bIs(Negative|Positive)\s*\()`)
	wholeConstraint = regexp.MustCompile(`(?is)^[^;]*\]\s*([=<>]|IN\b|LIKE\b|NOT\b)[^;]*;\s*(\n|$)`)
	// A time or an address at the start of a table's row is no parameter.
	parameterStart = regexp.MustCompile(`^[^:,;|\t"]*[^\d\s:,;|"/-][^:,;|\t"]*[ \t]*:([^/\\]|/[^/])`)
)

func isSubModel(text string) bool { return strings.HasPrefix(text, "{") }

func cutComment(text string) (comment string, isComment bool) {
	comment, isComment = strings.CutPrefix(text, "#")
	if isComment {
		return comment, true
	}
	return strings.CutPrefix(text, "//")
}

// sections is a file in its parts.
type sections struct {
	// declarations are the lines of parameters and sub-models.
	declarations []builder.Line
	// constraints is the rest of the file, with its comment lines blanked.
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
		case constraintStart.MatchString(trimmed.Text):
			s.constraints.At = at
		case len(s.declarations) > tree.MaxNodes: // with more, reading them fails anyway
			return s
		default:
			s.declarations = append(s.declarations, builder.Line{Piece: trimmed, Comments: s.takeComments(at.Line)})
		}
		at.Line++
		if s.constraints.At.Line > 0 {
			rest.WriteString(text)
		}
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
	file := split(builder.Piece{Text: text, At: tree.Position{Line: 1}})
	parameters := 0
	for _, l := range file.declarations {
		if parameterStart.MatchString(l.Text+" ") || isSubModel(l.Text) {
			parameters++
		}
	}
	hasConstraint := len(file.declarations) > 0 && wholeConstraint.MatchString(file.constraints.Text)
	return parameters*2 > len(file.declarations) || hasConstraint
}
