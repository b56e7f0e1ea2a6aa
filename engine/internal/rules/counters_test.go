package rules

import (
	"strings"
	"testing"
)

func TestCounterName(t *testing.T) {
	for printed, want := range map[string]string{
		"6 Mtn Div":             "6-Mtn-Div",
		"6 Mtn. Div.":           "6-Mtn-Div",
		"1/XVI":                 "1/XVI",
		"1 / XVI":               "1/XVI",
		" XV  Corps ":           "XV-Corps",
		"Spitfire":              "Spitfire",
		"F4F":                   "F4F",
		"Bf 109":                "Bf-109",
		"1-Arm":                 "1-Arm",
		"":                      "",
		"/XVI":                  "",
		"<b>":                   "",
		"A, B":                  "",
		strings.Repeat("x", 25): "",
	} {
		got, err := CounterName(printed)
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q and %v, want %q", printed, got, err, want)
		}
	}
}
