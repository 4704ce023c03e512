package workflow

import (
	"context"
	"errors"
	"slices"

	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/tree"
	"espalier/tree/script"
)

// FindingKind is what sort of thing was found in a model, from the gravest.
type FindingKind uint8

// The kinds of finding. The first two keep a suite from being generated.
const (
	RuleError FindingKind = iota
	Contradiction
	// ScriptError is a fault in the steps or the expected results.
	ScriptError
	ImpossibleClass
	Oddity
	IndirectExclusion
)

// Finding is something about a model that its author should know.
type Finding struct {
	Kind FindingKind
	Text string
	// Nodes is what it is about; Rules has the places of the smallest set of rules at fault.
	Nodes []tree.NodeID
	Rules []int
}

// Diagnosis is all that was found in a model.
type Diagnosis struct {
	Findings []Finding
	// Impossible has every class that no test can cover.
	Impossible map[tree.NodeID]bool
	// Truncated says that some kind had more findings than are listed.
	Truncated bool
}

// explainedOfAKind bounds the findings that each need a search for the rules at fault.
const explainedOfAKind = 40

// Diagnose lists faulty rules, contradictions, impossible classes, and the pairs that
// are excluded although no single rule forbids them.
func (j Job) Diagnose(ctx context.Context, doc *tree.Document) (Diagnosis, error) {
	d := newDiagnosis(doc)
	sound := d.withoutFaults()
	var err error
	if len(doc.Root.Classifications()) > 0 {
		var s *space.Space
		s, err = j.compile(ctx, sound)
		if err == nil {
			err = d.findExcluded(ctx, s, sound)
		}
	}
	if contradiction, ok := errors.AsType[*space.ContradictionError](err); ok {
		text := "No test is valid, because of:"
		if len(contradiction.Rules) == 0 {
			text = "No test is valid: each would need more than one bad input."
		}
		d.add(Finding{Kind: Contradiction, Text: text}, contradiction.Rules)
	} else if problem, ok := errors.AsType[tree.Problem](err); ok {
		d.add(Finding{Kind: Oddity, Text: problem.Message}, nil)
	}
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return int(a.Kind) - int(b.Kind) })
	return d.Diagnosis, ctx.Err()
}

type diagnosis struct {
	Diagnosis
	doc *tree.Document
}

func newDiagnosis(doc *tree.Document) *diagnosis {
	return &diagnosis{doc: doc, Diagnosis: Diagnosis{Impossible: map[tree.NodeID]bool{}}}
}

func (d *diagnosis) add(f Finding, rules []tree.Rule) {
	for _, r := range rules {
		f.Rules = append(f.Rules, slices.IndexFunc(d.doc.Rules, func(own tree.Rule) bool { return own.Enabled && own.Text == r.Text }))
	}
	d.Findings = append(d.Findings, f)
}

// withoutFaults reports what can be seen without a search, and returns the document less its faulty rules.
func (d *diagnosis) withoutFaults() *tree.Document {
	sound := *d.doc
	sound.Rules = nil
	for i, r := range d.doc.Rules {
		if fault, ok := errors.AsType[tree.Problem](r.Err); !ok {
			sound.Rules = append(sound.Rules, r)
		} else if r.Enabled {
			d.Findings = append(d.Findings, Finding{Kind: RuleError, Text: "In this rule: " + fault.Message, Rules: []int{i}})
		} else {
			d.Findings = append(d.Findings, Finding{Kind: Oddity, Text: "In a rule that is switched off: " + fault.Message, Rules: []int{i}})
		}
	}
	if _, err := script.New(d.doc, tree.NewIndex(d.doc.Root)); err != nil {
		fault, _ := errors.AsType[tree.Problem](err)
		d.add(Finding{Kind: ScriptError, Text: "There is a fault " + fault.Message}, nil)
	}
	for node := range d.doc.Root.All() {
		if node.Kind == tree.Classification && len(node.Children) == 0 {
			d.add(Finding{Kind: Oddity, Text: node.Name + " has no classes, so it is ignored.", Nodes: []tree.NodeID{node.ID}}, nil)
		}
	}
	return &sound
}

func (d *diagnosis) findExcluded(ctx context.Context, s *space.Space, sound *tree.Document) error {
	oracle := s.NewOracle(ctx)
	impossible := oracle.ImpossibleLeaves()
	var excluded [][]space.Value
	for _, leaf := range impossible {
		d.Impossible[s.Class(leaf)] = true
		excluded = append(excluded, []space.Value{leaf})
	}
	d.Truncated = len(excluded) > explainedOfAKind
	excluded = excluded[:min(len(excluded), explainedOfAKind)]
	excluded = append(excluded, d.indirectPairs(ctx, s, oracle, verify.NewChecker(sound, s.Index()))...)
	if len(excluded) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	explainer, err := s.NewExplainer(ctx)
	for i := 0; i < len(excluded) && err == nil; i++ {
		var rules []tree.Rule
		rules, err = explainer.RulesAgainst(excluded[i]...)
		c := combinationOf(s, excluded[i])
		f := Finding{Kind: IndirectExclusion, Text: c.Text, Nodes: c.Classes}
		if len(c.Classes) == 1 {
			f.Kind = ImpossibleClass
		}
		if len(rules) == 0 {
			f.Text += " (it always comes with a bad input)"
		}
		d.add(f, rules)
	}
	return err
}

// indirectPairs returns pairs of possible leaves that no test has, though they break nothing by themselves.
func (d *diagnosis) indirectPairs(ctx context.Context, s *space.Space, oracle *space.Oracle, checker *verify.Checker) [][]space.Value {
	var pairs [][]space.Value
	for first := space.Value(0); s.IsLeaf(first) && ctx.Err() == nil; first++ {
		for _, c := range s.Linked(s.ColumnOf(first)) {
			for i := 0; c > s.ColumnOf(first) && i < len(s.Leaves(c)); i++ {
				pair := []space.Value{first, s.Leaves(c)[i]}
				if d.Impossible[s.Class(pair[0])] || d.Impossible[s.Class(pair[1])] || oracle.Allows(pair) ||
					checker.Judge(s.TestOf(s.NewRow(pair...))).Violation != "" {
					continue
				}
				if len(pairs) == explainedOfAKind {
					d.Truncated = true
					return pairs
				}
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}
