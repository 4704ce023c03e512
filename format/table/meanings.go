package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"espalier/format/grid"
	"espalier/internal/decimal"
	"espalier/tree/rule"
)

// meaning is a number, date or time that some text may stand for. Its key is the same however it is written.
type meaning struct {
	key string
	// isGuess marks one of two readings of a date. Two guesses make no match, or 1/2 would be 2/1.
	isGuess bool
}

var (
	grouped    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,.' ’\x{A0}\x{202F}]\d{3})+([.,]\d+)?$`)
	separators = regexp.MustCompile(`[' ’\x{A0}\x{202F}]`)
	timeOfDay  = regexp.MustCompile(`(?i)^(\d{1,4}):(\d\d?)(?::(\d\d))? ?([ap]m)?$`)
	midnight   = regexp.MustCompile(`[ T]0?0:00(:00)?$`)
	dateParts  = regexp.MustCompile(`^(\d{1,4}|\pL{3,9})[-./ ]+(\d{1,4}|\pL{3,9})(?:[-./, ]+(\d{2,4}|\d))?\.?$`)
	// truths has what spreadsheets in other languages make of true and false.
	truths = map[string]string{"wahr": "true", "vrai": "true", "verdadero": "true", "vero": "true", "falsch": "false", "faux": "false", "falso": "false"}
)

// meaningsOfName returns what a spreadsheet may take the name of a class for.
func meaningsOfName(name string) []meaning {
	meanings := slices.Concat(numbersIn(name), timesIn(name), []meaning{{key: gist(name)}})
	for _, d := range datesIn(name) {
		meanings = append(meanings, meaning{d.String(), d.isGuess})
	}
	return meanings
}

// meaningsOfCell also has what was typed before a spreadsheet added the year or the day.
func meaningsOfCell(cell string) []meaning {
	meanings := slices.Concat(numbersIn(cell), timesIn(cell), []meaning{{key: gist(cell)}})
	if serial := wholeNumber(cell); len(cell) == 5 && serial > 0 { // a date that has lost its format
		year, month, day := grid.SerialDate(float64(serial)).Date()
		meanings = append(meanings, meaning{key: date{year: year, month: int(month), day: day}.String()})
	}
	if truth := truths[rule.Fold(cell)]; truth != "" {
		meanings = append(meanings, meaning{key: truth})
	}
	for _, d := range datesIn(cell) {
		meanings = append(meanings, meaning{d.String(), d.isGuess})
		if d.day > 0 && d.year > 0 {
			meanings = append(meanings, meaning{date{month: d.month, day: d.day}.String(), d.isGuess})
		}
		if d.day == 1 && d.year > 0 {
			meanings = append(meanings, meaning{date{year: d.year, month: d.month}.String(), d.isGuess})
		}
	}
	return meanings
}

func numbersIn(text string) (meanings []meaning) {
	text, isPercentage := strings.CutSuffix(strings.Trim(text, "$€£¥ \u00A0"), "%")
	text = strings.TrimSpace(strings.Replace(text, "−", "-", 1))
	spellings := []string{decimal.WithPoint(text)}
	if bare := separators.ReplaceAllString(text, ""); grouped.MatchString(text) {
		spellings = append(spellings, strings.ReplaceAll(bare, ",", ""), decimal.WithPoint(strings.ReplaceAll(bare, ".", "")))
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
	match := timeOfDay.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	hour := wholeNumber(match[1])
	if match[4] != "" {
		hour = hour%12 + 12*oneIf(strings.EqualFold(match[4], "pm"))
	}
	return []meaning{{key: fmt.Sprint("time ", hour, wholeNumber(match[2]), wholeNumber(match[3]))}}
}

// wholeNumber is 0 for anything but digits.
func wholeNumber(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}

// date has 0 for a part that is left out.
type date struct {
	year, month, day int
	isGuess          bool
}

func (d date) String() string { return fmt.Sprint("date ", d.year, d.month, d.day) }

// datesIn returns each way to read two or three parts as a date.
func datesIn(text string) (dates []date) {
	match := dateParts.FindStringSubmatch(midnight.ReplaceAllString(text, ""))
	if match == nil {
		return nil
	}
	orders := []string{"dm", "md", "my", "ym"}
	if match[3] != "" {
		orders = []string{"dmy", "mdy", "ymd"}
	}
	isCertain := len(match[1]) == 4 && match[3] != "" || monthNamed(match[1])+monthNamed(match[2]) > 0
	for _, order := range orders {
		if d, ok := dateOf(match[1:], order); ok {
			d.isGuess = !isCertain
			dates = append(dates, d)
		}
	}
	return dates
}

func dateOf(parts []string, order string) (d date, ok bool) {
	for i, role := range order {
		number := wholeNumber(parts[i])
		switch {
		case role == 'd' && number >= 1 && number <= 31:
			d.day = number
		case role == 'm' && (number >= 1 && number <= 12 || monthNamed(parts[i]) > 0):
			d.month = max(number, monthNamed(parts[i]))
		case role == 'y' && number >= 1900:
			d.year = number
		case role == 'y' && i > 0 && len(parts[i]) == 2: // spreadsheets take 29 for 2029, and 30 for 1930
			d.year = 1930 + (number+70)%100
		default:
			return date{}, false
		}
	}
	return d, true
}

// monthNamed returns the number of an English month, or 0.
func monthNamed(name string) int {
	for month := time.January; len(name) >= 3 && month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(name)) {
			return int(month)
		}
	}
	return 0
}
