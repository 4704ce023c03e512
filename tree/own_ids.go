package tree

import (
	"cmp"
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
)

var idHeader = lazyregexp.New(`(?i)^(|#|(test|test[ _-]?case|tc|case)?[ _-]?(id|#|no\.?|nr\.?|number)` +
	`|test|(test[ _-]?)?case|tc|scenario|(issue )?key|testfall|lfd\.? ?nr\.?|sr?\.? ?no\.?` +
	`|項番|(テスト|ケース)?番号|序号|(用例)?编号|編號|번호|순번)$`)

// IsIDHeader reports whether a header is one that people give to the column of test IDs.
func IsIDHeader(header string) bool { return idHeader.MatchString(wording.OneLine(header)) }

// OwnIDCell returns which of a test's extra cells holds the suite's own ID, or -1.
func OwnIDCell(columns []Column) int {
	extras := ExtraColumns(columns)
	return slices.IndexFunc(extras, func(c Column) bool { return IsIDHeader(c.Extra) })
}

// OwnIDs has the IDs that a suite came with. Testers know its tests by those, and not by ours.
type OwnIDs map[TestID]string

// OwnIDsOf returns none for a suite without a column of IDs.
func OwnIDsOf(suite Suite) OwnIDs {
	ids := OwnIDs{}
	if cell := OwnIDCell(suite.Columns); cell >= 0 {
		for _, test := range suite.Tests {
			ids[test.ID] = strings.TrimSpace(test.Extra[cell])
		}
	}
	return ids
}

// Of returns the ID that exports show for a test.
func (o OwnIDs) Of(id TestID) string { return cmp.Or(o[id], id.String()) }

// OfAll returns the ID that exports show for each test.
func (o OwnIDs) OfAll(ids []TestID) []string {
	shown := make([]string, len(ids))
	for i, id := range ids {
		shown[i] = o.Of(id)
	}
	return shown
}
