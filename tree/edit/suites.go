package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
)

var errNoSuite = errors.New("the document has no suite yet")

// AddSuite adds an empty suite, and brings it into view.
func AddSuite(name string) Edit {
	return Edit{"add suite", func(s State) (State, error) {
		s.Tests = nil
		s.Doc = s.Doc.WithSuite(tree.Suite{Name: s.Doc.FreeSuiteName(strings.TrimSpace(name))})
		s.Suite = s.Doc.LastSuite().Fingerprint
		return s, nil
	}}
}

// RenameSuite renames the suite in view.
func RenameSuite(name string) Edit {
	return Edit{"rename suite", func(s State) (State, error) {
		name := strings.TrimSpace(name)
		suite := s.CurrentSuite()
		switch {
		case len(s.Doc.Suites) == 0:
			return State{}, errNoSuite
		case name == "":
			return State{}, errors.New("a name cannot be empty")
		case name != suite.Name && slices.Contains(s.Doc.SuiteNames(), name):
			return State{}, fmt.Errorf("another suite is named %q", name)
		}
		suite.Name = name
		s.Doc = s.Doc.WithSuite(suite)
		return s, nil
	}}
}

// DeleteSuite removes the suite in view. Its runs stay, as the history of its tests.
func DeleteSuite() Edit {
	return Edit{"delete suite", func(s State) (State, error) {
		if len(s.Doc.Suites) == 0 {
			return State{}, errNoSuite
		}
		at := slices.IndexFunc(s.Doc.Suites, func(suite tree.Suite) bool { return suite.Fingerprint == s.Suite })
		s.Doc = s.Doc.WithoutSuite(s.Suite)
		s.Suite = ""
		if len(s.Doc.Suites) > 0 {
			s.Suite = s.Doc.Suites[max(at-1, 0)].Fingerprint
		}
		s.Tests = nil
		return s, nil
	}}
}

// CutSuite keeps only the first tests of the suite in view.
func CutSuite(tests int) Edit {
	return Edit{"cut suite", func(s State) (State, error) {
		suite := s.CurrentSuite()
		if tests < 1 || tests >= len(suite.Tests) {
			return State{}, errors.New("there are no tests past this point to cut off")
		}
		suite.Tests = suite.Tests[:tests]
		suite.Settings.MaxTests = tests
		s.Doc = s.Doc.WithSuite(suite)
		s.Tests = nil
		return s, nil
	}}
}

// MoveSuite puts the suite in view into a folder: names joined by slashes, or nothing for the top.
func MoveSuite(folder string) Edit {
	return Edit{"move suite", func(s State) (State, error) {
		if len(s.Doc.Suites) == 0 {
			return State{}, errNoSuite
		}
		suite := s.CurrentSuite()
		suite.Folder = strings.Join(tree.FolderNames(folder), "/")
		s.Doc = s.Doc.WithSuite(suite)
		return s, nil
	}}
}
