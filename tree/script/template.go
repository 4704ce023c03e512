package script

import (
	"errors"
	"fmt"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// aspect is what a placeholder shows of the chosen class.
type aspect string

const (
	value       aspect = "" // one of its concrete values, or else its name
	name        aspect = ":class"
	description aspect = ":description"
)

// part is literal text, or a placeholder for a classification.
type part struct {
	text           string
	classification tree.NodeID
	aspect         aspect
}

// template is lines of parts.
type template [][]part

// braces finds a doubled brace, a placeholder, or a brace that is not closed.
// Within a placeholder, a backslash makes the next character an ordinary one.
var (
	braces       = lazyregexp.New(`\{\{|\}\}|\{(?:[^}\\\n]|\\.)*\}|\{`)
	braceEscaper = strings.NewReplacer(`{`, `\{`, `}`, `\}`, "\n", `\n`, `\`, `\\`)
	braceReader  = strings.NewReplacer(`\{`, `{`, `\}`, `}`, `\n`, "\n", `\\`, `\`)
)

// Literal returns the template that stands for exactly this text.
func Literal(text string) string { return strings.NewReplacer("{", "{{", "}", "}}").Replace(text) }

// Placeholder returns what stands for a classification's chosen class in a template.
func Placeholder(index *tree.Index, classification tree.NodeID) string {
	return part{classification: classification}.spell(index)
}

func (p part) spell(index *tree.Index) string {
	return "{" + braceEscaper.Replace(index.Path(p.classification)) + string(p.aspect) + "}"
}

func readBraces(found string, index *tree.Index) (part, error) {
	switch found {
	case "{{", "}}":
		return part{text: found[:1]}, nil
	case "{":
		return part{}, errors.New("a { is not closed; write {{ for the brace itself")
	}
	path := braceReader.Replace(found[1 : len(found)-1])
	id, err := index.Classification(path)
	for _, a := range []aspect{value, name, description} {
		if bare, has := strings.CutSuffix(path, string(a)); has && err != nil {
			if id, err := index.Classification(strings.TrimSpace(bare)); err == nil {
				return part{classification: id, aspect: a}, nil
			}
		}
	}
	return part{classification: id}, err
}

func parse(text string, index *tree.Index) (template, error) {
	var t template
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		var parts []part
		at := 0
		for _, found := range braces.FindAllStringIndex(line, -1) {
			p, err := readBraces(line[found[0]:found[1]], index)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", len(t)+1, err)
			}
			parts = append(parts, part{text: line[at:found[0]]}, p)
			at = found[1]
		}
		t = append(t, append(parts, part{text: line[at:]}))
	}
	return t, nil
}

// Check says what is wrong with a template, if anything.
func Check(text string, index *tree.Index) error {
	_, err := parse(text, index)
	return err
}

// Respell returns a template as it must read after nodes were renamed or moved. The name of a
// classification that is gone stays, and gives the template an error.
func Respell(text string, before, after *tree.Index) string {
	return braces.ReplaceAllStringFunc(text, func(found string) string {
		old, err := readBraces(found, before)
		if err != nil || old.classification == 0 || after.Node(old.classification) == nil {
			return found
		}
		if now, err := readBraces(found, after); err == nil && now == old {
			return found
		}
		return old.spell(after)
	})
}

// MapLiterals returns a template with change applied to its own text. Placeholders stay as they are.
func MapLiterals(text string, change func(string) string) string {
	var changed strings.Builder
	at := 0
	for _, found := range braces.FindAllStringIndex(text, -1) {
		changed.WriteString(Literal(change(text[at:found[0]])) + text[found[0]:found[1]])
		at = found[1]
	}
	return changed.String() + Literal(change(text[at:]))
}
