package dates

import (
	"strings"

	"espalier/internal/lazyregexp"
)

// Clock is a time of day or a length of time.
type Clock struct{ Hour, Minute, Second int }

var clockParts = lazyregexp.New(`(?i)^(\d{1,4}):(\d\d?)(?::(\d\d))? ?([ap]m)?$`)

// ParseClock reads 14:30, 14:30:05 or 2:30 pm. A length of time may have more than 23 hours.
func ParseClock(text string) (Clock, bool) {
	match := clockParts.FindStringSubmatch(text)
	if match == nil {
		return Clock{}, false
	}
	hour := wholeNumber(match[1])
	switch strings.ToLower(match[4]) {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	return Clock{hour, wholeNumber(match[2]), wholeNumber(match[3])}, true
}

func (c Clock) isTimeOfDay() bool { return c.Hour < 24 && c.Minute < 60 && c.Second < 60 }
