package table

import (
	"cmp"
	"regexp"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"espalier/internal/decimal"
	"espalier/internal/wording"
	"espalier/tree"
)

// Likeness tells a set of spellings from the others of a table.
type Likeness struct {
	place int
	gist  string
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
	betweenLetters = regexp.MustCompile(`(\pL)[\s_-]+(\pL)`)
	besideLetter   = regexp.MustCompile(`(\pL) (\d)|(\d) (\pL)`)
	fullStop       = regexp.MustCompile(`(\pL)\.$`)
)

// gist is a name without its letter case, the gaps between its words, and a full stop. A number has a decimal point.
func gist(name string) string {
	name = wording.OneLine(cases.Fold().String(norm.NFKC.String(name)))
	if pointed, err := decimal.Normalize(name); err == nil && isNumber(name) {
		return pointed
	}
	return fullStop.ReplaceAllString(besideLetter.ReplaceAllString(betweenLetters.ReplaceAllString(name, "$1$2"), "$1$2$3$4"), "$1")
}

// classesIn returns the values of a column, class by class.
func (r *reader) classesIn(c *column) [][]*value {
	values := c.values
	if len(values) > 2*tree.MaxNodes { // no merging brings these within the limit
		return slices.Collect(slices.Chunk(values, 1))
	}
	alike := map[string][]*value{}
	gists := make([]string, len(values))
	for i, v := range values {
		gists[i] = gist(v.text)
		alike[gists[i]] = append(alike[gists[i]], v)
	}
	var classes [][]*value
	merged := map[string]bool{}
	for i, v := range values {
		if set := alike[gists[i]]; len(set) > 1 && set[0] == v {
			set = slices.SortedStableFunc(slices.Values(set), func(a, b *value) int { return cmp.Compare(b.count, a.count) })
			merged[gists[i]] = r.offerMerge(c, Likeness{c.Place, gists[i]}, set)
			if merged[gists[i]] {
				classes = append(classes, set)
			}
		}
		if !merged[gists[i]] {
			classes = append(classes, []*value{v})
		}
	}
	return classes
}

// offerMerge reports whether the user wants a set of spellings merged.
func (r *reader) offerMerge(c *column, likeness Likeness, set []*value) bool {
	spellings := Spellings{Likeness: likeness, Header: c.Header}
	for _, v := range set {
		spellings.Names = append(spellings.Names, v.text)
	}
	isMerged, isChosen := r.options.Merges[likeness]
	spellings.IsMerged = isMerged || !isChosen && r.options.MergeSpellings
	r.Spellings = append(r.Spellings, spellings)
	if at := r.positionOf(c, set[1]); spellings.IsMerged {
		r.notef(at, "%s is read as %q", listed(spellings.Names[1:]), set[0].text)
	} else {
		r.notef(at, "%q and %s are nearly the same, but count as different classes; --merge-spellings makes them one", set[0].text, listed(spellings.Names[1:]))
	}
	return spellings.IsMerged
}
