package builder

import (
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

var (
	dottedRange = lazyregexp.New(`^[\[({]?[+-]?\d+(\.\d+)?\s*(\.{2,3}|…)\s*[+-]?\d`)
	// Among others, a value such as 1-5 is the usual name for a class of numbers.
	otherRange = lazyregexp.New(`^[\[({]?[+-]?\d+\s*(-|–|~|～|〜|to)\s*[+-]?\d+[\])}]?$`)
)

// NoteDoubtfulValues points at the first class of a parameter that was probably meant as several, or as a part of one.
// It is for tools that split a list at every comma and nowhere else.
func (b *Builder) NoteDoubtfulValues(parameter *tree.Node) {
	isOnly := len(parameter.Children) == 1
	for i, class := range parameter.Children {
		name := class.Name
		switch {
		case dottedRange.MatchString(name) || isOnly && otherRange.MatchString(name):
			b.Note(class.Position,
				"%q is one class, and not a range; list the values to test if you meant several", name)
		case isOnly && strings.ContainsAny(name, ";；\t，、"):
			b.Note(class.Position, "%q has only one value; separate values with commas if you meant several",
				parameter.Name)
		case strings.ContainsAny(name, "，、"):
			b.Note(class.Position, "%q is one class, since the other values are separated by \",\"", name)
		case i < len(parameter.Children)-1 && isLeftOpen(name):
			b.Note(class.Position,
				"%q is a class of its own, since a comma ends a value even in brackets or quotes", name)
		default:
			continue
		}
		return
	}
}

// isLeftOpen reports whether a value starts a set, a list or a quotation, and does not end it.
func isLeftOpen(name string) bool {
	return len(name) > 1 && strings.ContainsAny(name[:1], `{[("`) && !strings.ContainsAny(name[1:], `}])"`)
}
