package script

import (
	"strings"

	"espalier/internal/digest"
	"espalier/internal/wording"
	"espalier/tree"
)

// Versioner says what tests are now, for runs to remember and to be compared with. It belongs to one goroutine.
type Versioner struct {
	shown *Script
	// keyed writes keys in place of names, so that a rename which keeps the runs changes no digest.
	keyed *Script
	index *tree.Index
	// keys has those of all classifications, and column the place of each there, by its ID.
	keys   []string
	column []int
	// sums has the checksum of each class, by its ID.
	sums []digest.Sum
}

// NewVersioner ignores the parts of the steps and expected results that have errors.
func NewVersioner(doc *tree.Document, index *tree.Index) *Versioner {
	shown, _ := New(doc, index)
	keyed := *shown
	keyed.isKeyed = true
	keyed.nameOf = func(_ tree.Test, class *tree.Node) string { return index.Key(class.ID) }
	v := &Versioner{
		shown:  shown,
		keyed:  &keyed,
		index:  index,
		column: make([]int, index.IDs()),
		sums:   make([]digest.Sum, index.IDs()),
	}
	for i, classification := range index.Classifications() {
		key := index.Key(classification.ID)
		v.keys = append(v.keys, key)
		v.column[classification.ID] = i
		for _, class := range classification.Children {
			v.sums[class.ID] = digest.Of(key, index.Key(class.ID))
		}
	}
	return v
}

// Digest is that of a test which also has some classes that are gone from the tree. Those are named by their keys.
func (v *Versioner) Digest(test tree.Test, former []tree.FormerClass) tree.Digest {
	if test.IsSequence() {
		return v.digestOfStates(test)
	}
	var classes, steps digest.Sum
	hasBadInput := false
	for _, id := range test.Classes {
		classes += v.sums[id]
		steps += v.detailsOf(v.index.Node(id), test)
		hasBadInput = hasBadInput || v.index.BadInputClass(id) != nil
	}
	for _, class := range former {
		classes += digest.Of(class.Classification, class.Class)
	}
	keyed := v.keyed.With(former)
	steps += digest.Of(wording.OneLine(strings.Join(keyed.lines(keyed.steps, test), " ")))
	return tree.Digest{
		Classes:     classes.Short(tree.DigestLength),
		Steps:       steps.Short(tree.DigestLength),
		Expected:    digest.Of(wording.OneLine(keyed.Expected(test))).Short(tree.DigestLength),
		HasBadInput: hasBadInput,
	}
}

// digestOfStates depends on the order of the states.
func (v *Versioner) digestOfStates(test tree.Test) tree.Digest {
	var classes, steps []string
	expected := []string{wording.OneLine(test.Expected)}
	hasBadInput := false
	for _, line := range test.Lines() {
		own := v.Digest(line, nil)
		classes = append(classes, own.Classes)
		steps = append(steps, own.Steps, wording.OneLine(line.Description), line.Duration.String())
		expected = append(expected, own.Expected)
		hasBadInput = hasBadInput || own.HasBadInput
	}
	return tree.Digest{
		Classes:     digest.Of(classes...).Short(tree.DigestLength),
		Steps:       digest.Of(steps...).Short(tree.DigestLength),
		Expected:    digest.Of(expected...).Short(tree.DigestLength),
		HasBadInput: hasBadInput,
	}
}

// detailsOf covers what a class adds to the steps besides its placeholders. The order of classes does not matter.
func (v *Versioner) detailsOf(class *tree.Node, test tree.Test) digest.Sum {
	var sum digest.Sum
	if len(class.Values) > 0 {
		sum += digest.Of(v.index.Key(class.ID), Value(class, test))
	}
	if name := v.index.NameIn(test, class); name != class.Name {
		sum += digest.Of(v.index.Key(class.ID), name, "alias")
	}
	if v.shown.steps == nil && class.Description != "" {
		sum += digest.Of(v.index.Key(class.ID), wording.OneLine(class.Description), "description")
	}
	return sum
}

// Version returns what a test is now, with some classes that are gone from the tree.
// That of a sequence lists no classes, as its steps name them.
func (v *Versioner) Version(test tree.Test, former []tree.FormerClass) *tree.Version {
	if test.IsSequence() {
		return &tree.Version{Digest: v.Digest(test, nil), Steps: v.shown.Steps(test), Expected: v.shown.Expected(test)}
	}
	version := &tree.Version{
		Digest:          v.Digest(test, former),
		Classifications: v.keys,
		Classes:         make([]string, len(v.keys)),
		Steps:           v.shown.With(former).Steps(test),
		Expected:        v.shown.With(former).Expected(test),
	}
	version.AddFormer(former)
	for _, id := range test.Classes {
		class := v.index.Node(id)
		at := v.column[v.index.Parent(id).ID]
		version.Classes[at] = class.Name
		value := v.index.NameIn(test, class)
		if len(class.Values) > 0 {
			value = Value(class, test)
		} else if value == class.Name {
			continue
		}
		if version.Values == nil {
			version.Values = make([]string, len(version.Classes))
		}
		version.Values[at] = value
	}
	return version
}
