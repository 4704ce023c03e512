package sheet

import (
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"strconv"
	"strings"

	"espalier/tree"
)

// Stamp is a test's cell in the fingerprint column. It says how the test stood when it was handed
// out, so that a merge can tell what the tester changed from what has changed in the document.
type Stamp struct {
	Suite tree.Fingerprint
	// Classes is how many classes the test had, and Digest is made from their names.
	Classes int
	Digest  string
	Status  tree.Status
	// Texts is made from the test's tester, date, defect and comment. It is empty if they all are.
	Texts string
}

// StampOf returns the stamp that a test of a suite would get now.
func StampOf(index *tree.Index, suite tree.Fingerprint, test tree.Test) Stamp {
	var sum uint32 // a sum, as moving nodes changes the order of the classes
	hash := fnv.New32a()
	buffer := make([]byte, 0, 64)
	for _, class := range test.Classes {
		buffer = append(append(append(buffer[:0], index.Parent(class).Name...), 0), index.Node(class).Name...)
		hash.Reset()
		hash.Write(buffer)
		sum += hash.Sum32() ^ hash.Sum32()>>15 // or like names would cancel out
	}
	return Stamp{suite, len(test.Classes), strconv.FormatUint(uint64(sum), 36), test.Result.Status, textsOf(test.Result)}
}

func textsOf(result tree.Result) string {
	texts := strings.Fields(strings.Join([]string{result.Tester, result.Date, result.Defect, result.Comment}, " "))
	if len(texts) == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(strings.Join(texts, " ")))), 36)
}

// HasTextsOf reports whether a result has the tester, date, defect and comment that were exported.
func (s Stamp) HasTextsOf(result tree.Result) bool { return s.Texts == textsOf(result) }

func (s Stamp) String() string {
	return strings.TrimRight(fmt.Sprintf("%s/%d.%s/%s/%s", s.Suite, s.Classes, s.Digest, s.Status, s.Texts), "/")
}

// ParseStamp reads a cell of the fingerprint column. What is spoilt counts as missing.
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
