package native

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// eachScalar visits the keys and values of a line like "- {id: T1, choices: 'a, b'}" as they are written,
// with the byte at which each starts. It reports whether the line is nothing but that.
func eachScalar(line string, visit func(written string, style yaml.Style, at int)) bool {
	rest := line[strings.IndexByte(line, '{')+1:]
	for isKey := true; ; isKey = !isKey {
		style, length := simpleScalar(rest)
		if length == 0 || isKey && (style != 0 || length > longestKey) {
			return false
		}
		visit(rest[:length], style, len(line)-len(rest))
		rest = rest[length:]
		switch {
		case isKey && strings.HasPrefix(rest, ": "), !isKey && strings.HasPrefix(rest, ", "):
			rest = rest[len(", "):]
		default:
			return !isKey && (rest == "}\n" || rest == "}")
		}
	}
}

// longestKey is longer than any key of the format, and far below YAML's own limit on a key.
const longestKey = 100

// simpleScalar measures a scalar that YAML can read in only one way. Its length is zero if there is none.
func simpleScalar(text string) (style yaml.Style, length int) {
	switch {
	case text == "":
	case text[0] == '"':
		return yaml.DoubleQuotedStyle, doubleQuotedLength(text)
	case text[0] == '\'':
		return yaml.SingleQuotedStyle, singleQuotedLength(text)
	case strings.IndexByte("&*!|>%@` ", text[0]) < 0:
		value := text[:printablePrefix(text, &endsPlain)]
		if value != "-" && !strings.HasPrefix(value, "- ") && !strings.HasSuffix(value, " ") {
			return 0, len(value)
		}
	}
	return 0, 0
}

func singleQuotedLength(text string) int {
	for end := 1; ; end += len("''") {
		end += printablePrefix(text[end:], &endsSingleQuoted)
		if !strings.HasPrefix(text[end:], "'") {
			return 0
		}
		if !strings.HasPrefix(text[end:], "''") {
			return end + 1
		}
	}
}

// doubleQuotedLength allows the escapes that mean the same in YAML and in Go.
func doubleQuotedLength(text string) int {
	for end := 1; ; {
		end += printablePrefix(text[end:], &endsDoubleQuoted)
		rest := text[end:]
		if strings.HasPrefix(rest, `"`) {
			return end + 1
		}
		if len(rest) < 2 || rest[0] != '\\' || strings.IndexByte(`abfnrtv"\xuU`, rest[1]) < 0 {
			return 0
		}
		r, isCharacter, after, err := strconv.UnquoteChar(rest, '"')
		if err != nil || !isCharacter && r >= utf8.RuneSelf {
			return 0
		}
		end = len(text) - len(after)
	}
}

// valueOfScalar returns a copy, as a part of the file's text would keep all of it in memory.
func valueOfScalar(written string, style yaml.Style) string {
	if style == 0 {
		return strings.Clone(written)
	}
	inner := written[1 : len(written)-1]
	if style == yaml.SingleQuotedStyle {
		return strings.Clone(strings.ReplaceAll(inner, "''", "'"))
	}
	var value strings.Builder
	value.Grow(len(inner))
	for at := strings.IndexByte(inner, '\\'); at >= 0; at = strings.IndexByte(inner, '\\') {
		r, _, after, _ := strconv.UnquoteChar(inner[at:], '"') // doubleQuotedLength has checked it
		value.WriteString(inner[:at])
		value.WriteRune(r)
		inner = after
	}
	value.WriteString(inner)
	return value.String()
}

// stops marks the bytes at which a scan has to look closer.
type stops [256]bool

var (
	endsPrintable    = stopsAt("")
	endsPlain        = stopsAt(",[]{}#:?")
	endsSingleQuoted = stopsAt("'")
	endsDoubleQuoted = stopsAt(`"\`)
)

func stopsAt(signs string) (s stops) {
	for b := range s {
		s[b] = b < ' ' || b > '~' || strings.ContainsRune(signs, rune(b))
	}
	return s
}

func printablePrefix(text string, ends *stops) int {
	for at := 0; at < len(text); at++ {
		if ends[text[at]] {
			r, size := utf8.DecodeRuneInString(text[at:])
			if size == 1 || !unicode.IsPrint(r) {
				return at
			}
			at += size - 1
		}
	}
	return len(text)
}
