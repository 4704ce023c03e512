package analysis

import (
	"cmp"
	"time"

	"espalier/internal/wording"
	"espalier/tree"
)

// longestTime keeps sums of times from overflowing.
const longestTime = 1 << 61

// Time is how long some tests take in their order.
type Time struct {
	// Tests is zero if their durations are unknown. Setups is the time of the Changes of set-up between them.
	Tests, Setups time.Duration
	Changes       int
}

// Total is the time of the tests and the changes together, or zero if it is unknown.
func (t Time) Total() time.Duration {
	if t.Tests == 0 {
		return 0
	}
	return t.Tests + t.Setups
}

// Since returns what has been added to an earlier time.
func (t Time) Since(earlier Time) Time {
	return Time{t.Tests - earlier.Tests, t.Setups - earlier.Setups, t.Changes - earlier.Changes}
}

// String is like "9h20m, with 15 changes of set-up (7h30m)". It is empty if nothing is known.
func (t Time) String() string {
	total := tree.FormatDuration(t.Total().Round(time.Second))
	if t.Changes == 0 {
		return total
	}
	changes := wording.Count(t.Changes, "change") + " of set-up (" + tree.FormatDuration(t.Setups) + ")"
	if total == "" {
		return changes
	}
	return total + ", with " + changes
}

// HasSetups reports whether a classification of a document has a set-up time.
func HasSetups(doc *tree.Document) bool {
	for node := range doc.Root.All() {
		if node.Setup > 0 {
			return true
		}
	}
	return false
}

// Clock adds up the time of tests as they run one after another. A classification keeps its set-up
// through tests in which it does not apply. Its first class is set up before the clock starts.
type Clock struct {
	Time
	usual time.Duration
	// owners has the classification of each class that needs a set-up, and current the class that each has now.
	owners  map[tree.NodeID]*tree.Node
	current map[*tree.Node]tree.NodeID
}

// NewClock returns a clock for tests of a list, which gives the usual duration if the document does not.
func NewClock(doc *tree.Document, tests []tree.Test) *Clock {
	c := &Clock{
		usual:   UsualDuration(doc, tests),
		owners:  map[tree.NodeID]*tree.Node{},
		current: map[*tree.Node]tree.NodeID{},
	}
	for node := range doc.Root.All() {
		if node.Setup > 0 {
			for _, class := range node.Children {
				c.owners[class.ID] = node
			}
		}
	}
	return c
}

// Run adds a test, with the changes of set-up before it and between its states.
func (c *Clock) Run(test tree.Test) {
	c.Tests = min(c.Tests+test.DurationOr(c.usual), longestTime)
	if len(c.owners) == 0 {
		return
	}
	for _, line := range test.Lines() {
		for _, class := range line.Classes {
			c.setUp(class)
		}
	}
}

func (c *Clock) setUp(class tree.NodeID) {
	owner := c.owners[class]
	if owner == nil {
		return
	}
	if before := c.current[owner]; before != 0 && before != class {
		c.Setups = min(c.Setups+owner.Setup, longestTime)
		c.Changes++
	}
	c.current[owner] = class
}

// Times returns the time after none of the tests, after the first, and so on up to all of them.
func Times(doc *tree.Document, tests []tree.Test) []Time {
	clock := NewClock(doc, tests)
	times := make([]Time, 1, len(tests)+1)
	for _, test := range tests {
		clock.Run(test)
		times = append(times, clock.Time)
	}
	return times
}

// TimeOf returns the time of tests in their order.
func TimeOf(doc *tree.Document, tests []tree.Test) Time { return Times(doc, tests)[len(tests)] }

// TimeFor returns how long the first tests of a list take to run, or zero if that is unknown.
func TimeFor(doc *tree.Document, tests []tree.Test, first int) time.Duration {
	return Times(doc, tests)[min(first, len(tests))].Total()
}

// UsualDuration is how long a test or a state without a duration takes:
// the document's figure, or else the mean of those that have one.
func UsualDuration(doc *tree.Document, tests []tree.Test) time.Duration {
	return cmp.Or(doc.Duration, MeanDuration(tests...))
}

// MeanDuration is that of the tests and states that have one, or zero.
func MeanDuration(tests ...tree.Test) time.Duration {
	var sum, known float64
	for _, test := range tests {
		if test.Duration > 0 {
			sum += float64(test.Duration)
			known += float64(max(len(test.States), 1))
			continue
		}
		for _, state := range test.States {
			if state.Time > 0 {
				sum += float64(state.Time)
				known++
			}
		}
	}
	return time.Duration(sum / max(known, 1))
}
