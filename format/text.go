package format

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"espalier/tree"
)

// EncodingError says that a file is not text in the encoding that it was read with.
type EncodingError struct{ tree.Problem }

// Unwrap gives the place and the message.
func (e EncodingError) Unwrap() error { return e.Problem }

// decode returns the text of a file, with plain line ends.
func decode(path string, data []byte, encodingName string) (string, error) {
	start := tree.Position{File: path, Line: 1, Column: 1}
	if encodingName == "" {
		encodingName = declaredEncoding(data)
	}
	encoding, err := htmlindex.Get(encodingName)
	if err != nil {
		return "", start.Problemf(
			"unknown encoding %q; try windows-1252, windows-1251, gbk, shift_jis or utf-16le", encodingName)
	}
	decoded := bytes.TrimPrefix(data, []byte("\uFEFF"))
	isValidUTF8 := encoding == unicode.UTF8 && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0
	if !isValidUTF8 { // skipping this saves a copy of a large document
		decoded, _, err = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
		// The decoder does not check what follows the byte order mark of UTF-8.
		decoded = bytes.ToValidUTF8(decoded, []byte(string(utf8.RuneError)))
	}
	if err != nil {
		return "", EncodingError{start.Problemf("this is not %s text: %v", encodingName, err)}
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	// Decoders put U+FFFD in place of bytes that they cannot read. In valid UTF-8 it is a character like any other.
	good, _, _ := strings.Cut(text, string(utf8.RuneError))
	good, _, _ = strings.Cut(good, "\x00")
	if !isValidUTF8 && len(good) < len(text) {
		problem := start.After(good).Problemf(
			"this is not %s text; save the file as UTF-8, or name its encoding", encodingName)
		return "", EncodingError{problem.WithRemedy(tree.ChooseEncoding)}
	}
	if strings.TrimSpace(text) == "" {
		return "", start.Problemf("the file is empty")
	}
	return text, nil
}

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w.:-]+)`)

// declaredEncoding returns the encoding that XML names for itself, and else UTF-8.
// Text that can be read this far is not UTF-16, whatever it says.
func declaredEncoding(data []byte) string {
	const inspected = 200 // bytes; the declaration comes first
	found := xmlEncoding.FindSubmatch(data[:min(len(data), inspected)])
	if found != nil && !bytes.HasPrefix(bytes.ToUpper(found[1]), []byte("UTF")) {
		return string(found[1])
	}
	return "UTF-8"
}
