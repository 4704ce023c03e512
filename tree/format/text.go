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
		return "", start.Problemf("unknown encoding %q; try windows-1252, windows-1251, gbk, shift_jis or utf-16le", encodingName)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	if err != nil {
		return "", EncodingError{start.Problemf("this is not %s text: %v", encodingName, err)}
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	// Decoders put U+FFFD in place of bytes that they cannot read.
	if at := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); at >= 0 {
		return "", EncodingError{start.After(text[:at]).Problemf(
			"this is not %s text; save the file as UTF-8, or name its encoding (--encoding windows-1252, gbk, …)", encodingName)}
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
	if found := xmlEncoding.FindSubmatch(data[:min(len(data), 200)]); found != nil && !bytes.HasPrefix(bytes.ToUpper(found[1]), []byte("UTF")) {
		return string(found[1])
	}
	return "UTF-8"
}
