package xlsx

import (
	"fmt"
	"time"

	"github.com/xuri/excelize/v2"
)

// The formats of a date with a time of day.
const (
	minuteFormat = dateFormat + " hh:mm"
	secondFormat = minuteFormat + ":ss"
)

// dateIn returns the date that a text stands for, with its format, if a spreadsheet gives that back as the same text.
// So midnight stays text, as it would come back as the whole day.
func dateIn(text string) (date time.Time, format string, isDate bool) {
	const toTheMinute = "2006-01-02 15:04"
	for _, layout := range []string{time.DateOnly, toTheMinute, time.DateTime} {
		date, err := time.Parse(layout, text)
		// Spreadsheets disagree on the days of 1900, and have none before.
		if err != nil || date.Year() <= 1900 {
			continue
		}
		switch {
		case date.Second() > 0:
			return date, secondFormat, date.Format(time.DateTime) == text
		case date.Hour() > 0 || date.Minute() > 0:
			return date, minuteFormat, date.Format(toTheMinute) == text
		default:
			return date, dateFormat, layout == time.DateOnly
		}
	}
	return time.Time{}, "", false
}

// showTypedTimes lets a date show the time of day that a tester types with it, which its own format would hide.
func (b *workbook) showTypedTimes(cells area) {
	rule := func(format, condition string) excelize.ConditionalFormatOptions {
		return excelize.ConditionalFormatOptions{
			Type:       "formula",
			Criteria:   fmt.Sprintf(condition, cells.first),
			Format:     new(b.conditionalNumberStyle(format)),
			StopIfTrue: true,
		}
	}
	b.check(b.file.SetConditionalFormat(testsSheet, cells.String(), []excelize.ConditionalFormatOptions{
		rule(secondFormat, "SECOND(N(%s))>0"),
		rule(minuteFormat, "MOD(N(%s),1)>0"),
	}))
}
