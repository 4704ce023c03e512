package tree

import (
	"fmt"
	"slices"
	"strings"
)

// Suite returns the suite with a fingerprint. It is empty if the document has none.
func (d *Document) Suite(id Fingerprint) Suite {
	if at := d.placeOfSuite(id); at >= 0 {
		return d.Suites[at]
	}
	return Suite{}
}

// HasSuite reports whether the document has a suite with a fingerprint.
func (d *Document) HasSuite(id Fingerprint) bool { return d.placeOfSuite(id) >= 0 }

// LastSuite returns the newest suite. It is empty if the document has none.
func (d *Document) LastSuite() Suite {
	if len(d.Suites) == 0 {
		return Suite{}
	}
	return d.Suites[len(d.Suites)-1]
}

func (d *Document) placeOfSuite(id Fingerprint) int {
	return slices.IndexFunc(d.Suites, func(suite Suite) bool { return suite.Fingerprint == id })
}

// WithSuite returns a copy of d that has suite in place of the one with its fingerprint, or else as its last.
// What has no ID, fingerprint or turn gets one. As one ID is one test, other suites follow the changes to its tests.
func (d *Document) WithSuite(suite Suite) *Document {
	next := *d
	next.Suites = slices.Clone(d.Suites)
	suite.Tests = d.withTurns(suite.Tests)
	at := d.placeOfSuite(suite.Fingerprint)
	if at < 0 {
		at = len(d.Suites)
		next.AddSuite(suite)
	} else {
		suite.Tests = next.withIDs(suite.Tests)
		next.Suites[at] = suite
	}
	next.shareTestsOf(at)
	return &next
}

// AddSuite adds a suite to a document that is still being read. It changes d, so the earlier suites are not copied.
// The suite gets another fingerprint if its own is taken.
func (d *Document) AddSuite(suite Suite) {
	suite.Tests = d.withIDs(suite.Tests)
	if suite.Fingerprint == "" || d.HasSuite(suite.Fingerprint) {
		suite.Fingerprint = d.FreeFingerprint(suite)
	}
	d.Suites = append(d.Suites, suite)
}

// withIDs changes d.LastTest.
func (d *Document) withIDs(tests []Test) []Test {
	if !slices.ContainsFunc(tests, func(test Test) bool { return test.ID == 0 }) {
		return tests
	}
	tests = slices.Clone(tests)
	for i := range tests {
		if tests[i].ID == 0 {
			d.LastTest++
			tests[i].ID = d.LastTest
		}
	}
	return tests
}

// shareTestsOf makes the other suites agree with the one at a place. It changes d.Suites.
func (d *Document) shareTestsOf(at int) {
	if len(d.Suites) == 1 {
		return
	}
	source := d.Suites[at].Tests
	byID := make(map[TestID]*Test, len(source))
	for i := range source {
		byID[source[i].ID] = &source[i]
	}
	for s := range d.Suites {
		isCopied := false
		for i := range d.Suites[s].Tests {
			own := &d.Suites[s].Tests[i]
			now := byID[own.ID]
			if now == nil || now.IsSameAs(own) {
				continue
			}
			if !isCopied {
				d.Suites[s].Tests = slices.Clone(d.Suites[s].Tests)
				isCopied = true
			}
			d.Suites[s].Tests[i] = own.WithContentOf(*now)
		}
	}
}

// WithoutSuite returns a copy of d that lacks a suite. Its rounds stay.
func (d *Document) WithoutSuite(id Fingerprint) *Document {
	next := *d
	next.Suites = slices.DeleteFunc(slices.Clone(d.Suites), func(suite Suite) bool { return suite.Fingerprint == id })
	return &next
}

// SuiteNames lists the names of the suites, in order.
func (d *Document) SuiteNames() []string {
	names := make([]string, len(d.Suites))
	for i, suite := range d.Suites {
		names[i] = suite.Name
	}
	return names
}

// FreeSuiteName returns name, with a number added if a suite already has it.
func (d *Document) FreeSuiteName(name string) string {
	taken := d.SuiteNames()
	free := name
	for n := 2; slices.Contains(taken, free); n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	return free
}

// TestsByID finds each test in the last of the suites that has it.
func TestsByID(suites ...Suite) map[TestID]*Test {
	tests := map[TestID]*Test{}
	for _, suite := range suites {
		for i := range suite.Tests {
			tests[suite.Tests[i].ID] = &suite.Tests[i]
		}
	}
	return tests
}

// FolderNames splits a [Suite.Folder] into its names, outermost first.
func FolderNames(folder string) []string {
	var names []string
	for name := range strings.SplitSeq(folder, "/") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Folders lists the folders that hold suites, directly or not, in alphabetical order.
func (d *Document) Folders() []string {
	var folders []string
	for _, suite := range d.Suites {
		names := FolderNames(suite.Folder)
		for depth := range names {
			folders = append(folders, strings.Join(names[:depth+1], "/"))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
