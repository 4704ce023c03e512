package analysis

import (
	"context"
	"errors"
	"slices"
	"strings"

	"espalier/engine/space"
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
	// Unreachable is a class or a transition that no sequence gets to.
	Unreachable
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
	// Note says the same for a list that is read beside the file. Errors have none, as they end a command.
	Note tree.Problem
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
	d := newDiagnoser()
	readable := d.findErrors(doc)
	d.addWarnings(doc)
	if len(doc.Root.Classifications()) > 0 {
		s, err := space.Compile(ctx, readable, memory)
		if err == nil {
			err = d.findExclusions(ctx, s, readable)
		}
		d.addError(err)
	}
	slices.SortStableFunc(d.Findings, func(a, b Finding) int { return int(a.Kind) - int(b.Kind) })
	d.Truncated = d.unexplained > 0 || d.unreachableUnlisted > 0 || d.hasMorePairs
	return d.Diagnosis, ctx.Err()
}

type diagnoser struct {
	Diagnosis
	// These count the impossible classes, and what is unreachable, that have no finding.
	unexplained, unreachableUnlisted int
	hasMorePairs                     bool
}

func newDiagnoser() *diagnoser {
	return &diagnoser{Diagnosis: Diagnosis{Impossible: map[tree.NodeID]bool{}}}
}

func (d *diagnoser) add(f Finding, causes ...tree.Rule) {
	for _, cause := range causes {
		f.Rules = append(f.Rules, cause.ID)
	}
	d.Findings = append(d.Findings, f)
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

// findErrors reports the errors that need no search, and returns the document without the rules that have one.
func (d *diagnoser) findErrors(doc *tree.Document) *tree.Document {
	readable := *doc
	readable.Rules = nil
	for _, r := range doc.Rules {
		if problem, hasError := errors.AsType[tree.Problem](r.Err); !hasError {
			readable.Rules = append(readable.Rules, r)
		} else if r.Enabled {
			d.add(Finding{Kind: RuleError, Text: "In this rule: " + problem.Message}, r)
		}
	}
	d.findScriptErrors(doc)
	return &readable
}

func (d *diagnoser) findScriptErrors(doc *tree.Document) {
	index := tree.NewIndex(doc.Root)
	_, err := script.New(doc, index)
	first, isUnlisted := errors.AsType[tree.Problem](err)
	for _, output := range index.Outputs() {
		for _, class := range output.Children {
			if problem, hasError := errors.AsType[tree.Problem](index.ConditionError(class.ID)); hasError {
				d.addScriptError(problem, class.ID)
				isUnlisted = isUnlisted && problem != first
			}
		}
	}
	if isUnlisted {
		d.addScriptError(first)
	}
}

func (d *diagnoser) addScriptError(problem tree.Problem, nodes ...tree.NodeID) {
	d.add(Finding{Kind: ScriptError, Text: "There is an error " + problem.Message, Nodes: nodes})
}

func (d *diagnoser) addWarnings(doc *tree.Document) {
	for _, w := range doc.Warnings() {
		text := strings.ToUpper(w.Message[:1]) + w.Message[1:] + "."
		d.add(Finding{Kind: Warning, Text: text, Nodes: w.Nodes, Rules: w.Rules, Note: w.Problem})
	}
}
