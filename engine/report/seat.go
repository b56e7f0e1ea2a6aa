package report

import (
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// SeatName writes "north-korea" as "North Korea", and "un" as "UN".
func SeatName(seat string) string {
	if len(seat) <= 2 || slices.Contains([]string{"nato", "usa", "ussr"}, seat) {
		return strings.ToUpper(seat)
	}
	return cases.Title(language.English).String(strings.ReplaceAll(seat, "-", " "))
}
