package pict

import (
	"regexp"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

var (
	// boundary finds what may end a constraint, and what hides such things: strings and bracketed names.
	boundary   = regexp.MustCompile(`(?i)"(?:[^"\\\n]|\\.)*"|\[(?:[^\]\\\n]|\\.)*\]|;|\n[ \t]*IF\b`)
	unfinished = regexp.MustCompile(`(?i)(\b(IF|THEN|ELSE|AND|OR|NOT)|\()$`)
	lineBreak  = regexp.MustCompile(`\s*\n\s*`)
)

// readConstraints splits at semicolons and, since people forget those, before an IF that
// starts a line after a finished constraint.
func (r *reader) readConstraints(section piece) {
	rest, consumed := section, 0
	cut := func(end, next int) {
		if constraint := rest.slice(0, end-consumed); constraint.text != "" {
			r.readConstraint(constraint)
		}
		rest, consumed = piece{section.text[next:], rest.at.After(section.text[consumed:next])}, next
	}
	for _, found := range boundary.FindAllStringIndex(section.text, -1) {
		switch section.text[found[0]] {
		case ';':
			cut(found[0], found[1])
		case '\n':
			if !unfinished.MatchString(strings.TrimSpace(section.text[consumed:found[0]])) {
				cut(found[0], found[0])
			}
		}
	}
	cut(len(section.text), len(section.text))
}

func (r *reader) readConstraint(constraint piece) {
	read := tree.Rule{Text: constraint.text, Enabled: true}
	locate := func(offset int) tree.Position { return constraint.at.After(constraint.text[:offset]) }
	r.notes = append(r.notes, read.Parse(rule.ParseImported, r.index, locate)...)
	read.Text = lineBreak.ReplaceAllString(read.Text, " ")
	r.doc.Rules = append(r.doc.Rules, read)
}
