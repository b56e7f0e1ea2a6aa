package nthfleet

import (
	"fmt"

	"github.com/sortie/sortie/engine/report"
)

func line(format string, a ...any) report.Line {
	return report.Line{Text: fmt.Sprintf(format, a...)}
}

// houseLine is narration that rests on a rule or a value of ours.
func houseLine(format string, a ...any) report.Line {
	return report.Line{Text: fmt.Sprintf(format, a...), House: true}
}
