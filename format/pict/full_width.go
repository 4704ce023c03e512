package pict

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"espalier/internal/lazyregexp"
	"espalier/tree/rule"
)

// Keyboards for Chinese and Japanese give full-width punctuation, which PICT takes as a part of a name.
// Here it separates too, but only where no ASCII mark does.
const (
	wideColon  = "："
	wideCommas = "，、､"
	commas     = "," + wideCommas
)

var (
	// colonInValue finds a first colon that belongs to a time, an address or a path.
	colonInValue = lazyregexp.New(`^([^:]*[\s,：，、])?(\d\d?:\d\d|[A-Za-z]+://|[A-Za-z]:\\)`)
	// constraintPart finds the names in a constraint, a comment after it, and full-width marks.
	constraintPart = lazyregexp.New(`"(?:[^"\\\n]|\\.)*"|\[(?:[^\]\\\n]|\\.)*\]|[“＂][^”＂\n]*[”＂]|［[^］\n]*］|` +
		`#.*|[;；][ \t]*//.*|[；（）｛｝，、＝＜＞]`)
)

// colonOf returns the place of the colon after a parameter's name, or -1.
// Where a full-width colon surely ends the name on some line, an ASCII colon after one needs a space behind it.
func colonOf(line string, modelHasWide bool) int {
	narrow := strings.IndexByte(line, ':')
	wide := strings.Index(line, wideColon)
	switch {
	case narrow < 0:
		return wide
	case wide < 0 || narrow < wide:
		return narrow
	case colonInValue.MatchString(line) || modelHasWide && !strings.HasPrefix(line[narrow:], ": "):
		return wide
	default:
		return narrow
	}
}

func endsInComma(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(commas, last)
}

// plainConstraint returns a line of constraints with ASCII punctuation, and without the comment at its end.
func plainConstraint(line string) (plain, comment string) {
	plain = constraintPart.ReplaceAllStringFunc(line, func(part string) string {
		first, size := utf8.DecodeRuneInString(part)
		_, lastSize := utf8.DecodeLastRuneInString(part)
		switch first {
		case '"', '[':
			return part
		case '“', '＂':
			return rule.Quote(part[size : len(part)-lastSize])
		case '［':
			return rule.Bracket(part[size : len(part)-lastSize])
		case '#':
			comment = part[size:]
			return ""
		case ';', '；':
			_, comment, _ = strings.Cut(part, "//")
			return ";"
		case '、':
			return ","
		default:
			return width.Narrow.String(part)
		}
	})
	return plain, comment
}
