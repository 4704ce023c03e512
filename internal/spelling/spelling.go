// Package spelling writes the error for an unknown name, with the nearest known one.
package spelling

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

const (
	// listedInFull is how many known names an error lists before it names only the nearest.
	listedInFull = 8
	// comparedRunes bounds the quadratic cost of comparing very long names.
	comparedRunes = 80
)

// UnknownError says that a name is none of the known ones.
// The nearest is sought only when the message is, so a failed look-up is cheap.
type UnknownError struct {
	// What is the kind of thing sought, such as "class".
	What string
	Name string
	// Within names where it was sought, or is empty.
	Within string
	Known  func() []string
}

// Unknown returns the error for a name that is not in known.
func Unknown(what, name string, known []string) *UnknownError {
	return &UnknownError{What: what, Name: name, Known: func() []string { return known }}
}

// Fact is the message without its advice.
func (e *UnknownError) Fact() string {
	if e.Within != "" {
		return fmt.Sprintf("%q has no %s %q", e.Within, e.What, e.Name)
	}
	return fmt.Sprintf("unknown %s %q", e.What, e.Name)
}

func (e *UnknownError) Error() string {
	known := e.Known()
	switch nearest, typo := e.nearest(); {
	case len(known) == 0:
		return e.Fact()
	case typo && nearest == `"`+e.Name+`"`:
		return fmt.Sprintf("%s, but one has this name with quotation marks; remove them from its name", e.Fact())
	case typo:
		return fmt.Sprintf("%s; did you mean %q?", e.Fact(), nearest)
	case len(known) <= listedInFull:
		return fmt.Sprintf("%s; choose from %s", e.Fact(), strings.Join(known, ", "))
	default:
		isPrefixed := func(name string) bool { return strings.HasPrefix(simplified(name), simplified(e.Name)) }
		if at := slices.IndexFunc(known, isPrefixed); at >= 0 {
			nearest = known[at] // the start of a name has a large edit distance from the whole name
		}
		return fmt.Sprintf("%s; the nearest is %q", e.Fact(), nearest)
	}
}

// IsTypo reports whether a known name is so near that it was probably meant.
func (e *UnknownError) IsTypo() bool {
	_, typo := e.nearest()
	return typo
}

// Meant returns the known name that was probably meant, if there is one.
func (e *UnknownError) Meant() (name string, ok bool) { return e.nearest() }

func (e *UnknownError) nearest() (nearest string, typo bool) {
	sought := simplified(e.Name)
	least := comparedRunes + 1
	for _, name := range e.Known() {
		if distance := levenshtein.ComputeDistance(sought, simplified(name)); distance < least {
			nearest = name
			least = distance
		}
	}
	// A typo changes at most a third of the letters, rounded up, and never all of them.
	length := utf8.RuneCountInString(sought)
	return nearest, least <= (length+2)/3 && least < length
}

func simplified(name string) string {
	return fmt.Sprintf("%.*s", comparedRunes, strings.ToLower(strings.Trim(name, `"' `)))
}

// Choose returns the choice that name spells, in any letter case.
func Choose[T ~string](what, name string, choices []T) (T, error) {
	known := make([]string, len(choices))
	for i, choice := range choices {
		known[i] = string(choice)
		if strings.EqualFold(known[i], name) {
			return choice, nil
		}
	}
	return "", Unknown(what, name, known)
}
