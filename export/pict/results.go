package pict

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/format/builder"
	syntax "espalier/format/pict"
	"espalier/internal/lazyregexp"
	"espalier/tree/rule"
	"espalier/tree/script"
)

// result is a result parameter, with the condition of each value.
type result struct {
	*parameter
	conditions []rule.Logic
	formulas   []*formula
}

var (
	namedResult = lazyregexp.New(`^([\pL\pN_]+(?: [\pL\pN_]+)*): (.+)$`)
	unescaper   = strings.NewReplacer("{{", "{", "}}", "}")
)

// resultParameters returns the expectations as result parameters, if all of them mean the same there.
func (w *writer) resultParameters(hasSubModels bool) []result {
	results, err := w.convertResults(hasSubModels)
	if err != nil {
		w.noteModel("the expected results are left out, because " + err.Error())
		return nil
	}
	return results
}

func (w *writer) convertResults(hasSubModels bool) ([]result, error) {
	results, err := w.gatherResults()
	if err != nil {
		return nil, err
	}
	if hasSubModels && len(results) > 0 {
		return nil, errors.New("PICT gets them wrong in a model with sub-models")
	}
	for i := range results {
		if err := w.finishResult(&results[i]); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// gatherResults makes one parameter of the results that start with the same "Name: ", and one of all others.
func (w *writer) gatherResults() (results []result, err error) {
	others := rule.Logic{Op: rule.Or}
	for _, e := range w.doc.Expectations {
		if !e.IsFallback() {
			others.Terms = append(others.Terms, e.When.Expr)
		}
	}
	for _, e := range w.doc.Expectations {
		name := syntax.PlainResult
		text := unescaper.Replace(e.Result)
		condition := e.When.Expr
		switch {
		case script.Literal(text) != e.Result:
			return nil, errors.New("PICT cannot fill in placeholders")
		case e.IsFallback():
			condition = rule.Not{Expr: others}
		case condition == nil:
			return nil, errors.New("the condition of one has an error")
		}
		parts := namedResult.FindStringSubmatch(text)
		if parts != nil && !strings.EqualFold(parts[1], syntax.PlainResult) {
			name, text = parts[1], parts[2]
		}
		at := slices.IndexFunc(results, func(r result) bool { return r.name == syntax.ResultPrefix+name })
		if at < 0 {
			at = len(results)
			results = append(results, result{parameter: &parameter{name: syntax.ResultPrefix + name}})
		}
		results[at].add(text, condition)
	}
	taken := builder.NewNames(syntax.TextKey)
	if slices.ContainsFunc(results, func(r result) bool { return !taken.Reserve(r.name) }) {
		return nil, errors.New("two of their names differ only in letter case")
	}
	return results, nil
}

func (r *result) add(text string, condition rule.Expr) {
	at := slices.IndexFunc(r.values, func(v value) bool { return v.name == text })
	if at < 0 {
		at = len(r.values)
		r.values = append(r.values, value{name: text})
		r.conditions = append(r.conditions, rule.Logic{Op: rule.Or})
	}
	r.conditions[at].Terms = append(r.conditions[at].Terms, condition)
}

func (w *writer) finishResult(r *result) error {
	names := r.names(nil)
	if len(names) == 1 { // PICT would give its only value to every test
		r.values = append(r.values, value{name: "not " + names[0]})
	}
	r.separateValues()
	for i, condition := range r.conditions {
		if names[i] != r.values[i].name || names[i] != valueName(names[i], false) {
			return errors.New("PICT cannot hold the text " + rule.Quote(names[i]))
		}
		if k := w.firstOverlap(condition, r.conditions[:i]); k >= 0 {
			return fmt.Errorf("a test may get both %s and %s, and PICT would exclude it",
				rule.Quote(names[k]), rule.Quote(names[i]))
		}
		converted, err := w.convert(condition)
		if err != nil || converted.fails.size > maxComparisons {
			return errors.New("a condition would take too many comparisons")
		}
		r.formulas = append(r.formulas, converted.fails)
	}
	return nil
}

// firstOverlap returns the place of the first other condition that a test can meet together with this one, or -1.
func (w *writer) firstOverlap(condition rule.Logic, others []rule.Logic) int {
	overlaps := func(other rule.Logic) bool { return w.canHold(rule.Logic{Terms: []rule.Expr{other, condition}}) }
	anyOther := rule.Logic{Op: rule.Or}
	for _, other := range others {
		anyOther.Terms = append(anyOther.Terms, other)
	}
	// Usually there is none, and then one question to the solver is enough.
	if !overlaps(anyOther) {
		return -1
	}
	return slices.IndexFunc(others, overlaps)
}

func (w *writer) writeResults(results []result) {
	for _, r := range results {
		w.line("")
		for i, unless := range r.formulas {
			allows := make([]bool, len(r.values))
			allows[i] = true
			if condition := or(unless, oneOf(r.parameter, allows)); condition != always {
				w.line(strings.Join(condition.constraints(nil, nil), "\n"))
			}
		}
	}
}
