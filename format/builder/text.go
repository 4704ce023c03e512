package builder

import (
	"iter"
	"strings"
	"unicode"

	"espalier/internal/wording"
	"espalier/tree"
)

// Piece is a part of a text file, with its place.
type Piece struct {
	Text string
	At   tree.Position
}

// Slice returns Text[from:to] without the space around it.
func (p Piece) Slice(from, to int) Piece {
	from = to - len(strings.TrimLeftFunc(p.Text[from:to], unicode.IsSpace))
	return Piece{strings.TrimSpace(p.Text[from:to]), p.At.After(p.Text[:from])}
}

// Split yields the parts between separators, without the space around them.
func (p Piece) Split(separator string) iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		at := p.At
		for text := range strings.SplitSeq(p.Text, separator) {
			if !yield(Piece{text, at}.Slice(0, len(text))) {
				return
			}
			at = at.After(text).After(separator)
		}
	}
}

// Locate returns the place of a byte of the text.
func (p Piece) Locate(offset int) tree.Position { return p.At.After(p.Text[:offset]) }

// Line is a line with content, and the comments above it.
type Line struct {
	Piece
	Comments []string
}

// TidyName returns a name without line breaks in it and space around it. Other gaps stay as they are.
func TidyName(name string) string {
	if strings.ContainsAny(name, "\n\r") {
		return wording.OneLine(name)
	}
	return strings.TrimSpace(name)
}

// Comments keeps the comment lines above an item, given without their markers.
func Comments(lines []string) tree.Comments {
	if len(lines) == 0 {
		return nil
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("\n" + strings.TrimSpace("# "+strings.TrimSpace(Printable(line))))
	}
	return tree.Comments{"": {Above: text.String()[1:]}}
}

// Printable puts a space in place of each character that a line of text cannot show.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) && r != '\u200c' && r != '\u200d' { // scripts and emoji need the two joiners
			return ' '
		}
		return r
	}, text)
}
