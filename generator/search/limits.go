package search

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"espalier/engine/space"
	"espalier/internal/wording"
	"espalier/tree"
)

// bytesPerCell covers a cell as a row, as a test and as text; bytesPerTest is the rest of a test.
const (
	bytesPerCell = 12
	bytesPerTest = 250
)

// CheckSize fails if a suite of at least so many tests would exceed the limits.
func CheckSize(s *space.Space, tests float64, advice string) error {
	bytes := tests * float64(bytesPerTest+bytesPerCell*s.Width())
	if tests <= tree.MaxTests && bytes <= float64(s.Memory) {
		return nil
	}
	what := fmt.Sprintf("a suite of at least %s tests", humanize.Commaf(tests))
	if tests > tree.MaxTests {
		root := s.Index().Root()
		return root.Position.Problemf("this needs %s, and the limit is %s; %s",
			what, wording.Number(tree.MaxTests), advice)
	}
	return s.Reserve(bytes, what, advice)
}

// CheckCoveringSize fails if a covering suite of at least so many tests would exceed the limits.
func CheckCoveringSize(s *space.Space, tests int) error {
	const advice = "lower the strength or the number of classes in the largest classifications"
	return CheckSize(s, float64(tests), advice)
}
