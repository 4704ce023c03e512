package edit_test

import (
	"strings"
	"testing"

	"espalier/tree/edit"
	"espalier/tree/rule"
)

func TestThresholdsCutARangeIntoSections(t *testing.T) {
	for r, want := range map[edit.Range]string{
		{Min: "0", Max: "100", Thresholds: "80; 50"}:                 "0 24 49 50 64 79 80 90 100",
		{Min: "0", Max: "10", Thresholds: "5,", Inner: true}:         "0 1 2 3 4 5 6 7 9 10",
		{Min: "0", Max: "1", Thresholds: "0,5", Outer: true}:         "-0.1 0.0 0.2 0.4 0.5 0.7 1.0 1.1",
		{Min: "1", Max: "3", Thresholds: "1, 3, 3"}:                  "1 2 3",
		{Min: "0", Max: "9", Thresholds: "12"}:                       "the threshold 12 is outside the range",
		{Min: "0", Max: "9", Thresholds: "2,4,6"}:                    "put a semicolon between them",
		{Min: "1 s", Max: "3s", Thresholds: "2 s", Unit: " s "}:      "1 s 2 s 3 s",
		{Min: "0", Max: "2000", Thresholds: "1,200", Unit: "metres"}: "1,200 is ambiguous",
	} {
		classes, err := edit.BoundaryClasses(r, nil)
		var names []string
		for _, class := range classes {
			names = append(names, class.Name)
		}
		got := strings.Join(names, " ")
		if err == nil && got != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %q, %v", r, got, err)
		}
	}
}

func TestBoundaryValuesHaveCertainNumbersWithAnyUnit(t *testing.T) {
	for _, unit := range []string{"km/h", "%", "m2", "per 100 km", "€"} {
		for _, beside := range [][]rule.Class{nil, {{Name: "5 ms"}, {Name: "2 " + unit}}} {
			classes, _ := edit.BoundaryClasses(edit.Range{Min: "-1", Max: "2", Unit: unit}, beside)
			all := beside
			for _, class := range classes {
				all = append(all, rule.Class{Name: class.Name, Number: class.Number})
			}
			var numbers []string
			for _, number := range rule.NumbersOf(all)[len(beside):] {
				numbers = append(numbers, number.Text)
			}
			if want := []string{"-1 0 2", "-1 0"}[len(beside)/2]; strings.Join(numbers, " ") != want {
				t.Errorf("with %q beside %v, the numbers are %q", unit, beside, numbers)
			}
		}
	}
}
