package analysis

import (
	"context"
	"errors"
	"slices"

	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/tree"
	"espalier/tree/script"
)

// FindingKind is what sort of thing was found in a model, from the most serious.
type FindingKind uint8

// The kinds of finding. With one of the first two, no suite can be generated.
const (
	RuleError FindingKind = iota
	Contradiction
	// ScriptError is an error in the steps or the expected results.
	ScriptError
	ImpossibleClass
	Warning
	IndirectExclusion
)

// Finding is something about a model that its author should know.
type Finding struct {
	Kind FindingKind
	Text string
	// Nodes is what it is about; Rules has the smallest set of rules that causes it.
	Nodes []tree.NodeID
	Rules []tree.RuleID
}

// Diagnosis is all that was found in a model.
type Diagnosis struct {
	Findings []Finding
	// Impossible has every class that no test can cover.
	Impossible map[tree.NodeID]bool
	// Truncated says that some kind had more findings than are listed.
	Truncated bool
}

// mostExplained limits the findings of a kind, as each needs a search for the rules that cause it.
const mostExplained = 40

// Diagnose lists rules with errors, contradictions, impossible classes, and the pairs that
// are excluded although no single rule forbids them. memory is the limit in bytes.
func Diagnose(ctx context.Context, doc *tree.Document, memory uint64) (Diagnosis, error) {
	d := newDiagnoser(doc)
	readable := d.findErrors()
	if len(doc.Root.Classifications()) > 0 {
		s, err := space.Compile(ctx, readable, memory)
		if err == nil {
			err = d.findExcluded(ctx, s, readable)
		}
		d.addError(err)
	}
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return int(a.Kind) - int(b.Kind) })
	return d.Diagnosis, ctx.Err()
}

type diagnoser struct {
	Diagnosis
	doc *tree.Document
	// causes has the rules of each finding, until the findings are sorted.
	causes [][]tree.Rule
}

func newDiagnoser(doc *tree.Document) *diagnoser {
	return &diagnoser{doc: doc, Diagnosis: Diagnosis{Impossible: map[tree.NodeID]bool{}}}
}

func (d *diagnoser) add(f Finding, causes ...tree.Rule) {
	for _, cause := range causes {
		f.Rules = append(f.Rules, cause.ID)
	}
	d.Findings = append(d.Findings, f)
	d.causes = append(d.causes, causes)
}

func (d *diagnoser) addError(err error) {
	if contradiction, ok := errors.AsType[*space.ContradictionError](err); ok {
		text := "No test is valid, because of:"
		if len(contradiction.Rules) == 0 {
			text = "No test is valid: each would need more than one bad input."
		}
		d.add(Finding{Kind: Contradiction, Text: text}, contradiction.Rules...)
	} else if problem, ok := errors.AsType[tree.Problem](err); ok {
		d.add(Finding{Kind: Warning, Text: problem.Message})
	}
}

// findErrors reports what can be seen without a search, and returns the document without the rules that have errors.
func (d *diagnoser) findErrors() *tree.Document {
	readable := *d.doc
	readable.Rules = nil
	for _, r := range d.doc.Rules {
		switch problem, hasError := errors.AsType[tree.Problem](r.Err); {
		case !hasError:
			readable.Rules = append(readable.Rules, r)
		case r.Enabled:
			d.add(Finding{Kind: RuleError, Text: "In this rule: " + problem.Message}, r)
		default:
			d.add(Finding{Kind: Warning, Text: "In a rule that is turned off: " + problem.Message}, r)
		}
	}
	if _, err := script.New(d.doc, tree.NewIndex(d.doc.Root)); err != nil {
		problem, _ := errors.AsType[tree.Problem](err)
		d.add(Finding{Kind: ScriptError, Text: "There is an error " + problem.Message})
	}
	for node := range d.doc.Root.All() {
		if node.Kind == tree.Classification && len(node.Children) == 0 {
			text := node.Name + " has no classes, so it is ignored."
			d.add(Finding{Kind: Warning, Text: text, Nodes: []tree.NodeID{node.ID}})
		}
	}
	return &readable
}

func (d *diagnoser) findExcluded(ctx context.Context, s *space.Space, doc *tree.Document) error {
	oracle := s.NewOracle(ctx)
	var excluded [][]space.Value
	for _, leaf := range oracle.ImpossibleLeaves() {
		d.Impossible[s.Class(leaf)] = true
		excluded = append(excluded, []space.Value{leaf})
	}
	if len(excluded) > mostExplained {
		d.Truncated = true
		excluded = excluded[:mostExplained]
	}
	excluded = append(excluded, d.indirectPairs(ctx, s, oracle, verify.NewChecker(doc, s.Index()))...)
	if len(excluded) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	explainer, err := s.NewExplainer(ctx)
	if err != nil {
		return err
	}
	for _, leaves := range excluded {
		rules, err := explainer.RulesAgainst(leaves...)
		if err != nil {
			return err
		}
		c := combinationOf(s, leaves)
		f := Finding{Kind: IndirectExclusion, Text: c.Text, Nodes: c.Classes}
		if len(c.Classes) == 1 {
			f.Kind = ImpossibleClass
		}
		if len(rules) == 0 {
			f.Text += " (it always comes with a bad input)"
		}
		d.add(f, rules...)
	}
	return nil
}

// indirectPairs returns pairs of possible leaves that no test has, though they break nothing by themselves.
func (d *diagnoser) indirectPairs(
	ctx context.Context, s *space.Space, oracle *space.Oracle, checker *verify.Checker,
) [][]space.Value {
	isIndirect := func(pair []space.Value) bool {
		return !d.Impossible[s.Class(pair[0])] && !d.Impossible[s.Class(pair[1])] && !oracle.Allows(pair) &&
			checker.Judge(s.TestOf(s.NewRow(pair...))).Violation == ""
	}
	var pairs [][]space.Value
	for first := space.Value(0); s.IsLeaf(first) && ctx.Err() == nil; first++ {
		for _, column := range s.Linked(s.ColumnOf(first)) {
			if column <= s.ColumnOf(first) {
				continue
			}
			for _, second := range s.Leaves(column) {
				pair := []space.Value{first, second}
				if !isIndirect(pair) {
					continue
				}
				if len(pairs) == mostExplained {
					d.Truncated = true
					return pairs
				}
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}
