package native

import (
	"strings"
	"unicode/utf8"
)

// Frozen texts can be most of a file, so their literal blocks too are written and read without the YAML library.

// blockStart is the line before a frozen text.
const blockStart = keyIndent + "text: |"

// fitsBlock reports whether YAML reads a text back unchanged from the block that follows blockStart.
func fitsBlock(text string) bool {
	hasOneLastBreak := strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\n\n")
	return hasOneLastBreak && !strings.ContainsAny(text[:1], " \t\n") && hasOnlyBlockCharacters(text)
}

func hasOnlyBlockCharacters(text string) bool {
	for at := 0; at < len(text); at++ {
		if b := text[at]; b >= ' ' && b <= '~' || b == '\n' || b == '\t' {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if size == 1 || r < '\u00a0' || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r) {
			return false
		}
		at += size - 1
	}
	return true
}

// readBlock returns the text of the block with which source starts, and the block's length there.
// That is zero if the block is not as Espalier writes it.
func readBlock(source string) (text string, length int) {
	size, at := 0, 0
	for line := range strings.Lines(source) {
		content, isIndented := strings.CutPrefix(withoutBreak(line), innerIndent)
		if !isIndented && strings.TrimLeft(content, " ") != "" {
			break
		}
		at += len(line)
		if isIndented && content != "" {
			length = at
			size += len(content)
		}
		size++
	}
	if !strings.HasSuffix(source[:length], "\n") {
		return "", 0
	}
	var block strings.Builder
	block.Grow(size)
	for line := range strings.Lines(source[:length]) {
		if content, isIndented := strings.CutPrefix(withoutBreak(line), innerIndent); isIndented {
			block.WriteString(content)
		}
		block.WriteByte('\n')
	}
	if !fitsBlock(block.String()) {
		return "", 0
	}
	return block.String(), length
}

func withoutBreak(line string) string {
	return strings.TrimSuffix(line, "\n")
}
