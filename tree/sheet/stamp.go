package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"espalier/tree"
)

// Stamp is a test's cell in the fingerprint column. It says how the test stood when it was handed
// out, so that a merge can tell what the tester changed from what has changed in the document.
type Stamp struct {
	Suite tree.Fingerprint
	// Classes is how many classes the test had.
	Classes int
	Status  tree.Status
}

func (s Stamp) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s/%d/%s", s.Suite, s.Classes, s.Status), "/")
}

// ParseStamp reads a cell of the fingerprint column. What is spoilt counts as missing.
func ParseStamp(cell string) Stamp {
	suite, rest, _ := strings.Cut(strings.TrimSpace(cell), "/")
	classes, status, _ := strings.Cut(rest, "/")
	stamp := Stamp{Suite: tree.Fingerprint(suite)}
	if !stamp.Suite.IsValid() {
		return Stamp{}
	}
	stamp.Classes, _ = strconv.Atoi(classes)
	stamp.Status, _ = tree.ParseStatus(status)
	return stamp
}
