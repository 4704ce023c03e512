package table

import (
	"cmp"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
	"espalier/tree"
)

// Likeness tells a set of spellings from the others of a table.
type Likeness struct {
	place      int
	simplified string
}

// Spellings are cells of one column that a person would take for one class.
type Spellings struct {
	Likeness
	Header string
	// Names has the most frequent first. That is the one which a merge keeps.
	Names    []string
	IsMerged bool
}

var (
	betweenLetters = lazyregexp.New(`(\pL)[\s_-]+(\pL)`)
	besideLetter   = lazyregexp.New(`(\pL) (\d)|(\d) (\pL)`)
	fullStop       = lazyregexp.New(`(\pL)\.$`)
)

// simplified is a name without its letter case, the gaps between its words, and a full stop.
// A number has a decimal point.
func simplified(name string) string {
	name = wording.OneLine(cases.Fold().String(norm.NFKC.String(name)))
	if pointed, err := decimal.Normalize(name); err == nil && isNumber(name) {
		return pointed
	}
	name = betweenLetters.ReplaceAllString(name, "$1$2")
	name = besideLetter.ReplaceAllString(name, "$1$2$3$4")
	return fullStop.ReplaceAllString(name, "$1")
}

func isAlike(a, b string) bool { return a == b || simplified(a) == simplified(b) }

// classesIn returns the values of a column, class by class.
func (r *reader) classesIn(c *column) [][]*value {
	values := c.values
	if len(values) > 2*tree.MaxNodes { // no merging brings these within the limit
		return slices.Collect(slices.Chunk(values, 1))
	}
	alike := map[string][]*value{}
	keys := make([]string, len(values))
	for i, v := range values {
		keys[i] = simplified(v.text)
		alike[keys[i]] = append(alike[keys[i]], v)
	}
	var classes [][]*value
	merged := map[string]bool{}
	for i, v := range values {
		if set := alike[keys[i]]; len(set) > 1 && set[0] == v {
			mostFrequentFirst := func(a, b *value) int { return cmp.Compare(b.count, a.count) }
			set = slices.SortedStableFunc(slices.Values(set), mostFrequentFirst)
			merged[keys[i]] = r.decideMerge(c, Likeness{c.Place, keys[i]}, set)
			if merged[keys[i]] {
				classes = append(classes, set)
			}
		}
		if !merged[keys[i]] {
			classes = append(classes, []*value{v})
		}
	}
	return classes
}

// decideMerge reports whether the user wants a set of spellings merged.
func (r *reader) decideMerge(c *column, likeness Likeness, set []*value) bool {
	spellings := Spellings{Likeness: likeness, Header: c.Header}
	for _, v := range set {
		spellings.Names = append(spellings.Names, v.text)
	}
	isMerged, isChosen := r.options.Merges[likeness]
	spellings.IsMerged = isMerged || !isChosen && r.options.MergeSpellings
	r.Spellings = append(r.Spellings, spellings)
	at := r.positionOf(c, set[1])
	if spellings.IsMerged {
		r.notef(at, "%s is read as %q", listed(spellings.Names[1:]), set[0].text)
	} else {
		r.noteRemedy(tree.MergeSpellings, at, "%q and %s are nearly the same, but count as different classes",
			set[0].text, listed(spellings.Names[1:]))
	}
	return spellings.IsMerged
}
