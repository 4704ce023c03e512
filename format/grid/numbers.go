package grid

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"espalier/internal/dates"
	"espalier/internal/lazyregexp"
)

// numberKind is what a number stands for, going by the format of its cell.
type numberKind int

const (
	plainNumber numberKind = iota
	percentage
	date
	clock // a time of day or a length of time
	truth
)

type numberFormat struct {
	kind numberKind
	// digits is the width that a format such as 000 pads whole numbers to.
	digits       int
	showsSeconds bool
}

type styleSheet struct {
	Formats []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`
}

// numberFormats has one for each style.
func (s styleSheet) numberFormats() []numberFormat {
	own := map[int]numberFormat{}
	for _, format := range s.Formats {
		own[format.ID] = parseFormat(format.Code)
	}
	formats := make([]numberFormat, len(s.Styles))
	for i, style := range s.Styles {
		var found bool
		formats[i], found = own[style.Format]
		if !found {
			formats[i] = builtInFormat(style.Format)
		}
	}
	return formats
}

// builtInFormat goes by the numbers of ECMA-376, part 1, 18.8.30, with the East Asian dates.
func builtInFormat(id int) numberFormat {
	switch id {
	case 9, 10:
		return numberFormat{kind: percentage}
	case 18, 20, 32, 34:
		return numberFormat{kind: clock}
	case 19, 21, 33, 35, 45, 46, 47:
		return numberFormat{kind: clock, showsSeconds: true}
	case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58:
		return numberFormat{kind: date}
	}
	return numberFormat{}
}

var (
	elapsedUnit = lazyregexp.New(`\[(h+|m+|s+)\]`)
	decoration  = lazyregexp.New(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|standard`)
)

func parseFormat(code string) numberFormat {
	code = strings.ToLower(code)
	if code == `"true";"true";"false"` { // LibreOffice's format for the results of comparisons
		return numberFormat{kind: truth}
	}
	code = elapsedUnit.ReplaceAllString(code, "h$1")
	code = decoration.ReplaceAllString(code, "")
	code, _, _ = strings.Cut(code, ";")
	switch {
	case strings.ContainsAny(code, "yd"):
		return numberFormat{kind: date}
	case strings.ContainsAny(code, "hs"):
		return numberFormat{kind: clock, showsSeconds: strings.Contains(code, "s")}
	case strings.Contains(code, "m"):
		return numberFormat{kind: date}
	case strings.Contains(code, "%"):
		return numberFormat{kind: percentage}
	case strings.Trim(code, "0") == "":
		const maxDigits = 30 // so that a long format cannot make every cell long
		return numberFormat{digits: min(len(code), maxDigits)}
	}
	return numberFormat{}
}

const (
	firstDayOf1904 = 1462
	lastDay        = 2_958_465 // 31 December 9999
)

func (f numberFormat) text(number float64, is1904 bool) string {
	switch {
	case f.kind == percentage:
		return numberText(number*100) + "%"
	case f.kind == truth:
		return booleanText(number != 0)
	case f.kind != plainNumber && number >= 0 && number <= lastDay:
		if f.kind == clock {
			return clockText(dates.Seconds(number), f.showsSeconds)
		}
		if is1904 {
			number += firstDayOf1904
		}
		return dateText(dates.FromSerial(number))
	case number >= 0 && number < 1e15 && number == math.Trunc(number):
		digits := strconv.FormatInt(int64(number), 10)
		return strings.Repeat("0", max(0, f.digits-len(digits))) + digits
	}
	return numberText(number)
}

// numberText keeps the 15 digits that spreadsheets keep of what is typed.
func numberText(number float64) string {
	short := strconv.FormatFloat(number, 'G', 15, 64)
	if size := math.Abs(number); size < 1e-9 || size >= 1e21 {
		return short
	}
	number, _ = strconv.ParseFloat(short, 64)
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func booleanText(isTrue bool) string { return strings.ToUpper(strconv.FormatBool(isTrue)) }

func clockText(seconds int64, showsSeconds bool) string {
	text := fmt.Sprintf("%02d:%02d", seconds/3600, seconds/60%60)
	if showsSeconds || seconds%60 != 0 {
		text += fmt.Sprintf(":%02d", seconds%60)
	}
	return text
}

func dateText(moment time.Time) string {
	text := moment.Format(time.DateOnly)
	if hour, minute, second := moment.Clock(); hour+minute+second > 0 {
		text += " " + clockText(int64(hour*3600+minute*60+second), false)
	}
	return text
}

func isoDateText(stored string) string {
	if moment, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(stored, "Z")); err == nil {
		return dateText(moment)
	}
	return strings.ToValidUTF8(stored, "\uFFFD")
}
