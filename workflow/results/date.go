package results

import (
	"slices"
	"strconv"
	"time"

	"espalier/internal/dates"
)

// plainDate writes a date as 2027-01-02 if it can mean only one day. Any other text stays as it is.
func plainDate(text string) string {
	const firstSerial, lastSerial = 36526, 73050 // the years 2000 to 2099, as spreadsheets count days
	if serial, err := strconv.Atoi(text); err == nil && serial >= firstSerial && serial <= lastSerial {
		return dates.FromSerial(float64(serial)).Format(time.DateOnly)
	}
	var days []string
	for _, reading := range dates.Readings(text) {
		if day, exists := reading.Time(); exists && !reading.IsUnusual && !reading.HasClock {
			days = append(days, day.Format(time.DateOnly))
		}
	}
	if len(slices.Compact(days)) != 1 {
		return text
	}
	return days[0]
}

// isLater reports whether two texts are plain dates, and the first is the later one.
func isLater(a, b string) bool {
	first, errFirst := time.Parse(time.DateOnly, a)
	second, errSecond := time.Parse(time.DateOnly, b)
	return errFirst == nil && errSecond == nil && first.After(second)
}
