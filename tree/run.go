package tree

import (
	"cmp"
	"fmt"
	"slices"

	"espalier/internal/lazyregexp"
)

// RunID identifies a run. It is made from what the run says, so a row that is merged twice gives one run.
type RunID string

// Run is one execution of a test. A run without a status holds only what a tester noted. Runs are shared
// between documents, and never changed.
type Run struct {
	ID   RunID
	Test TestID
	Result
	// Extra has the cells of the columns that the tester added, sorted by header.
	Extra []Cell
	// Version is what the test was when it was handed out.
	Version *Version
	// Accepted, if set, is a later version for which a user has let the run count.
	Accepted *Version
	// Unseen has the keys of those classifications of the version that the tester's table did not show.
	Unseen []string
	// After lists, in ascending order, the runs of the test and round that this one is known to follow.
	After    []RunID
	Origin   Origin
	Comments Comments
}

// CompareRuns is the order in which a round stores its runs. It says nothing about which run is later.
func CompareRuns(a, b *Run) int {
	return cmp.Or(cmp.Compare(a.Test, b.Test), cmp.Compare(a.Date, b.Date), cmp.Compare(a.ID, b.ID))
}

// Cell is a text with the header of its column.
type Cell struct{ Header, Text string }

// Origin is where a run came from.
type Origin string

// The origins.
const (
	// FromDocument is a run that was entered in the window, imported with its suite, or stored in format 1.
	FromDocument Origin = ""
	FromSheet    Origin = "sheet"
	// FromOldSheet is a sheet that was exported from a document of format 1.
	FromOldSheet Origin = "old sheet"
	// FromTable is a row without a fingerprint.
	FromTable Origin = "table"
	// FromReport is the JUnit report of a test runner.
	FromReport Origin = "junit"
)

// Origins lists the origins that have a name.
var Origins = []Origin{FromSheet, FromOldSheet, FromTable, FromReport}

// Version is what a test was at some time, as text, so that no change of the tree affects it.
type Version struct {
	// Digest decides whether a test is still this version. The texts are for people.
	Digest Digest
	// Classifications has keys (see [Index.Key]). Classes has a name for each, which is empty for no class.
	// Both are nil if a sheet did not show them.
	Classifications, Classes []string
	// Values is nil, or has for each classification the concrete value or the alias, if the test had one.
	Values          []string
	Steps, Expected string
}

// AddFormer gives a version that is still being made some classes that are gone from the tree, where it has none.
func (v *Version) AddFormer(former []FormerClass) {
	for _, class := range former {
		at := slices.Index(v.Classifications, class.Classification)
		if at < 0 {
			at = len(v.Classes)
			v.Classifications = append(slices.Clip(v.Classifications), class.Classification)
			v.Classes = append(v.Classes, "")
		}
		v.Classes[at] = cmp.Or(v.Classes[at], class.Class)
	}
}

// Digest is the checksums of what a tester has to know of a test.
type Digest struct {
	// Steps includes the values.
	Classes, Steps, Expected string
	HasBadInput              bool
}

// DigestLength is the length of each checksum. It misses one change in a billion.
const DigestLength = 6

var digestSyntax = lazyregexp.New(`^([0-9a-z]{6})\.([0-9a-z]{6})\.([0-9a-z]{6})(\.x)?$`)

func (d Digest) String() string {
	text := d.Classes + "." + d.Steps + "." + d.Expected
	if d.HasBadInput {
		return text + ".x"
	}
	return text
}

// ParseDigest reads a digest as [Digest.String] writes it.
func ParseDigest(text string) (Digest, error) {
	parts := digestSyntax.FindStringSubmatch(text)
	if parts == nil {
		return Digest{}, fmt.Errorf("%q is not a valid digest; restore it from an earlier copy of the file", text)
	}
	return Digest{Classes: parts[1], Steps: parts[2], Expected: parts[3], HasBadInput: parts[4] != ""}, nil
}
