package pict

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/script"
)

// results turns result parameters, and the constraints on them, into expectations.
type results struct {
	*reader
	// index has the result parameters beside the others.
	index       *tree.Index
	constraints map[tree.NodeID][]tree.Rule
	// parsed has the conditions that have been needed so far.
	parsed map[rule.Wording]rule.Expr
}

func (r *reader) newResults() *results {
	whole := *r.Doc.Root
	id := tree.NodeID(r.Index.IDs())
	whole.Children = slices.Concat(whole.Children, r.results.Children)
	for node := range r.results.All() {
		if node.Invalid {
			r.Note(node.Position, "the result %q is not read as a bad input, so a test may have both", node.Name)
		}
		node.ID = id
		node.Invalid = false
		id++
	}
	return &results{r, tree.NewIndex(&whole), map[tree.NodeID][]tree.Rule{}, map[rule.Wording]rule.Expr{}}
}

// take reports whether a constraint sets a result.
// One that names two results gets an error, as it would when the document is opened again.
func (r *results) take(constraint *tree.Rule) bool {
	isInTree := func(id tree.NodeID) bool { return r.Index.Node(id) != nil }
	named := slices.Compact(slices.DeleteFunc(rule.Classifications(constraint.Expr), isInTree))
	switch len(named) {
	case 0:
		// It may name a result to no effect, as in IsNegative([$Result]).
		if len(r.results.Children) > 0 && constraint.Err == nil {
			at := constraint.Position
			constraint.Parse(rule.Parse, r.Index, func(int) tree.Position { return at })
		}
		return false
	case 1:
		r.constraints[named[0]] = append(r.constraints[named[0]], *constraint)
		return true
	}
	constraint.Expr = nil
	constraint.Err = constraint.Position.Problemf(
		"this constraint names the two result parameters %s and %s; write one constraint for each",
		r.index.Node(named[0]).Name, r.index.Node(named[1]).Name)
	return false
}

func (r *results) addExpectations() {
	for _, parameter := range r.results.Children {
		before := len(r.Doc.Expectations)
		r.addParameter(parameter)
		if len(r.Doc.Expectations) == before {
			r.Note(parameter.Position,
				"no constraint sets the result parameter %s, so it is left out", parameter.Name)
		} else {
			r.Note(parameter.Position,
				"the result parameter %s and its constraints become expected results", parameter.Name)
		}
	}
}

// exclusions has the conditions under which each value of a result parameter is ruled out.
type exclusions struct {
	// against has all of them, by value. forcing has those that leave only this value, and
	// partial those against it that leave several others.
	against, forcing, partial [][]rule.Wording
	// never has the conditions that leave no value.
	never []rule.Wording
}

func (r *results) exclusionsOf(parameter *tree.Node) exclusions {
	values := r.index.Classes(parameter.ID)
	var conditions []rule.Wording
	excluded := map[rule.Wording][]bool{}
	always := rule.Wording{Truth: rule.True}
	excluded[always] = make([]bool, len(values))
	for _, constraint := range r.constraints[parameter.ID] {
		for i, value := range values {
			holds, err := rule.Assume(constraint.Text, r.index, parameter.ID, value)
			r.Check(err)
			if broken := holds.Not(); broken.Truth != rule.False {
				if excluded[broken] == nil {
					conditions = append(conditions, broken)
					excluded[broken] = make([]bool, len(values))
				}
				excluded[broken][i] = true
			}
		}
	}
	e := exclusions{
		against: make([][]rule.Wording, len(values)),
		forcing: make([][]rule.Wording, len(values)),
		partial: make([][]rule.Wording, len(values)),
	}
	for _, condition := range append(conditions, always) {
		e.add(condition, excluded[condition], excluded[always])
	}
	return e
}

func (e *exclusions) add(condition rule.Wording, excluded, always []bool) {
	var left []int
	for i := range excluded {
		if !excluded[i] && !always[i] {
			left = append(left, i)
		}
	}
	if len(left) == 0 {
		e.never = append(e.never, condition)
		return
	}
	if len(left) == 1 {
		e.forcing[left[0]] = append(e.forcing[left[0]], condition)
	}
	for i := range excluded {
		if excluded[i] {
			e.against[i] = append(e.against[i], condition)
		}
		if excluded[i] && len(left) > 1 {
			e.partial[i] = append(e.partial[i], condition)
		}
	}
}

// onlyLeft returns the condition under which no value but this one is left.
func (e *exclusions) onlyLeft(value int) rule.Wording {
	var others []rule.Wording
	for i, conditions := range e.partial {
		if i != value {
			others = append(others, rule.Any(conditions...))
		}
	}
	return rule.Any(append(slices.Clip(e.forcing[value]), rule.All(others...))...)
}

func (r *results) addParameter(parameter *tree.Node) {
	if len(parameter.Children) == 0 || len(r.Index.Classifications()) == 0 {
		return
	}
	e := r.exclusionsOf(parameter)
	name := strings.TrimSpace(strings.TrimPrefix(parameter.Name, ResultPrefix))
	comments := parameter.Comments
	r.forbid(parameter, rule.Any(e.never...))
	for i, value := range parameter.Children {
		isOnlyValue := e.onlyLeft(i)
		if !r.canHold(isOnlyValue) {
			continue
		}
		conflicts := r.possibleWith(isOnlyValue, e.against[i])
		r.forbid(parameter, rule.All(isOnlyValue, rule.Any(conflicts...)))
		if rule.Any(conflicts...).Truth == rule.True {
			continue
		}
		text := value.Name
		if !strings.EqualFold(name, PlainResult) {
			text = name + ": " + text
		}
		when := r.ruleOf(isOnlyValue, value.Position)
		when.Comments = comments
		comments = nil // only the first expected result gets them
		r.Doc.Expectations = append(r.Doc.Expectations, tree.Expectation{When: when, Result: script.Literal(text)})
	}
	for _, constraint := range r.constraints[parameter.ID] {
		if constraint.Comments != nil {
			r.NoteOnce(constraint.Position, "the comments on constraints that set a result are not carried over")
		}
	}
}

// possibleWith returns those of the candidates that a test can meet together with a condition.
func (r *results) possibleWith(condition rule.Wording, candidates []rule.Wording) []rule.Wording {
	// Usually there are none, and then one question to the solver is enough.
	if !r.canHold(rule.Any(candidates...), condition) {
		return nil
	}
	return slices.DeleteFunc(candidates, func(candidate rule.Wording) bool { return !r.canHold(candidate, condition) })
}

// forbid adds a rule against the tests for which PICT would find no result.
func (r *results) forbid(parameter *tree.Node, condition rule.Wording) {
	if r.canHold(condition) {
		forbidding := r.ruleOf(condition.Not(), parameter.Position)
		forbidding.Name = "Some value of " + parameter.Name + " fits"
		r.Doc.Rules = append(r.Doc.Rules, forbidding)
		r.NoteOnce(parameter.Position, "for some tests the constraints leave %s no value, "+
			"so rules exclude those tests, as PICT does", parameter.Name)
	}
}

// canHold is false only where it is sure that no test meets all the conditions.
func (r *results) canHold(conditions ...rule.Wording) bool {
	all := rule.Logic{Op: rule.And}
	for _, condition := range conditions {
		if condition.Truth == rule.False {
			return false
		}
		if r.parsed[condition] == nil {
			r.parsed[condition] = r.ruleOf(condition, tree.Position{}).Expr
		}
		if r.parsed[condition] == nil {
			return true
		}
		all.Terms = append(all.Terms, r.parsed[condition])
	}
	if r.solver == nil {
		nothingChosen := func(tree.NodeID) (tree.NodeID, bool) { return 0, false }
		return rule.Eval(all, nothingChosen) != rule.False
	}
	return r.solver(r.Index, all)
}

func (r *results) ruleOf(condition rule.Wording, at tree.Position) tree.Rule {
	read := tree.Rule{Text: condition.String(), Enabled: true}
	if condition.Truth != rule.Undecided { // the language has no constants
		first := rule.Bracket(r.Index.Path(r.Index.Classifications()[0].ID))
		read.Text = first + ` LIKE "*"`
		if condition.Truth == rule.False {
			read.Text = first + ` NOT LIKE "*"`
		}
	}
	read.Parse(rule.Parse, r.Index, func(int) tree.Position { return at })
	return read
}
