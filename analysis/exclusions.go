package analysis

import (
	"context"

	"github.com/dustin/go-humanize/english"

	"espalier/engine/space"
	"espalier/engine/verify"
	"espalier/internal/wording"
	"espalier/tree"
)

// NotesOnImpossibleClasses tells which leaves no test can cover, and why.
func NotesOnImpossibleClasses(ctx context.Context, s *space.Space) ([]tree.Problem, error) {
	d := newDiagnoser()
	if err := d.explain(ctx, s, d.impossibleLeaves(s, s.NewOracle(ctx), MostNotesOfAKind)); err != nil {
		return nil, err
	}
	return d.notes(), nil
}

// NotesOnExclusions words the impossible classes, the indirect exclusions and the faults of outputs
// that [Diagnose] finds as notes.
func NotesOnExclusions(ctx context.Context, doc *tree.Document, s *space.Space) ([]tree.Problem, error) {
	d := newDiagnoser()
	if err := d.findExclusions(ctx, s, doc); err != nil {
		return nil, err
	}
	return d.notes(), nil
}

func (d *diagnoser) notes() []tree.Problem {
	var notes []tree.Problem
	for _, finding := range d.Findings {
		notes = append(notes, finding.Note)
	}
	if d.hasMorePairs {
		const text = "more pairs may be excluded indirectly; only the first %d are listed"
		notes = append(notes, tree.Position{}.Problemf(text, mostExplained))
	}
	if d.unexplained > 0 {
		others := wording.Count(d.unexplained, "more class")
		notes = append(notes, tree.Position{}.Problemf("and %s that no test can cover", others))
	}
	if more := d.unreachableUnlisted; more > 0 {
		notes = append(notes, tree.Position{}.Problemf("and %s more that no sequence reaches", wording.Number(more)))
	}
	return notes
}

func (d *diagnoser) findExclusions(ctx context.Context, s *space.Space, doc *tree.Document) error {
	oracle := s.NewOracle(ctx)
	leaves := d.impossibleLeaves(s, oracle, mostExplained)
	pairs := d.indirectPairs(ctx, s, oracle, verify.NewChecker(doc, s.Index()))
	if err := d.findOutputFaults(ctx, s); err != nil {
		return err
	}
	if err := d.explain(ctx, s, append(leaves, pairs...)); err != nil {
		return err
	}
	return d.findUnreachable(ctx, s, doc)
}

// impossibleLeaves marks all leaves that no test can cover, and returns the first of them, each as a combination.
func (d *diagnoser) impossibleLeaves(s *space.Space, oracle *space.Oracle, most int) [][]space.Value {
	var first [][]space.Value
	for _, leaf := range oracle.ImpossibleLeaves() {
		d.Impossible[s.Class(leaf)] = true
		if len(first) < most {
			first = append(first, []space.Value{leaf})
		} else {
			d.unexplained++
		}
	}
	return first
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
					d.hasMorePairs = true
					return pairs
				}
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// explain adds a finding for each excluded leaf or pair, with the rules that cause it.
func (d *diagnoser) explain(ctx context.Context, s *space.Space, excluded [][]space.Value) error {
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
		d.add(exclusionOf(s, leaves, rules), rules...)
	}
	return nil
}

func exclusionOf(s *space.Space, leaves []space.Value, rules []tree.Rule) Finding {
	c := combinationOf(s, leaves)
	f := Finding{Kind: IndirectExclusion, Text: c.Text, Nodes: c.Classes}
	if len(c.Classes) == 1 {
		f.Kind = ImpossibleClass
	}
	if len(rules) == 0 {
		f.Text += " (it always comes with a bad input)"
	}
	place := s.Index().Node(c.Classes[0]).Position
	switch {
	case f.Kind == ImpossibleClass:
		cause := "every test with it needs a bad input, which masks it"
		if len(rules) > 0 {
			cause = "of " + theseRules(rules)
		}
		f.Note = place.Problemf("no test can cover %s, because %s", s.Index().Describe(c.Classes[0]), cause)
	case len(rules) > 0:
		f.Note = rules[0].Position.Problemf("%s is excluded indirectly, through %s", f.Text, theseRules(rules))
	default:
		f.Note = place.Problemf("%s is excluded indirectly", f.Text)
	}
	return f
}

func theseRules(rules []tree.Rule) string {
	return english.PluralWord(len(rules), "this rule", "these rules") + ":" + space.ListRules(rules)
}
