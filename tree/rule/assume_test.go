package rule_test

import (
	"testing"

	"espalier/tree/rule"
)

func TestAComparisonOfOnlyTheAssumedClassIsDecided(t *testing.T) {
	index := shopIndex(t)
	items, ten, err := index.Class("Items/10")
	if err != nil {
		t.Fatal(err)
	}
	for source, want := range map[string]struct {
		truth rule.Truth
		text  string
	}{
		`Items > 5`:                           {rule.True, ""},
		`Items IN {1, 2}`:                     {rule.False, ""},
		`Items * Items = 100`:                 {rule.True, ""},
		`NOT Items = 10`:                      {rule.False, ""},
		`IF Items < 5 THEN Cash`:              {rule.True, ""},
		`IF Items > 5 THEN Cash ELSE Card`:    {rule.Undecided, "Cash"},
		`Items = 10 XOR Cash`:                 {rule.Undecided, "NOT (Cash)"},
		`Items <> many AND Items * 2 < Limit`: {rule.Undecided, `[Limit] IN {"100"}`},
	} {
		got, err := rule.Assume(source, index, items, rule.Class{ID: ten, Name: "10"})
		if err != nil || got.Truth != want.truth || got.String() != want.text {
			t.Errorf("%s: got %v %q, %v; want %v", source, got.Truth, got, err, want)
		}
	}
}
