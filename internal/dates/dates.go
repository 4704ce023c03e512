// Package dates reads dates and times of day as people type them, and as spreadsheets store them.
package dates

import (
	"strconv"
	"strings"
	"time"

	"espalier/internal/lazyregexp"
)

// Date is a day, with an optional time of day. A year or a day that was not typed is 0.
type Date struct {
	Year  int
	Month time.Month
	Day   int
	// Clock counts only if HasClock is set.
	Clock    Clock
	HasClock bool
}

// Time returns the date in UTC. It fails if a part is missing, or if the calendar has no such day.
func (d Date) Time() (time.Time, bool) {
	t := time.Date(d.Year, d.Month, d.Day, d.Clock.Hour, d.Clock.Minute, d.Clock.Second, 0, time.UTC)
	return t, d.Year > 0 && t.Month() == d.Month && t.Day() == d.Day
}

// Reading is one way to read a typed date.
type Reading struct {
	Date
	// IsGuess says that the text does not show the order of its parts, as in 1/2/2027.
	IsGuess bool
	// IsUnusual marks a year of two digits, and a month before the day where dots separate numbers.
	IsUnusual bool
}

// The years that a typed number may stand for, as in spreadsheets.
const (
	firstYear         = 1900
	firstTwoDigitYear = 1930 // 29 is 2029, and 30 is 1930
)

var (
	dateParts  = lazyregexp.New(`^(\d{1,4}|\pL{3,12})[-./ ]+(\d{1,4}|\pL{3,12})(?:[-./, ]+(\d{2,4}|\d))?\.?$`)
	finalClock = lazyregexp.New(`^(.*)[ T](\d\d?:\d\d.*)$`)
)

// Readings returns every way to read a text as a date of two or three parts, which a time of day may follow.
func Readings(text string) []Reading {
	text, clock, hasClock := cutClock(text)
	match := dateParts.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	parts := match[1:]
	hasThreeParts := parts[2] != ""
	orders := []string{"dm", "md", "my", "ym"}
	if hasThreeParts {
		orders = []string{"dmy", "mdy", "ymd"}
	}
	startsWithYear := hasThreeParts && len(parts[0]) == len("2027")
	namesMonth := monthNamed(parts[0]) > 0 || monthNamed(parts[1]) > 0
	hasDots := !namesMonth && strings.HasPrefix(text, parts[0]+".")
	var readings []Reading
	for _, order := range orders {
		date, ok := inOrder(parts, order)
		if !ok {
			continue
		}
		date.Clock = clock
		date.HasClock = hasClock
		year := strings.IndexByte(order, 'y')
		hasShortYear := year >= 0 && len(parts[year]) == len("27")
		readings = append(readings, Reading{
			Date:      date,
			IsGuess:   !startsWithYear && !namesMonth,
			IsUnusual: hasShortYear || hasDots && strings.HasPrefix(order, "md"),
		})
	}
	return readings
}

func cutClock(text string) (rest string, clock Clock, found bool) {
	match := finalClock.FindStringSubmatch(text)
	if match == nil {
		return text, Clock{}, false
	}
	clock, ok := ParseClock(match[2])
	if !ok || !clock.isTimeOfDay() {
		return text, Clock{}, false
	}
	return match[1], clock, true
}

// inOrder reads the parts in an order such as "dmy".
func inOrder(parts []string, order string) (d Date, ok bool) {
	for i, role := range order {
		number := wholeNumber(parts[i])
		switch {
		case role == 'd' && number >= 1 && number <= 31:
			d.Day = number
		case role == 'm' && number >= 1 && number <= 12:
			d.Month = time.Month(number)
		case role == 'm' && monthNamed(parts[i]) > 0:
			d.Month = monthNamed(parts[i])
		case role == 'y' && number >= firstYear:
			d.Year = number
		case role == 'y' && i > 0 && len(parts[i]) == len("27"):
			d.Year = firstTwoDigitYear + (number+100-firstTwoDigitYear%100)%100
		default:
			return Date{}, false
		}
	}
	return d, true
}

// wholeNumber is 0 for anything but digits.
func wholeNumber(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
