package edit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"espalier/tree"
)

// Query is what to look for.
type Query struct {
	Text                  string
	MatchCase, WholeWords bool
}

// index returns where the query is next found in a text, from a byte on, or -1.
// folded is the text and wanted the query, both as [Query.fold] returns them.
func (q Query) index(folded, wanted string, from int) int {
	for wanted != "" {
		at := strings.Index(folded[from:], wanted)
		if at < 0 {
			break
		}
		at += from
		before, _ := utf8.DecodeLastRuneInString(folded[:at])
		after, _ := utf8.DecodeRuneInString(folded[at+len(wanted):])
		if !q.WholeWords || !isInWord(before) && !isInWord(after) {
			return at
		}
		from = at + 1
	}
	return -1
}

func isInWord(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// fold keeps every byte in its place, so the few letters whose lower case has another length stay as they are.
func (q Query) fold(text string) string {
	if q.MatchCase || !utf8.ValidString(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

// replacedIn returns a text with another in every place where the query is found.
func (q Query) replacedIn(text, with string) string {
	folded := q.fold(text)
	wanted := q.fold(q.Text)
	var result strings.Builder
	done := 0
	for at := q.index(folded, wanted, 0); at >= 0; at = q.index(folded, wanted, done) {
		result.WriteString(text[done:at])
		result.WriteString(with)
		done = at + len(wanted)
	}
	return result.String() + text[done:]
}

// Owner is the kind of thing that a text belongs to.
type Owner uint8

// The owners.
const (
	OfNode Owner = iota + 1
	OfRule
	// OfScript is the step template, or an expectation.
	OfScript
	OfTest
)

// Role is what a text is to its owner, as users see it.
type Role string

// The roles.
const (
	AsID          Role = "ID"
	AsName        Role = "Name"
	AsDescription Role = "Description"
	AsAlias       Role = "Alias"
	AsValue       Role = "Value"
	AsRequirement Role = "Tag"
	AsCondition   Role = "Condition"
	AsSteps       Role = "Steps"
	AsExpected    Role = "Expected"
	AsCell        Role = "Cell"
)

// Spot is one text of a document. Of Node, Rule and Test, only that of its owner is set.
type Spot struct {
	Owner Owner
	Node  tree.NodeID
	Rule  tree.RuleID
	Test  tree.TestID
	// Suite is where the test was found.
	Suite tree.Fingerprint
	// State counts from 1, and is zero for a text of the test as a whole.
	State int
	Role  Role
	// Item is the place in a list, such as the aliases.
	Item int
}

// Hit is a text in which a query is found, first at a byte.
type Hit struct {
	Spot
	Text string
	At   int
}

// Find lists the texts that hold a query: those of the tree, the rules, the steps, the expected results and the
// tests. The newest suite comes first, and a test that several have is listed once.
func (s State) Find(q Query) []Hit {
	wanted := q.fold(q.Text)
	if wanted == "" {
		return nil
	}
	var hits []Hit
	look := visitor(func(spot Spot, text string) string {
		if len(text) < len(wanted) {
			return text
		}
		if at := q.index(q.fold(text), wanted, 0); at >= 0 {
			hits = append(hits, Hit{spot, text, at})
		}
		return text
	})
	for node := range s.Doc.Root.All() {
		look.node(node)
	}
	for i := range s.Doc.Rules {
		look.rule(&s.Doc.Rules[i])
	}
	look.text(Spot{Owner: OfScript}, AsSteps, &s.Doc.Steps.Text)
	for i := range s.Doc.Expectations {
		look.expectation(&s.Doc.Expectations[i])
	}
	look.tests(s.Doc.Suites)
	return hits
}

// visitor is shown each text, and returns what it is to be. Only a text that it changes is written to,
// and a list is copied first. So finding and replacing see the same texts.
type visitor func(spot Spot, text string) string

func (v visitor) text(spot Spot, role Role, text *string) {
	spot.Role = role
	if now := v(spot, *text); now != *text {
		*text = now
	}
}

// cells reports whether it has changed any.
func (v visitor) cells(spot Spot, role Role, list *[]string) (isChanged bool) {
	spot.Role = role
	for i, text := range *list {
		spot.Item = i
		if now := v(spot, text); now != text {
			*list = slices.Clone(*list)
			(*list)[i] = now
			isChanged = true
		}
	}
	return isChanged
}

// set is for a list without empty or repeated items.
func (v visitor) set(spot Spot, role Role, list *[]string) {
	if isChanged := v.cells(spot, role, list); !isChanged {
		return
	}
	var kept []string
	for _, item := range *list {
		if item != "" && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	*list = kept
}

func (v visitor) node(node *tree.Node) {
	spot := Spot{Owner: OfNode, Node: node.ID}
	v.text(spot, AsName, &node.Name)
	v.text(spot, AsDescription, &node.Description)
	v.text(spot, AsCondition, &node.When)
	v.set(spot, AsAlias, &node.Aliases)
	v.set(spot, AsValue, &node.Values)
	v.set(spot, AsRequirement, &node.Requirements)
}

func (v visitor) rule(r *tree.Rule) {
	spot := Spot{Owner: OfRule, Rule: r.ID}
	v.text(spot, AsName, &r.Name)
	v.text(spot, AsCondition, &r.Text)
	v.set(spot, AsRequirement, &r.Requirements)
}

func (v visitor) expectation(e *tree.Expectation) {
	spot := Spot{Owner: OfScript, Rule: e.When.ID}
	v.text(spot, AsCondition, &e.When.Text)
	v.text(spot, AsExpected, &e.Result)
}

// tests visits each test once, in the newest suite that has it. It is only for finding.
func (v visitor) tests(suites []tree.Suite) {
	isSeen := map[tree.TestID]bool{}
	for at, suite := range slices.Backward(suites) {
		for i := range suite.Tests {
			test := &suite.Tests[i]
			if !isSeen[test.ID] {
				v.test(suite.Fingerprint, test)
			}
			if at > 0 {
				isSeen[test.ID] = true
			}
		}
	}
}

func (v visitor) test(suite tree.Fingerprint, test *tree.Test) {
	spot := Spot{Owner: OfTest, Test: test.ID, Suite: suite}
	id := test.ID.String()
	v.text(spot, AsID, &id)
	v.text(spot, AsName, &test.Name)
	v.text(spot, AsDescription, &test.Description)
	v.text(spot, AsExpected, &test.Expected)
	v.set(spot, AsRequirement, &test.Requirements)
	v.cells(spot, AsCell, &test.Extra)
	v.states(spot, test)
}

func (v visitor) states(spot Spot, test *tree.Test) {
	isCopied := false
	for at, old := range test.States {
		spot.State = at + 1
		state := old
		v.text(spot, AsDescription, &state.Description)
		v.text(spot, AsExpected, &state.Expected)
		if state.Description == old.Description && state.Expected == old.Expected {
			continue
		}
		if !isCopied {
			test.States = slices.Clone(test.States)
			isCopied = true
		}
		test.States[at] = state
	}
}
