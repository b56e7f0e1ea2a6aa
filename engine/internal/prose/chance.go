package prose

import (
	"fmt"
	"math"
)

// roundingError is more than adding up chances can be out by.
const roundingError = 1e-9

// IsCertain reports whether a chance is 1, but for rounding.
func IsCertain(chance float64) bool { return chance > 1-roundingError }

// Percent writes a chance from 0 to 1. It never rounds a doubt to a certainty.
func Percent(chance float64) string {
	switch rounded := math.Round(100*chance + roundingError); {
	case rounded == 0 && chance > 0:
		return "under 1%"
	case rounded == 100 && !IsCertain(chance):
		return "over 99%"
	default:
		return fmt.Sprintf("%.0f%%", rounded)
	}
}
