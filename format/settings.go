package format

import (
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var (
	// modelSyntax finds what only a model has: a constraint of PICT, or a type or a later section of ACTS.
	modelSyntax = lazyregexp.New(`(?im)\]\s*([=<>]+|(NOT\s+)?(IN|LIKE))\s*["{\[\d-].*;|` +
		`\(\s*(int|enum|boolean)\s*\)\s*:|^\s*\[ *(Constraint|Relation|Test Set)s? *\]`)
	entry = lazyregexp.New(`^[^:：=]+[:：=]`)
	// list finds a name with several values, a range, or a reference to another list.
	list = lazyregexp.New(`^[^:：]+[:：].*([,，、|]|\d\.\.\d|<.+>$)`)
	// foreign finds a time or a place in a log, a sentence, and a statement of a program.
	foreign = lazyregexp.New(`^[^:]*(=|:=|:\d+:)|\s\pL+\s\pL{2,}[.!?]$|。$|[;{]$`)
	comment = lazyregexp.New(`^\s*(#|//|--).*|\s#\s.*`)
)

// unlessSettings refuses text in which less than a third of the entries are lists. Settings, logs and dialogues
// have lines such as "name: value" too, and sections such as [System].
func unlessSettings(kind Kind, path, head string) (Kind, error) {
	var others []tree.Position
	lists := 0
	names := map[string]bool{}
	hasForeign := false
	for i, line := range strings.Split(head, "\n") {
		line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
		name := entry.FindString(line)
		if name == "" {
			continue
		}
		names[name] = true
		isForeign := foreign.MatchString(line)
		hasForeign = hasForeign || isForeign
		if list.MatchString(line) && !isForeign {
			lists++
		} else {
			others = append(others, tree.Position{File: path, Line: i + 1, Column: 1})
		}
	}
	isStartOfModel := len(names) == 1 && len(others) <= 2 && !hasForeign
	if isStartOfModel || len(others) <= 2*lists || modelSyntax.MatchString(head) {
		return kind, nil
	}
	return "", others[0].Problemf("this text is not a model, as too few of its lines are lists such as "+
		"\"Payment: cash, card\"; Espalier reads %s", Readable)
}
