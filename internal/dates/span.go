package dates

import (
	"slices"
	"strconv"
	"time"
)

// Meanings returns the dates that a typed text may mean, with the year, the month and the day.
func Meanings(text string) []Date {
	const firstSerial, lastSerial = 36526, 73050 // the years 2000 to 2099, as spreadsheets count days
	if serial, err := strconv.Atoi(text); err == nil && serial >= firstSerial && serial <= lastSerial {
		year, month, day := FromSerial(float64(serial)).Date()
		return []Date{{Year: year, Month: month, Day: day}}
	}
	var usual, all []Date
	for _, reading := range Readings(text) {
		if _, exists := reading.Time(); !exists {
			continue
		}
		all = append(all, reading.Date)
		if !reading.IsUnusual {
			usual = append(usual, reading.Date)
		}
	}
	if len(usual) == 0 {
		return slices.Compact(all)
	}
	return slices.Compact(usual)
}

// Plain writes a date as 2027-01-02 or 2027-01-02 14:30 if it has only one meaning. Any other text stays as it is.
func Plain(text string) string {
	if meanings := Meanings(text); len(meanings) == 1 {
		return meanings[0].ISO()
	}
	return text
}

// ISO writes a date with all its parts as 2027-01-02, and then its time of day if it has one.
func (d Date) ISO() string {
	moment, _ := d.Time()
	switch {
	case !d.HasClock:
		return moment.Format(time.DateOnly)
	case d.Clock.Second == 0:
		return moment.Format("2006-01-02 15:04")
	default:
		return moment.Format(time.DateTime)
	}
}

// Span is the time within which something happened. It is zero if that is unknown.
type Span struct{ First, Last time.Time }

// SpanOf covers every meaning of a typed date. Without a time of day, a date covers its whole day.
func SpanOf(text string) Span {
	var span Span
	for _, date := range Meanings(text) {
		first, _ := date.Time()
		last := first
		if !date.HasClock {
			last = first.AddDate(0, 0, 1).Add(-time.Second)
		}
		if span.First.IsZero() || first.Before(span.First) {
			span.First = first
		}
		if last.After(span.Last) {
			span.Last = last
		}
	}
	return span
}

// IsBefore reports whether s surely ends before other starts.
func (s Span) IsBefore(other Span) bool { return !s.Last.IsZero() && s.Last.Before(other.First) }
