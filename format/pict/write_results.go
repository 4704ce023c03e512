package pict

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"espalier/format/builder"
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
	namedResult = regexp.MustCompile(`^([\pL\pN_]+(?: [\pL\pN_]+)*): (.+)$`)
	unescaper   = strings.NewReplacer("{{", "{", "}}", "}")
)

// resultParameters returns the expectations as result parameters, if all of them mean the same there.
func (w *writer) resultParameters(hasSubModels bool) []result {
	results, err := w.gatherResults()
	if hasSubModels && len(results) > 0 {
		err = errors.New("PICT gets them wrong in a model with sub-models")
	}
	for i := 0; i < len(results) && err == nil; i++ {
		err = w.finishResult(&results[i])
	}
	if err != nil {
		w.remark("the expected results are left out, as " + err.Error())
		return nil
	}
	return results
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
		name := plainResult
		text := unescaper.Replace(e.Result)
		condition := e.When.Expr
		switch {
		case script.Literal(text) != e.Result:
			return nil, errors.New("PICT cannot fill in placeholders")
		case e.IsFallback():
			condition = rule.Not{Expr: others}
		case condition == nil:
			return nil, errors.New("one has a faulty condition")
		}
		if parts := namedResult.FindStringSubmatch(text); parts != nil && !strings.EqualFold(parts[1], plainResult) {
			name, text = parts[1], parts[2]
		}
		at := slices.IndexFunc(results, func(r result) bool { return r.name == resultPrefix+name })
		if at < 0 {
			at = len(results)
			results = append(results, result{parameter: &parameter{name: resultPrefix + name}})
		}
		results[at].add(text, condition)
	}
	taken := builder.NewNames(textKey)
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
		for k, earlier := range r.conditions[:i] {
			if w.canHold(rule.Logic{Terms: []rule.Expr{earlier, condition}}) != rule.False {
				return errors.New("a test may get both " + rule.Quote(names[k]) + " and " + rule.Quote(names[i]) + ", and PICT would exclude it")
			}
		}
		converted, err := w.convert(condition)
		if err != nil || converted.fails.size > maxComparisons {
			return errors.New("a condition would take too many comparisons")
		}
		r.formulas = append(r.formulas, converted.fails)
	}
	return nil
}

func (w *writer) writeResults(results []result) {
	for _, r := range results {
		w.line("")
		for i, unless := range r.formulas {
			allows := make([]bool, len(r.values))
			allows[i] = true
			if demand := or(unless, oneOf(r.parameter, allows)); demand != always {
				w.line(strings.Join(demand.constraints(nil, nil), "\n"))
			}
		}
	}
}
