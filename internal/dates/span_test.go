package dates_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"espalier/internal/dates"
	"espalier/testkit/treetest"
)

func TestADateIsRewrittenOnlyIfItHasOneMeaning(t *testing.T) {
	for text, want := range map[string]string{
		"15/1/2027":           "2027-01-15",
		"1/15/2027":           "2027-01-15",
		"1.2.2027":            "2027-02-01",
		"2/2/2027":            "2027-02-02",
		"5 Jan 2027 2:30 PM":  "2027-01-05 14:30",
		"2027-01-05T14:30:00": "2027-01-05 14:30",
		"2027-01-05 14:30:07": "2027-01-05 14:30:07",
		"36526":               "2000-01-01",
		"36525":               "36525",
		"1/2/2027":            "1/2/2027",
		"2027-02-30":          "2027-02-30",
		"5 Jan":               "5 Jan",
		"Monday":              "Monday",
		"":                    "",
	} {
		if got := dates.Plain(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestASpanCoversEveryMeaning(t *testing.T) {
	for text, want := range map[string][2]string{
		"2027-01-05":       {"2027-01-05 00:00:00", "2027-01-05 23:59:59"},
		"2027-01-05 14:30": {"2027-01-05 14:30:00", "2027-01-05 14:30:00"},
		"1/2/2027":         {"2027-01-02 00:00:00", "2027-02-01 23:59:59"},
		"2/1/2027 9:00":    {"2027-01-02 09:00:00", "2027-02-01 09:00:00"},
	} {
		span := dates.SpanOf(text)
		if got := [2]string{span.First.Format(time.DateTime), span.Last.Format(time.DateTime)}; got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	known, unknown := dates.SpanOf("2027-01-05"), dates.SpanOf("soon")
	if unknown != (dates.Span{}) || unknown.IsBefore(known) || known.IsBefore(unknown) {
		t.Errorf("a text that is no date has the span %v, or an order", unknown)
	}
}

func TestNoSpellingPutsALaterMomentFirst(t *testing.T) {
	layouts := rapid.SampledFrom([]string{
		time.DateOnly, time.DateTime, "1/2/2006", "2/1/2006 15:04", "2.1.2006", "2 Jan 2006", "1/2/06", "02.01.06",
	})
	minutes := rapid.IntRange(0, 400*24*60)
	treetest.Check(t, func(t *rapid.T) {
		early := time.Date(2027, 1, 1, 0, minutes.Draw(t, "start"), 0, 0, time.UTC)
		late := early.Add(time.Duration(minutes.Draw(t, "wait")) * time.Minute)
		earlyText, lateText := early.Format(layouts.Draw(t, "early")), late.Format(layouts.Draw(t, "late"))
		span := dates.SpanOf(earlyText)
		if early.Before(span.First) || early.After(span.Last) || dates.SpanOf(dates.Plain(earlyText)) != span {
			t.Fatalf("%q has the span %v", earlyText, span)
		}
		if dates.SpanOf(lateText).IsBefore(span) {
			t.Fatalf("%q counts as before %q", lateText, earlyText)
		}
	})
}
