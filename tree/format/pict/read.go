// Package pict reads the model files of Microsoft's PICT.
package pict

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"espalier/tree"
)

// piece is a part of the file, with its place.
type piece struct {
	text string
	at   tree.Position
}

// slice returns text[from:to] without the space around it.
func (p piece) slice(from, to int) piece {
	from = to - len(strings.TrimLeftFunc(p.text[from:to], unicode.IsSpace))
	return piece{strings.TrimSpace(p.text[from:to]), p.at.After(p.text[:from])}
}

func (p piece) split(separator string) []piece {
	var parts []piece
	at := p.at
	for text := range strings.SplitSeq(p.text, separator) {
		parts = append(parts, piece{text, at}.slice(0, len(text)))
		at = at.After(text + separator)
	}
	return parts
}

type reader struct {
	doc      *tree.Document
	index    *tree.Index
	lastNode tree.NodeID
	// parameters is by name in lower case.
	parameters map[string]*tree.Node
	notes      []tree.Problem
	faults     []error
}

func (r *reader) note(at tree.Position, format string, args ...any) {
	r.notes = append(r.notes, at.Problemf(format, args...))
}

func (r *reader) fail(at tree.Position, format string, args ...any) {
	r.faults = append(r.faults, at.Problemf(format, args...))
}

// Read parses a model. root arrives with the file's place and its title.
func Read(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	r := &reader{doc: &tree.Document{Root: root}, lastNode: root.ID, parameters: map[string]*tree.Node{}}
	declarations, constraints := sections(piece{text, root.Position})
	var subModels []piece
	for i := 0; i < len(declarations) && len(r.faults) == 0; i++ {
		if line := declarations[i]; strings.HasPrefix(line.text, "{") {
			subModels = append(subModels, line)
		} else {
			r.readParameter(line)
		}
	}
	if len(r.faults) == 0 && len(root.Children) == 0 {
		r.fail(root.Position, "there are no parameters; write one on each line, as \"Name: first, second\"")
	}
	if err := cmp.Or(errors.Join(r.faults...), root.Validate()); err != nil {
		return nil, nil, err
	}
	r.weighUnweighted()
	r.index = tree.NewIndex(root)
	for _, line := range subModels {
		r.readSubModel(line)
	}
	r.readConstraints(constraints)
	if len(r.faults) > 0 {
		return nil, nil, errors.Join(r.faults...)
	}
	return r.doc, r.notes, nil
}

var (
	// A constraint starts with IF, NOT, a bracket or a function, and has no colon before its first name.
	constraintStart = regexp.MustCompile(`(?i)^(IF$|\[.*\]|(IF|NOT)\b[^:]*\[|\([^:]*\[|IF\b[^:]*(=|\bTHEN\b)|[^:]*\bIs(Negative|Positive)\s*\()`)
	wholeConstraint = regexp.MustCompile(`(?is)^[^;]*\]\s*([=<>]|IN\b|LIKE\b|NOT\b)[^;]*;\s*(\n|$)`)
	// A time or an address at the start of a table's row is no parameter.
	parameterStart = regexp.MustCompile(`^[^:,;|\t"]*[^\d\s:,;|"/-][^:,;|\t"]*[ \t]*:([^/\\]|/[^/])`)
)

func isComment(line string) bool {
	return line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// sections returns the lines that declare parameters and sub-models, and the rest of the
// file, in which comment lines are blanked.
func sections(file piece) (declarations []piece, constraints piece) {
	lines := strings.Split(file.text, "\n")
	for i, text := range lines {
		line := piece{text, tree.Position{File: file.at.File, Line: i + 1, Column: 1}}
		trimmed := line.slice(0, len(text))
		if constraints.at.Line == 0 && !isComment(trimmed.text) && constraintStart.MatchString(trimmed.text) {
			constraints.at = line.at
		}
		if isComment(trimmed.text) {
			lines[i] = ""
		} else if constraints.at.Line == 0 {
			declarations = append(declarations, trimmed)
		}
	}
	if constraints.at.Line > 0 {
		constraints.text = strings.Join(lines[constraints.at.Line-1:], "\n")
	}
	return declarations, constraints
}

// Resembles reports whether the start of a file looks like a PICT model, if perhaps a broken one.
func Resembles(text string) bool {
	declarations, constraints := sections(piece{text: text})
	parameters := 0
	for _, line := range declarations {
		if parameterStart.MatchString(line.text+" ") || strings.HasPrefix(line.text, "{") {
			parameters++
		}
	}
	return parameters*2 > len(declarations) || len(declarations) > 0 && wholeConstraint.MatchString(constraints.text)
}

var subModel = regexp.MustCompile(`^\{(.*)\}\s*(?:@\s*(\d+))?$`)

func (r *reader) readSubModel(line piece) {
	parts := subModel.FindStringSubmatchIndex(line.text)
	if parts == nil {
		r.fail(line.at, "a sub-model is written as { A, B, C } @ 3")
		return
	}
	group := tree.StrengthGroup{Position: line.at}
	for _, name := range line.slice(parts[2], parts[3]).split(",") {
		id, err := r.index.Classification(name.text)
		if err != nil {
			r.fail(name.at, "%v", err)
		}
		group.Classifications = append(group.Classifications, id)
	}
	if parts[4] < 0 {
		r.note(line.at, "this sub-model has no order of its own, so its parameters are combined like all others")
		return
	}
	order, _ := strconv.Atoi(line.text[parts[4]:parts[5]]) // too many digits give a number that is refused below
	if group.Strength = min(order, len(group.Classifications)); group.Strength < 1 || group.Strength > tree.MaxStrength {
		r.fail(line.at, "the order of a sub-model must lie between 1 and %d", tree.MaxStrength)
	}
	r.note(line.at, "this sub-model becomes a strength group: it is covered at strength %d, on top of the suite's strength", group.Strength)
	r.doc.Groups = append(r.doc.Groups, group)
}
