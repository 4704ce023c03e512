// Package tree is the document: a classification tree with its weights, rules and suites.
//
// A document is never changed once it is shared. A change copies the parts that it touches,
// so a background job or the undo history may keep an earlier document.
package tree

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"espalier/tree/rule"
)

// The limits on a document. docs/limits.md lists them for users.
const (
	MaxNodes    = 20_000
	MaxDepth    = 100
	MaxStrength = 6
	MaxTests    = 1_000_000
)

// Document is everything that one .espalier file holds.
type Document struct {
	// Root is a composition that holds the document's name and description.
	Root   *Node
	Rules  []Rule
	Groups []StrengthGroup
	// Unused has a use of each part that the file defines and the tree does not use, with its rules. It may be nil.
	Unused *Document
	// PartComments is by the name of the part.
	PartComments map[string]Comments
	// Steps is the template for the instructions of every test.
	Steps        Template
	Expectations []Expectation
	// Duration is how long a test takes that has no duration of its own. Zero is unknown.
	Duration time.Duration
	// Criteria says when testing is done.
	Criteria Criteria
	// MarksBadInput asks for a ~ before the bad-input classes of tab-separated exports, as PICT prints them.
	MarksBadInput bool
	Suites        []Suite
	// Rounds is sorted by [RoundID.Compare].
	Rounds []Round
	// FormerColumns names the deleted classifications that tests had, in ascending order.
	// Sheets that are out may still have columns for them, which must not be taken for a tester's own.
	FormerColumns []string
	// LastTest is the highest test ID ever given out in this document.
	LastTest TestID
	// LastExported is the highest test ID that may be out on a sheet. IDs up to it are never renumbered.
	LastExported TestID
	// LastRule is the highest rule ID given out since the document was read.
	LastRule RuleID
	// Source is the .espalier file that the document came from, if any.
	Source *Source
}

// Source is a file with the document that it held, so that an unchanged one saves to the same bytes.
type Source struct {
	Bytes    []byte
	Document Document
}

// WithFormerColumns returns [Document.FormerColumns] with further names.
func (d *Document) WithFormerColumns(names ...string) []string {
	all := slices.Concat(d.FormerColumns, names)
	slices.Sort(all)
	return slices.Compact(all)
}

// AfterExport returns the document as it is once its tests may be out on sheets.
func (d *Document) AfterExport() *Document {
	if d.LastExported == d.LastTest {
		return d
	}
	next := *d
	next.LastExported = d.LastTest
	return &next
}

// Name is the document's title.
func (d *Document) Name() string { return d.Root.Name }

// RuleID identifies a rule or an expectation while its document is open. It is not saved, and never reused.
type RuleID int

// NewRuleID gives out the next ID. It changes d.
func (d *Document) NewRuleID() RuleID {
	d.LastRule++
	return d.LastRule
}

// NumberRules gives an ID to each rule and expectation of a document that is still being read. It changes d.
func (d *Document) NumberRules() {
	for i := range d.Rules {
		d.Rules[i].ID = d.NewRuleID()
	}
	for i := range d.Expectations {
		d.Expectations[i].When.ID = d.NewRuleID()
	}
}

// PlaceOfRule returns where a rule is in [Document.Rules], or -1.
func (d *Document) PlaceOfRule(id RuleID) int {
	return slices.IndexFunc(d.Rules, func(r Rule) bool { return r.ID == id })
}

// PlaceOfExpectation returns where an expectation is in [Document.Expectations], or -1.
func (d *Document) PlaceOfExpectation(id RuleID) int {
	return slices.IndexFunc(d.Expectations, func(e Expectation) bool { return e.When.ID == id })
}

// Rule is a condition that every valid test meets, while it is enabled.
type Rule struct {
	ID      RuleID
	Name    string
	Text    string
	Enabled bool
	// Part names the part in whose uses the rule holds, if any. Expr is then that of the first use.
	// See [Document.FlatRules].
	Part string
	// Requirements are the tags of what asks for the rule.
	Requirements []string
	// Expr is nil exactly when Err says why Text cannot be understood.
	Expr rule.Expr
	Err  error
	// LooksBack says that the rule has PREVIOUS. See [Document.SequenceRules].
	LooksBack bool
	// Notes point at parts of the text that are legal, but probably not meant.
	Notes    []Problem
	Position Position
	Comments Comments
}

// Parse reads the rule's text with one of package rule's parsers, and sets Expr or Err.
// locate maps a byte of the text to its place in the file. It returns what the parser has left out.
func (r *Rule) Parse(parse Parser, names rule.Names, locate func(offset int) Position) []Problem {
	r.Position = locate(0)
	r.Notes = nil
	parsed, err := parse(r.Text, names)
	r.LooksBack = parsed.LooksBack
	if ruleErr, ok := errors.AsType[*rule.Error](err); ok {
		r.Expr = nil
		r.Err = Problem{Position: locate(ruleErr.Offset), Message: ruleErr.Message}
		return nil
	}
	located := func(notes []*rule.Error) (problems []Problem) {
		for _, note := range notes {
			problems = append(problems, Problem{Position: locate(note.Offset), Message: note.Message})
		}
		return problems
	}
	r.Notes = located(parsed.Notes)
	changes := located(parsed.Changes)
	r.Text = parsed.Text
	r.Expr = parsed.Expr
	r.Err = nil
	return changes
}

// Parser is [rule.Parse] or [rule.ParseImported].
type Parser func(source string, names rule.Names) (rule.Parsed, error)

// Label names a rule in a message: by its name if it has one, else by its text.
func (r Rule) Label() string {
	if r.Name != "" {
		return fmt.Sprintf("%s: %s", r.Name, r.Text)
	}
	return r.Text
}

// EnabledRules returns the flat rules that are turned on and hold in every test. It fails if one of them has an error.
func (d *Document) EnabledRules() ([]Rule, error) {
	var enabled []Rule
	var errs []error
	for _, r := range d.FlatRules() {
		if r.Enabled && !r.LooksBack {
			enabled = append(enabled, r)
			errs = append(errs, r.Err)
		}
	}
	return enabled, errors.Join(errs...)
}

// Template is text in which {Payment} stands for a test's class of Payment. Package script fills it in.
type Template struct {
	Text     string
	Position Position
}

// Expectation gives the tests that meet a condition an expected result.
type Expectation struct {
	// When has no name, and is always enabled. Its ID is that of the expectation.
	When Rule
	// Result is the text of a [Template].
	Result string
}

// IsFallback reports whether the expectation has no condition. It is for the tests that meet no other.
func (e Expectation) IsFallback() bool { return e.When.Text == "" }

// StrengthGroup asks for a higher strength among some classifications.
type StrengthGroup struct {
	Classifications []NodeID
	Strength        int
	Position        Position
	Comments        Comments
}

// Comments holds the comments written around one item of a file, by the key that they
// stand at. The empty key is the item as a whole.
type Comments map[string]Comment

// Comment is the comment text above and beside a line, with its # signs.
type Comment struct{ Above, Beside string }
