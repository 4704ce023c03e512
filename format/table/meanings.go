package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"espalier/internal/dates"
	"espalier/internal/decimal"
	"espalier/internal/lazyregexp"
	"espalier/tree/rule"
)

// meaning is a number, date or time that some text may stand for. Its key is the same however it is written.
type meaning struct {
	key string
	// isGuess marks one of two readings of a date. Two guesses make no match, or 1/2 would be 2/1.
	isGuess bool
}

var (
	grouped    = lazyregexp.New(`^[-+]?[1-9]\d{0,2}([,.' ’\x{A0}\x{202F}]\d{3})+([.,]\d+)?$`)
	separators = lazyregexp.New(`[' ’\x{A0}\x{202F}]`)
	// truths has what spreadsheets in other languages make of true and false.
	truths = map[string]string{
		"wahr": "true", "vrai": "true", "verdadero": "true", "vero": "true",
		"falsch": "false", "faux": "false", "falso": "false",
	}
)

// meaningsOfName returns what a spreadsheet may take the name of a class for.
func meaningsOfName(name string) []meaning {
	meanings := slices.Concat(numbersIn(name), timesIn(name), []meaning{{key: simplified(name)}})
	for _, d := range daysIn(name) {
		meanings = append(meanings, meaning{dateKey(d.Year, d.Month, d.Day), d.IsGuess})
	}
	return meanings
}

// meaningsOfCell also has what was typed before a spreadsheet added the year or the day.
func meaningsOfCell(cell string) []meaning {
	meanings := slices.Concat(numbersIn(cell), timesIn(cell), []meaning{{key: simplified(cell)}})
	const serialDigits = 5                                                        // of the years 1927 to 2173
	if serial, _ := strconv.Atoi(cell); len(cell) == serialDigits && serial > 0 { // a date that has lost its format
		meanings = append(meanings, meaning{key: dateKey(dates.FromSerial(float64(serial)).Date())})
	}
	if truth := truths[rule.Fold(cell)]; truth != "" {
		meanings = append(meanings, meaning{key: truth})
	}
	for _, d := range daysIn(cell) {
		meanings = append(meanings, meaning{dateKey(d.Year, d.Month, d.Day), d.IsGuess})
		if d.Day > 0 && d.Year > 0 {
			meanings = append(meanings, meaning{dateKey(0, d.Month, d.Day), d.IsGuess})
		}
		if d.Day == 1 && d.Year > 0 {
			meanings = append(meanings, meaning{dateKey(d.Year, d.Month, 0), d.IsGuess})
		}
	}
	return meanings
}

func numbersIn(text string) (meanings []meaning) {
	text, isPercentage := strings.CutSuffix(strings.Trim(text, "$€£¥ \u00A0"), "%")
	text = strings.TrimSpace(strings.Replace(text, "−", "-", 1))
	spellings := []string{decimal.WithPoint(text)}
	if bare := separators.ReplaceAllString(text, ""); grouped.MatchString(text) {
		withoutCommas := strings.ReplaceAll(bare, ",", "")
		withoutDots := strings.ReplaceAll(bare, ".", "")
		spellings = append(spellings, withoutCommas, decimal.WithPoint(withoutDots))
	}
	for _, spelling := range spellings {
		value := rule.ValueOf(spelling)
		if value.Number != nil && isPercentage {
			value, _ = rule.Divide.Apply(value, rule.ValueOf("100"))
		}
		if value.Number != nil {
			meanings = append(meanings, meaning{key: "number " + value.Key()})
		}
	}
	return meanings
}

func timesIn(text string) []meaning {
	clock, ok := dates.ParseClock(text)
	if !ok {
		return nil
	}
	return []meaning{{key: fmt.Sprint("time ", clock)}}
}

// daysIn returns the readings of a date without a time. Midnight is what spreadsheets add to such a date.
func daysIn(text string) []dates.Reading {
	return slices.DeleteFunc(dates.Readings(text), func(d dates.Reading) bool { return d.Clock != dates.Clock{} })
}

func dateKey(year int, month time.Month, day int) string {
	return fmt.Sprint("date ", year, month, day)
}
