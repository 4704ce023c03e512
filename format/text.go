package format

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"espalier/tree"
)

// EncodingError says that a file is not text in the encoding that it was read with.
type EncodingError struct{ tree.Problem }

// Unwrap gives the place and the message.
func (e EncodingError) Unwrap() error { return e.Problem }

// decode returns the text of a file, with plain line ends. fallback names the encoding for a file that needs one.
// As it may be meant for another file of the same command, it applies to no Unicode text and to no document.
func decode(path string, data []byte, fallback string) (string, error) {
	name := declaredEncoding(data)
	if fallback != "" {
		if _, err := encodingNamed(path, fallback); err != nil {
			return "", err
		}
		name = "UTF-8"
	}
	text, err := decodeAs(path, data, name)
	problem, isOtherEncoding := errors.AsType[EncodingError](err)
	if !isOtherEncoding {
		return text, err
	}
	if isDocument(path, data) {
		return "", problem.Position.Problemf(
			"this is not UTF-8 text, as an Espalier document must be; save the file as UTF-8")
	}
	if fallback == "" || hasByteOrderMark(data) {
		return "", err
	}
	return decodeAs(path, data, fallback)
}

// isDocument goes by ASCII letters, which are the same in every encoding but for the zero bytes of UTF-16.
func isDocument(path string, data []byte) bool {
	kind, _ := detect(path, strings.ReplaceAll(string(data), "\x00", ""), false)
	return kind == Document
}

func hasByteOrderMark(data []byte) bool {
	return slices.ContainsFunc([]string{"\uFEFF", "\xFF\xFE", "\xFE\xFF"}, func(mark string) bool {
		return bytes.HasPrefix(data, []byte(mark))
	})
}

func encodingNamed(path, name string) (encoding.Encoding, error) {
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, tree.Position{File: path, Line: 1, Column: 1}.Problemf(
			"unknown encoding %q; try windows-1252, windows-1251, gbk, shift_jis or utf-16le", name)
	}
	return found, nil
}

// decodeAs follows a byte order mark, if there is one, and else the encoding.
func decodeAs(path string, data []byte, encodingName string) (string, error) {
	start := tree.Position{File: path, Line: 1, Column: 1}
	encoding, err := encodingNamed(path, encodingName)
	if err != nil {
		return "", err
	}
	decoded := bytes.TrimPrefix(data, []byte("\uFEFF"))
	// UTF-16 without a mark may be valid UTF-8 too, but then it has zero bytes.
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
