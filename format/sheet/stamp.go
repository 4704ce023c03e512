package sheet

import (
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"strconv"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// Stamp is a test's cell in the fingerprint column. It records the test as it was exported,
// so that a merge can tell what the tester changed from what has changed in the document.
type Stamp struct {
	Suite tree.Fingerprint
	// Classes is how many classes the test had, and Digest is made from their names.
	Classes int
	Digest  string
	Status  tree.Status
	// Texts is made from the test's tester, date, defect and comment. It is empty if they all are.
	Texts string
}

// digestBase is the base with the shortest digits that ignores letter case.
const digestBase = 36

// StampOf returns the stamp that a test of a suite would get now.
func StampOf(index *tree.Index, suite tree.Fingerprint, test tree.Test) Stamp {
	var sum uint32 // a sum, as moving nodes changes the order of the classes
	hash := fnv.New32a()
	buffer := make([]byte, 0, 64)
	for _, class := range test.Classes {
		buffer = append(buffer[:0], index.Parent(class).Name...)
		buffer = append(buffer, 0)
		buffer = append(buffer, index.Node(class).Name...)
		hash.Reset()
		hash.Write(buffer)
		sum += hash.Sum32() ^ hash.Sum32()>>15 // mixes the bits, or similar names would cancel out
	}
	return Stamp{
		Suite:   suite,
		Classes: len(test.Classes),
		Digest:  strconv.FormatUint(uint64(sum), digestBase),
		Status:  test.Result.Status,
		Texts:   textsOf(test.Result),
	}
}

func textsOf(result tree.Result) string {
	texts := wording.OneLine(strings.Join([]string{result.Tester, result.Date, result.Defect, result.Comment}, " "))
	if texts == "" {
		return ""
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(texts))), digestBase)
}

// HasTextsOf reports whether a result has the tester, date, defect and comment that were exported.
func (s Stamp) HasTextsOf(result tree.Result) bool { return s.Texts == textsOf(result) }

func (s Stamp) String() string {
	return strings.TrimRight(fmt.Sprintf("%s/%d.%s/%s/%s", s.Suite, s.Classes, s.Digest, s.Status, s.Texts), "/")
}

// ParseStamp reads a cell of the fingerprint column. A damaged part counts as missing.
func ParseStamp(cell string) Stamp {
	suite, rest, _ := strings.Cut(strings.TrimSpace(cell), "/")
	classes, status, _ := strings.Cut(rest, "/")
	stamp := Stamp{Suite: tree.Fingerprint(suite)}
	if !stamp.Suite.IsValid() {
		return Stamp{}
	}
	status, stamp.Texts, _ = strings.Cut(status, "/")
	classes, stamp.Digest, _ = strings.Cut(classes, ".")
	stamp.Classes, _ = strconv.Atoi(classes)
	stamp.Status, _ = tree.ParseStatus(status)
	return stamp
}
