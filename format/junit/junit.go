// Package junit reads the XML reports that test runners write. There is no standard for them,
// so it takes what the common runners write, and skips all other elements.
package junit

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"espalier/format/markup"
	"espalier/internal/decimal"
	"espalier/internal/wording"
	"espalier/tree"
)

// MaxCases is how many test cases a report may have.
const MaxCases = 1_000_000

// Report is what one file says.
type Report struct {
	Start tree.Position
	Cases []Case
	// Written is when the file was last changed. It stands in where a runner writes no timestamps.
	Written time.Time
}

// Case is one execution of an automated test.
type Case struct {
	At   tree.Position
	Name string
	// Group is the class name, or else the name of the test suite.
	Group string
	// Status is [tree.NotRun] if the report has a status that is unknown. Message then is that status.
	Status  tree.Status
	Message string
	// Started is zero if the report does not say. Timestamp is as it was written.
	Started   time.Time
	Timestamp string
	Took      time.Duration
}

// IsRoot reports whether an element is one that reports start with.
func IsRoot(name string) bool { return name == "testsuites" || name == "testsuite" }

// Read reads a report.
func Read(file, text string) (*Report, error) {
	report := &Report{Start: tree.Position{File: file, Line: 1, Column: 1}}
	if count := strings.Count(text, "<testcase"); count > MaxCases {
		return nil, report.Start.Problemf("this report has %s, and the limit is %s; split it",
			wording.Count(count, "test case"), wording.Number(MaxCases))
	}
	if err := markup.Walk(file, text, nil, func(root markup.Element) { report.readSuite(root, Case{}) }); err != nil {
		return nil, err
	}
	report.dropParents()
	return report, nil
}

// readSuite hands the name and the timestamp of a suite down to its cases.
func (r *Report) readSuite(suite markup.Element, inherited Case) {
	inherited.Group = cmp.Or(suite.Attribute("name"), inherited.Group)
	inherited.setStart(suite.Attribute("timestamp"))
	for child := range suite.Children() {
		if IsRoot(child.Name) {
			r.readSuite(child, inherited)
		} else if child.Name == "testcase" {
			r.Cases = append(r.Cases, readCase(child, inherited))
		}
	}
}

func readCase(element markup.Element, c Case) Case {
	c.At = element.At
	c.Name = element.Attribute("name")
	c.Group = cmp.Or(element.Attribute("classname"), c.Group)
	c.setStart(element.Attribute("timestamp"))
	c.Took = parseSeconds(element.Attribute("time"))
	c.Status, c.Message = outcomeOf(element)
	return c
}

// setStart ignores a timestamp that cannot be read. One without a zone is in local time.
func (c *Case) setStart(timestamp string) {
	const firstYear = 1980 // runners write the start of an epoch for a time that they do not know
	text := strings.Replace(strings.TrimSpace(timestamp), " ", "T", 1)
	if text == "" {
		return
	}
	for _, zone := range []string{"", "Z07:00", "Z0700", " Z07:00", " Z0700"} {
		started, err := time.ParseInLocation("2006-01-02T15:04:05"+zone, text, time.Local)
		if err == nil && started.Year() >= firstYear {
			c.Started = started
			c.Timestamp = text
			return
		}
	}
}

// parseSeconds is zero for what is no plausible number. Older versions of Maven write 1,234.5.
func parseSeconds(text string) time.Duration {
	const day = 24 * 60 * 60
	if strings.Contains(text, ".") {
		text = strings.ReplaceAll(text, ",", "")
	}
	seconds, ok := decimal.Parse(text)
	if !ok || seconds < 0 || seconds > day {
		return 0
	}
	return time.Duration(seconds * float64(time.Second))
}

// dropParents removes the cases that only sum up others, as Go's tools list a test beside its subtests.
// One that failed although none of its subtests did stays.
func (r *Report) dropParents() {
	type key struct{ group, name string }
	hasFailedChild := map[key]bool{}
	for _, c := range r.Cases {
		for _, name := range parentsOf(c.Name) {
			parent := key{c.Group, name}
			hasFailedChild[parent] = hasFailedChild[parent] || c.Status == tree.Failed
		}
	}
	r.Cases = slices.DeleteFunc(r.Cases, func(c Case) bool {
		childFailed, isParent := hasFailedChild[key{c.Group, c.Name}]
		return isParent && (childFailed || c.Status == tree.Passed)
	})
}

// parentsOf returns TestA and TestA/b for TestA/b/c.
func parentsOf(name string) (parents []string) {
	const deepest = 8 // this bounds the work for a name that has little but slashes
	if !strings.HasPrefix(name, "Test") {
		return nil
	}
	for at, char := range name {
		if char == '/' && len(parents) < deepest {
			parents = append(parents, name[:at])
		}
	}
	return parents
}
