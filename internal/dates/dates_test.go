package dates_test

import (
	"fmt"
	"strings"
	"testing"

	"espalier/internal/dates"
)

func describe(r dates.Reading) string {
	text := fmt.Sprintf("%d-%d-%d", r.Year, r.Month, r.Day)
	if r.HasClock {
		text += fmt.Sprint(" ", r.Clock)
	}
	if r.IsGuess {
		text += " guess"
	}
	if r.IsUnusual {
		text += " unusual"
	}
	return text
}

func TestEveryReadingIsFound(t *testing.T) {
	for typed, want := range map[string]string{
		"2027-01-05":          "2027-1-5",
		"2027-01-05 14:30":    "2027-1-5 {14 30 0}",
		"2027-01-05T00:00:00": "2027-1-5 {0 0 0}",
		"Jan 5, 2027 2:30 pm": "2027-1-5 {14 30 0}",
		"1/2/2027":            "2027-2-1 guess, 2027-1-2 guess",
		"1.2.2027":            "2027-2-1 guess, 2027-1-2 guess unusual",
		"13/1/29":             "2029-1-13 guess unusual",
		"13/1/30":             "1930-1-13 guess unusual",
		"5 Jan":               "0-1-5",
		"1/2027":              "2027-1-0 guess",
		"2027-01-05 25:00":    "",
		"week 1":              "",
	} {
		var got []string
		for _, reading := range dates.Readings(typed) {
			got = append(got, describe(reading))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestOnlyADayOfTheCalendarHasATime(t *testing.T) {
	for typed, want := range map[string]bool{
		"2028-02-29": true, "2027-02-29": false, "5 Jan": false, "Jan 2027": false,
	} {
		if _, got := dates.Readings(typed)[0].Time(); got != want {
			t.Errorf("%s: got %v", typed, got)
		}
	}
}
