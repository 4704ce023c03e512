package format

import (
	"regexp"
	"strings"

	"espalier/tree"
)

var (
	// modelSyntax finds what only a model has: a constraint of PICT, or a type or a later section of ACTS.
	modelSyntax = regexp.MustCompile(`(?im)\]\s*([=<>]+|(NOT\s+)?(IN|LIKE))\s*["{\[\d-].*;|` +
		`\(\s*(int|enum|boolean)\s*\)\s*:|^\s*\[ *(Constraint|Relation|Test Set)s? *\]`)
	entry = regexp.MustCompile(`^[^:：=]+[:：=]`)
	// list finds a name with several values, a range, or a reference to another list.
	list = regexp.MustCompile(`^[^:：]+[:：].*([,，、]|\d\.\.\d|<.+>$)`)
	// notList finds the time of a log's line, a sentence, and a statement of a program.
	notList = regexp.MustCompile(`^[^:]*\b\d\d?:\d\d:\d\d|\s\pL+\s\pL{2,}[.!?]$|[,，、].*\s\pL{2,}[!?]$|。$|[;{]$`)
)

// unlessSettings refuses text in which less than a third of the entries are lists. Settings, logs and dialogues
// have lines such as "name: value" too, and sections such as [System].
func unlessSettings(kind Kind, path, head string) (Kind, error) {
	lists, others := 0, 0
	names := map[string]bool{}
	var first tree.Position
	at := tree.Position{File: path, Column: 1}
	for line := range strings.Lines(head) {
		at.Line++
		line = strings.TrimSpace(line)
		switch {
		case isComment(line) || !entry.MatchString(line):
		case list.MatchString(line) && !notList.MatchString(line):
			lists++
		default:
			others++
			names[entry.FindString(line)] = true
			if others == 1 {
				first = at
			}
		}
	}
	isEnough := len(names) > 1 || others > 2 // one or two lines of one name may be the start of a model
	if !isEnough || others <= 2*lists || modelSyntax.MatchString(head) {
		return kind, nil
	}
	return "", first.Problemf("this line and most others are not lists such as \"Payment: cash, card\", "+
		"so this text is not a model; Espalier reads %s", Readable)
}

func isComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "--")
}
