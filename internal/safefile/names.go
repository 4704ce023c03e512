package safefile

import (
	"strconv"
	"strings"
	"unicode"

	"espalier/internal/lazyregexp"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// longestPart is in characters. At four bytes each, it leaves room for the rest of a file's name.
const longestPart = 40

var windowsDevice = lazyregexp.New(`(?i)^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$`)

// Names turns texts into parts of file names that are safe on every system, and differ from each other
// even where case does not count. Its zero value is ready to use.
type Names struct{ taken map[string]bool }

// For returns the next part. It has only letters, digits, and hyphens or underscores between them.
func (n *Names) For(text string) string {
	words := strings.FieldsFunc(norm.NFC.String(text), func(char rune) bool {
		return !unicode.In(char, unicode.Letter, unicode.Mark, unicode.Number) && char != '-'
	})
	chars := []rune(strings.Join(words, "_"))
	base := strings.Trim(string(chars[:min(len(chars), longestPart)]), "-_")
	if base == "" || windowsDevice.MatchString(base) {
		base += "_"
	}
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	name := base
	for number := 2; n.taken[cases.Fold().String(name)]; number++ {
		name = base + "-" + strconv.Itoa(number)
	}
	n.taken[cases.Fold().String(name)] = true
	return name
}
