package native

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// line is an item that is written as "- {id: T1, choices: a | b}". A document has so many of them
// that they are written without the YAML library, and in the form that [skim] can read.
type line []entry

type entry struct {
	key, value string
	// isWord marks a word of the format, which needs no quotes.
	isWord bool
}

// with leaves out an empty value.
func (l line) with(key, value string) line {
	if value == "" {
		return l
	}
	return l.withAny(key, value)
}

func (l line) withAny(key, value string) line { return append(l, entry{key: key, value: value}) }

func (l line) withFlag(key string, isSet bool) line {
	if !isSet {
		return l
	}
	return append(l, entry{key, "true", true})
}

// withNumber leaves out zero.
func (l line) withNumber(key string, number int) line {
	if number == 0 {
		return l
	}
	return append(l, entry{key, strconv.Itoa(number), true})
}

// withCells writes a list as one scalar.
func (l line) withCells(key string, cells []string) line {
	if len(cells) == 0 {
		return l
	}
	return l.withAny(key, joinCells(cells))
}

// node is for an item with comments, which the library places.
func (l line) node() *yaml.Node {
	var item mapping
	for _, e := range l {
		if e.isWord {
			item = item.with(e.key, literal(e.value))
		} else {
			item = item.with(e.key, text(e.value))
		}
	}
	return item.flow()
}

func (l line) appendTo(out []byte) []byte {
	separator := "- {"
	for _, e := range l {
		out = append(out, separator...)
		out = append(out, e.key...)
		out = append(out, ": "...)
		if e.isWord {
			out = append(out, e.value...)
		} else {
			out = appendScalar(out, e.value)
		}
		separator = ", "
	}
	return append(out, "}\n"...)
}

// appendScalar adds quotes where a YAML reader would otherwise change the text.
func appendScalar(out []byte, value string) []byte {
	switch {
	case isPlain(value):
		return append(out, value...)
	case printablePrefix(value, &endsPrintable) == len(value):
		out = append(out, '\'')
		out = append(out, strings.ReplaceAll(value, "'", "''")...)
		return append(out, '\'')
	default:
		return strconv.AppendQuote(out, strings.ToValidUTF8(value, "\uFFFD")) // YAML has all of Go's escapes
	}
}

func isPlain(value string) bool {
	_, length := simpleScalar(value)
	isWhole := length == len(value) && length > 0 && value[0] != '"' && value[0] != '\''
	return isWhole && !strings.HasPrefix(value, "---") && !strings.HasPrefix(value, "...") && !looksTyped(value)
}

// typedWords are the words that some version of YAML does not read as text.
var typedWords = []string{
	"y", "n", "yes", "no", "on", "off", "true", "false", "null", "~", "=", "<<", ".inf", "+.inf", "-.inf", ".nan",
}

// looksTyped reports whether a YAML reader might take a text for something else, such as a number or a date.
func looksTyped(value string) bool {
	const longestWord = len("false")
	if len(value) <= longestWord && slices.Contains(typedWords, strings.ToLower(value)) {
		return true
	}
	startsNumber := strings.IndexByte("0123456789+-.", value[0]) >= 0
	const numberSigns = "0123456789+-._abcdefoxABCDEFOX"
	return startsNumber && strings.Trim(value, numberSigns) == "" && !plainInteger.MatchString(value)
}
