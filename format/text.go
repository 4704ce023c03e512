package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// EncodingError says that a file is not text in the encoding that it was read with.
type EncodingError struct{ tree.Problem }

// Unwrap gives the place and the message.
func (e EncodingError) Unwrap() error { return e.Problem }

// decode returns the text of a file, with plain line ends. named is the encoding for a file that needs one.
// As it may be meant for another file of the same command, it applies to no Unicode text, to no XML that
// declares its own, and to no document.
func decode(path string, data []byte, named string) (string, error) {
	start := tree.Position{File: path, Line: 1, Column: 1}
	if err := checkEncoding(start, named); err != nil {
		return "", err
	}
	name := "UTF-8"
	declared := declaredEncoding(data)
	if declared != "" {
		name = declared
	} else if named != "" && !isUTF8(data) && !hasByteOrderMark(data) && !isUndecodedDocument(path, data) {
		name = named
	}
	text, isWhole := decodeAs(data, name)
	end := start.After(text)
	switch {
	case isWhole && strings.TrimSpace(text) == "":
		return "", start.Problemf("the file is empty")
	case isWhole:
		return text, nil
	case declared != "":
		return "", end.Problemf("this is not %s text, as the first line says; correct that line", name)
	case isUndecodedDocument(path, data):
		return "", end.Problemf("this is not UTF-8 text, as an Espalier document must be; save the file as UTF-8")
	default:
		return "", notText(end, name)
	}
}

func checkEncoding(at tree.Position, named string) error {
	if named != "" && encodingNamed(named) == nil {
		return at.Problemf("unknown encoding %q; try windows-1252, windows-1251, cp932, cp936 or utf-16le", named)
	}
	return nil
}

func notText(at tree.Position, encoding string) error {
	problem := at.Problemf("this is not %s text; save the file as UTF-8, or name its encoding", encoding)
	return EncodingError{problem.WithRemedy(tree.ChooseEncoding)}
}

// decodeAs follows a byte order mark, if there is one, and else the encoding. It stops at what it cannot read.
func decodeAs(data []byte, name string) (text string, isWhole bool) {
	encoding := encodingNamed(name)
	if encoding == unicode.UTF8 && isUTF8(data) { // this saves a copy of a large document
		return withPlainLineEnds(bytes.TrimPrefix(data, []byte("\uFEFF"))), true
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	// Decoders put U+FFFD in place of bytes that they cannot read, and IndexAny finds invalid UTF-8 by it too.
	if bad := bytes.IndexAny(decoded, "\uFFFD\x00"); bad >= 0 {
		return withPlainLineEnds(decoded[:bad]), false
	}
	return withPlainLineEnds(decoded), err == nil
}

func withPlainLineEnds(text []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n")
}

// isUTF8 is false for UTF-16 without a mark, which may be valid UTF-8 but has zero bytes.
func isUTF8(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

func hasByteOrderMark(data []byte) bool {
	return slices.ContainsFunc([]string{"\uFEFF", "\xFF\xFE", "\xFE\xFF"}, func(mark string) bool {
		return bytes.HasPrefix(data, []byte(mark))
	})
}

// isUndecodedDocument goes by ASCII letters, which are the same in every encoding but for the zero bytes of UTF-16.
func isUndecodedDocument(path string, data []byte) bool {
	return isDocument(path, strings.ReplaceAll(string(data[:min(len(data), inspected)]), "\x00", ""))
}

var xmlEncoding = lazyregexp.New(`^\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w.:-]+)`)

// declaredEncoding returns the encoding that XML names for itself, if that is known and is not Unicode.
// Text that can be read this far is not UTF-16, whatever it says.
func declaredEncoding(data []byte) string {
	const longest = 200 // bytes; the declaration comes first
	found := xmlEncoding.FindSubmatch(data[:min(len(data), longest)])
	if found == nil {
		return ""
	}
	name := string(found[1])
	if strings.HasPrefix(strings.ToUpper(name), "UTF") || encodingNamed(name) == nil {
		return ""
	}
	return name
}
