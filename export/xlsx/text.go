package xlsx

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"espalier/internal/lazyregexp"
)

var (
	// escapeCode matches the start of what spreadsheets decode as a character, such as _x0041_ for A.
	escapeCode = lazyregexp.New(`_x[[:xdigit:]]`)
	// missedCode matches the codes that excelize does not escape: those that overlap, and the short
	// ones that LibreOffice decodes too.
	missedCode = lazyregexp.New(`_x[[:xdigit:]]{4}_x[[:xdigit:]]{1,4}_|_x[[:xdigit:]]{1,3}_`)
)

// cellText returns the value that shows exactly this text. It fails on text that excelize would
// cut or change without an error.
func cellText(text string) (any, error) {
	switch {
	case text == "":
		return nil, nil
	case len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars:
		return nil, fmt.Errorf("the text %.30q… is longer than the %d characters that fit into a cell; shorten it",
			text, excelize.TotalCellChars)
	case strings.ContainsFunc(text, isNotInXML):
		return nil, fmt.Errorf("the text %.30q has a control character, which a workbook cannot hold; remove it", text)
	case !strings.Contains(text, "_x") || !missedCode.MatchString(text):
		return text, nil
	}
	// No spreadsheet looks for a code across runs.
	var runs []excelize.RichTextRun
	for _, piece := range splitCodes(text) {
		runs = append(runs, excelize.RichTextRun{Text: piece})
	}
	return runs, nil
}

func isNotInXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == '\uFFFE' || r == '\uFFFF'
}

func replaceIfNotInXML(r rune) rune {
	if isNotInXML(r) {
		return unicode.ReplacementChar
	}
	return r
}

// splitCodes cuts a text after the underscore of each escape code.
func splitCodes(text string) []string {
	var pieces []string
	start := 0
	for _, code := range escapeCode.FindAllStringIndex(text, -1) {
		pieces = append(pieces, text[start:code[0]+1])
		start = code[0] + 1
	}
	return append(pieces, text[start:])
}
