package dates

import (
	"math"
	"time"
)

// Seconds returns the length of a number of days, which is how spreadsheets store times.
func Seconds(days float64) int64 {
	const secondsPerDay = 24 * 60 * 60
	return int64(math.Round(days * secondsPerDay))
}

// FromSerial returns the moment that spreadsheets mean by a number of days.
func FromSerial(days float64) time.Time {
	const firstOfMarch1900 = 61 // they count a 29 February 1900, which did not exist
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if days < firstOfMarch1900 {
		epoch = epoch.AddDate(0, 0, 1)
	}
	return time.Unix(epoch.Unix()+Seconds(days), 0).UTC()
}
