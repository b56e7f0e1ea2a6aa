package calendar

import (
	"strings"
	"testing"
	"time"
)

func TestDay(t *testing.T) {
	now := time.Date(2026, 12, 25, 23, 30, 0, 0, time.UTC) // a Friday
	for words, want := range map[string]string{
		"5 jan":             "2027-01-05",
		"January 5th, 2027": "2027-01-05",
		"the 5th of Jan 27": "2027-01-05",
		"2027-01-05":        "2027-01-05",
		"Tue 5 Jan":         "2027-01-05",
		"15/1":              "2027-01-15",
		"1/15/27":           "2027-01-15",
		"15.01.2027":        "2027-01-15",
		"2/2":               "2027-02-02",
		"25 Dec":            "2026-12-25",
		"tomorrow":          "2026-12-26",
		"3 days":            "2026-12-28",
		"a week":            "2027-01-01",
		"two weeks":         "2027-01-08",
		"Monday":            "2026-12-28",
		"next friday":       "2027-01-01",
		"3 Sept":            "2027-09-03",
		"5/1":               "5 January or 1 May",
		"30 Feb":            "not a day",
		"Jan":               "not a day",
		"soon":              "not a day",
		"1 Jan 2026":        "is past",
		"Mon 5 Jan":         "is a Tuesday",
	} {
		day, err := Day(words, now)
		got := day.Format(time.DateOnly)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", words, got, want)
		}
	}
}

func TestZones(t *testing.T) {
	for lower, want := range map[string]string{
		"america/new_york":     "America/New_York",
		"utc":                  "UTC",
		"africa/dar_es_salaam": "Africa/Dar_es_Salaam",
		"mars/olympus":         "",
		"gmt":                  "GMT",
		"cet":                  "CET",
		"us/eastern":           "US/Eastern",
		"utc+2":                "UTC+0200",
		"gmt-3:30":             "UTC-0330",
		"utc+15":               "",
		"est":                  "",
	} {
		if got, _ := ZoneNamed(lower); got != want {
			t.Errorf("%s: got %q", lower, got)
		}
	}
	if got := time.Unix(0, 0).In(Zone("UTC+0530")).Format("15:04 MST"); got != "05:30 UTC+05:30" {
		t.Error(got)
	}
}
