package builder

import (
	"sort"
	"strings"

	"github.com/dustin/go-humanize"

	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/rule"
)

// Parse reads a rule's text. The rule keeps any error, and the parser's notes.
func (b *Builder) Parse(r *tree.Rule, locate func(offset int) tree.Position) {
	r.Parse(rule.Parse, b.Index, locate)
}

// Comparison writes the condition that a class is chosen.
func (b *Builder) Comparison(class *tree.Node) string {
	return rule.SpellClassification(b.Index, b.Index.Parent(class.ID).ID) + " = " + rule.SpellClass(class.Name)
}

// Translation is another tool's rule in our language.
type Translation struct {
	Text string
	// starts and origins have the offsets of each token, in Text and in the source.
	starts, origins []int
}

// Fits reports whether a rule is short enough to be translated, and fails the import if not.
func (b *Builder) Fits(source string, at tree.Position) bool {
	const longest = 1 << 20 // bytes; the list of tokens takes many times as much
	if len(source) > longest {
		b.Fail(at, "this rule is longer than the limit of %s; split it into several", humanize.IBytes(longest))
	}
	return !b.Failed()
}

// Translate rewrites a rule token by token. The pattern finds the tokens, and must leave only space between them.
func Translate(source string, token *lazyregexp.Regexp, rewrite func(tokens []string, i int) string) Translation {
	places := token.FindAllStringIndex(source, -1)
	tokens := make([]string, len(places))
	for i, place := range places {
		tokens[i] = source[place[0]:place[1]]
	}
	var t Translation
	var text strings.Builder
	for i, place := range places {
		written := rewrite(tokens, i)
		isGone := tokens[i] != ")" && strings.Trim(written, ")") == ""
		if i > 0 && place[0] > places[i-1][1] && !isGone {
			text.WriteByte(' ')
		}
		t.starts = append(t.starts, text.Len())
		t.origins = append(t.origins, place[0])
		text.WriteString(written)
	}
	t.Text = text.String()
	return t
}

// Origin returns the offset in the source of the token at an offset of Text.
func (t Translation) Origin(offset int) int {
	if after := sort.SearchInts(t.starts, offset+1); after > 0 {
		return t.origins[after-1]
	}
	return 0
}
