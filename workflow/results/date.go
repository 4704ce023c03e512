package results

import (
	"strconv"
	"time"

	"espalier/format/grid"
)

var dateLayouts = []string{"2006-1-2", "2006/1/2", "2.1.2006", "2/1/2006", "1/2/2006", "2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006"}

// plainDate writes a date as 2027-01-02 if it can mean only one day. Any other text stays as it is.
func plainDate(text string) string {
	const firstSerial, lastSerial = 36526, 73050 // the years 2000 to 2099, as spreadsheets count days
	if serial, err := strconv.Atoi(text); err == nil && serial >= firstSerial && serial <= lastSerial {
		return grid.SerialDate(float64(serial)).Format(time.DateOnly)
	}
	plain := text
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			if plain != text && plain != date.Format(time.DateOnly) {
				return text
			}
			plain = date.Format(time.DateOnly)
		}
	}
	return plain
}

// isLater reports whether two texts are plain dates, and the first is the later one.
func isLater(a, b string) bool {
	first, errFirst := time.Parse(time.DateOnly, a)
	second, errSecond := time.Parse(time.DateOnly, b)
	return errFirst == nil && errSecond == nil && first.After(second)
}
