package pict

import (
	"math"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/rule"
)

var (
	// boundary finds what may end a constraint, and what hides such things: strings and bracketed names.
	boundary   = lazyregexp.New(`(?i)"(?:[^"\\\n]|\\.)*"|\[(?:[^\]\\\n]|\\.)*\]|;|\n[ \t]*IF\b`)
	unfinished = lazyregexp.New(`(?i)(\b(IF|THEN|ELSE|AND|OR|NOT)|\()$`)
	lineBreak  = lazyregexp.New(`\s*\n\s*`)
)

// splitConstraints splits at semicolons and, since people forget those, before an IF that
// starts a line after a finished constraint.
func splitConstraints(section builder.Piece) (constraints []builder.Piece) {
	rest := section
	consumed := 0
	cut := func(end, next int) {
		if constraint := rest.Slice(0, end-consumed); constraint.Text != "" {
			constraints = append(constraints, constraint)
		}
		rest = builder.Piece{Text: section.Text[next:], At: rest.Locate(next - consumed)}
		consumed = next
	}
	for _, found := range boundary.FindAllStringIndex(section.Text, -1) {
		switch section.Text[found[0]] {
		case ';':
			cut(found[0], found[1])
		case '\n':
			const longestKeyword = len(" THEN")
			before := strings.TrimSpace(section.Text[consumed:found[0]])
			if !unfinished.MatchString(before[max(0, len(before)-longestKeyword):]) {
				cut(found[0], found[0])
			}
		}
	}
	cut(len(section.Text), len(section.Text))
	return constraints
}

func (r *reader) readConstraints(file sections) {
	results := r.newResults()
	compared := map[tree.NodeID]bool{}
	for _, constraint := range splitConstraints(file.constraints) {
		lastLine := constraint.At.Line + strings.Count(constraint.Text, "\n")
		read := tree.Rule{Text: constraint.Text, Enabled: true, Comments: builder.Comments(file.takeComments(lastLine))}
		r.Noted = append(r.Noted, read.Parse(rule.ParseImported, results.index, constraint.Locate)...)
		read.Text = lineBreak.ReplaceAllString(read.Text, " ")
		for _, id := range rule.Classifications(read.Expr) {
			compared[id] = true
		}
		if !results.take(&read) {
			r.Doc.Rules = append(r.Doc.Rules, read)
		}
	}
	results.addExpectations()
	r.Doc.Root.Comments = builder.Comments(file.takeComments(math.MaxInt))
	for _, parameter := range r.Doc.Root.Children {
		if compared[parameter.ID] {
			r.noteEqualValues(parameter)
		}
	}
}

// noteEqualValues points at values that are equal in PICT's constraints, such as a and A.
func (r *reader) noteEqualValues(parameter *tree.Node) {
	names := make([]string, len(parameter.Children))
	for i, class := range parameter.Children {
		names[i] = class.Name
	}
	key := ComparisonKey(names)
	first := map[string]*tree.Node{}
	for _, class := range parameter.Children {
		if other := first[key(class.Name)]; other != nil {
			r.Note(class.Position, "PICT's constraints cannot tell %q from %q; "+
				"here a rule means only the one that it spells", class.Name, other.Name)
		}
		first[key(class.Name)] = class
	}
}
