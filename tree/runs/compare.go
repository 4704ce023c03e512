package runs

import (
	"slices"

	"espalier/tree"
	"espalier/tree/script"
)

// Change is how a test differs from what was run.
type Change string

// The changes, in words that follow "since" or "as".
const (
	Unchanged       Change = ""
	ClassesChanged  Change = "its classes have changed"
	StatesChanged   Change = "its states have changed"
	StepsChanged    Change = "its steps or values have changed"
	ExpectedChanged Change = "its expected result has changed"
	// BadInputGone cannot be accepted, as the bad input kept the run from testing the other classes.
	BadInputGone Change = "it no longer has the bad input that it ran with"
)

// Comparer compares tests with what their runs ran. It belongs to one goroutine.
type Comparer struct {
	*script.Versioner
	index *tree.Index
}

// NewComparer returns a comparer for the tests of a document.
func NewComparer(doc *tree.Document, index *tree.Index) *Comparer {
	return &Comparer{script.NewVersioner(doc, index), index}
}

// AsRun is the part of a test that a run ran.
type AsRun struct {
	// Classes leaves out what the test has gained since. Former has what the tree has lost since, by keys.
	Classes []tree.NodeID
	Former  []tree.FormerClass
}

// Compare says whether a run still counts for a test, and for which of its classes.
func (c *Comparer) Compare(test tree.Test, run *tree.Run) (AsRun, Change) {
	ran, change := c.CompareVersion(test, run.Version)
	if change != Unchanged && change != BadInputGone && run.Accepted != nil {
		ran, change = c.CompareVersion(test, run.Accepted)
	}
	if len(run.Unseen) > 0 {
		ran.Classes = slices.DeleteFunc(slices.Clone(ran.Classes), func(class tree.NodeID) bool {
			return slices.Contains(run.Unseen, c.index.Key(c.index.Parent(class).ID))
		})
	}
	return ran, change
}

// Counts reports whether a run is not outdated.
func (c *Comparer) Counts(test tree.Test, run *tree.Run) bool {
	_, change := c.Compare(test, run)
	return change == Unchanged
}

// CompareVersion says how a test differs from a version. It is no change that the test has gained a class
// where it had none, or that the tree has lost one of its classes: the rest was still run.
// In a sequence those are changes too, as each state depends on the earlier ones.
func (c *Comparer) CompareVersion(test tree.Test, version *tree.Version) (AsRun, Change) {
	was := version.Digest
	if c.Digest(test, nil) == was {
		return AsRun{Classes: test.Classes}, Unchanged
	}
	ran := c.partIn(test, version)
	test.Classes = ran.Classes
	switch now := c.Digest(test, ran.Former); {
	case was.HasBadInput && !now.HasBadInput:
		return ran, BadInputGone
	case test.IsSequence() && was.Classes != now.Classes:
		return ran, StatesChanged
	case was.Classes != now.Classes || was.HasBadInput != now.HasBadInput:
		return ran, ClassesChanged
	case was.Expected != now.Expected:
		return ran, ExpectedChanged
	case was.Steps != now.Steps:
		return ran, StepsChanged
	default:
		return ran, Unchanged
	}
}

// partIn returns the classes that a test has now in the classifications in which a version has one.
func (c *Comparer) partIn(test tree.Test, version *tree.Version) AsRun {
	if version.Classes == nil {
		return AsRun{Classes: test.Classes}
	}
	var ran AsRun
	for i, key := range version.Classifications {
		name := version.Classes[i]
		if name == "" {
			continue
		}
		var classes []*tree.Node
		if classification := c.index.ClassificationWithKey(key); classification != nil {
			classes = classification.Children
		}
		if at := slices.IndexFunc(classes, func(class *tree.Node) bool { return test.Has(class.ID) }); at >= 0 {
			ran.Classes = append(ran.Classes, classes[at].ID)
		} else if !slices.ContainsFunc(classes, func(class *tree.Node) bool { return class.IsOrWas(name) }) {
			ran.Former = append(ran.Former, tree.FormerClass{Classification: key, Class: name})
		}
	}
	slices.Sort(ran.Classes)
	return ran
}
