package acts_test

import (
	"fmt"
	"strings"
	"testing"

	"espalier/engine/verify"
	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
)

const typedParameters = `[Parameter]
p (boolean): true, false
q (boolean): TRUE, FALSE
r (boolean): true, false
n (int): 1, 2, 10
s (enum): 2.5, 2.50, Up, up, 10
t (enum): 2.50, 9, up
[Constraint]
`

type values struct {
	p, q, r bool
	n       int
	s, t    string
}

func implies(a, b bool) bool { return !a || b }

var meanings = map[string]func(v values) bool{
	`p => q => r`:             func(v values) bool { return implies(implies(v.p, v.q), v.r) },
	`p=>q=>r=>n=1`:            func(v values) bool { return implies(implies(implies(v.p, v.q), v.r), v.n == 1) },
	`p => (q => r)`:           func(v values) bool { return implies(v.p, implies(v.q, v.r)) },
	`n = 2 || !(p => q => r)`: func(v values) bool { return v.n == 2 || !implies(implies(v.p, v.q), v.r) },
	`n > 1 && p => FALSE`:     func(v values) bool { return v.n <= 1 || !v.p },
	`True => q || !(true)`:    func(v values) bool { return v.q },
	`true != false && p = q`:  func(v values) bool { return v.p == v.q },
	`(n > 1) = false`:         func(v values) bool { return v.n <= 1 },
	`n < 10 == p && r`:        func(v values) bool { return (v.n < 10) == v.p && v.r },
	`p!=(q||r)`:               func(v values) bool { return v.p != (v.q || v.r) },
	`!p = (q) = !r`:           func(v values) bool { return (!v.p == v.q) == !v.r },
	`(p => q => r) = (s = t)`: func(v values) bool { return implies(implies(v.p, v.q), v.r) == (v.s == v.t) },
	`s = t`:                   func(v values) bool { return v.s == v.t },
	`!(t != s) => p => q`:     func(v values) bool { return implies(implies(v.s == v.t, v.p), v.q) },
	`s = "2.5" || s = "up"`:   func(v values) bool { return v.s == "2.5" || v.s == "up" },
	`t = "2.5" || "UP" = t`:   func(values) bool { return false },
	`t != "Up"`:               func(values) bool { return true },
	`s < t`:                   func(v values) bool { return v.s < v.t },
	`"9" >= s && t > "Z"`:     func(v values) bool { return v.s <= "9" && v.t > "Z" },
}

func TestConstraintsMeanWhatTheyDoInACTSAlsoAfterSaving(t *testing.T) {
	for constraint, holds := range meanings {
		imported := treetest.Import(t, "m", typedParameters+constraint).Document
		saved, err := native.Encode(imported)
		if err != nil {
			t.Fatal(err)
		}
		for _, doc := range []*tree.Document{imported, treetest.Parse(t, saved)} {
			checkMeaning(t, doc, holds)
		}
	}
}

func checkMeaning(t *testing.T, doc *tree.Document, holds func(values) bool) {
	t.Helper()
	if _, err := doc.EnabledRules(); err != nil {
		t.Fatal(doc.Rules[0].Text, err)
	}
	checker := verify.NewChecker(doc, tree.NewIndex(doc.Root))
	for _, choices := range treetest.AllTestsOf(doc) {
		var v values
		if _, err := fmt.Sscan(choices.Names(doc), &v.p, &v.q, &v.r, &v.n, &v.s, &v.t); err != nil {
			t.Fatal(err)
		}
		if valid := checker.Judge(choices.Test()).Violation == ""; valid != holds(v) {
			t.Errorf("%s: valid=%v for %+v", doc.Rules[0].Text, valid, v)
			return
		}
	}
}

func TestEnumsThatRulesCompareAlikeKeepTheirComparison(t *testing.T) {
	file := treetest.Import(t, "m", "[Parameter]\nFrom (enum): x, 1\nTo (enum): x, y, 1\n[Constraint]\nFrom != To")
	if got := file.Document.Rules[0].Text; got != "From != [To]" {
		t.Error(got)
	}
	treetest.CheckNotes(t, file)
}

func TestRangesAndFullWidthListsGetANote(t *testing.T) {
	file := treetest.Import(t, "m", "[Parameter]\nA (int): 0..9\nB (enum): 甲，乙")
	treetest.CheckNotes(t, file, `2:10: "0..9" is one class`, `3:11: "B" has only one value`)
}

func TestListingOfEnumsHasALimit(t *testing.T) {
	var names []string
	for i := range 1001 {
		names = append(names, fmt.Sprint(i))
	}
	list := strings.Join(names, ",")
	model := "[Parameter]\nA (enum): " + list + "\nB (enum): " + list + "\n[Constraint]\nA < B"
	treetest.CheckRefusals(t, "m", map[string]string{model: "5:1: the constraints compare"})
}
