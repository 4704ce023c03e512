package sheet

import (
	"hash/crc32"
	"hash/fnv"
	"strconv"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// OldStamp is what the fingerprint column holds in a sheet that was exported from a document of format 1.
type OldStamp struct {
	// Classes is how many classes the test had.
	Classes int
	Status  tree.Status
	// classes is made from their names, and texts from the tester, date, defect and comment.
	classes, texts string
}

const oldBase = 36

// parseOldStamp reads what follows the suite in "S3f9a1c20b7de/4.1x9k2c/failed/8h2kq1". A damaged part is missing.
func parseOldStamp(text string) *OldStamp {
	var old OldStamp
	classes, rest, _ := strings.Cut(text, "/")
	status, texts, _ := strings.Cut(rest, "/")
	count, sum, _ := strings.Cut(classes, ".")
	old.Classes, _ = strconv.Atoi(count)
	old.Status, _ = tree.ParseStatus(status)
	old.classes, old.texts = sum, texts
	return &old
}

// HasClassesOf reports whether the test was exported with the classes that it has now, under the same names.
func (s *OldStamp) HasClassesOf(index *tree.Index, test tree.Test) bool {
	var sum uint32
	for _, class := range test.Classes {
		hash := fnv.New32a()
		hash.Write([]byte(index.Parent(class).Name + "\x00" + index.Node(class).Name))
		sum += hash.Sum32() ^ hash.Sum32()>>15
	}
	return s.classes == strconv.FormatUint(uint64(sum), oldBase)
}

// HasTextsOf reports whether a result has the tester, date, defect and comment that were exported.
func (s *OldStamp) HasTextsOf(result tree.Result) bool {
	texts := wording.OneLine(strings.Join([]string{result.Tester, result.Date, result.Defect, result.Comment}, " "))
	if texts == "" {
		return s.texts == ""
	}
	return s.texts == strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(texts))), oldBase)
}
