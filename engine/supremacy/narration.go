package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// line returns a line of narration. It may start with a name such as "the warlord".
func line(format string, a ...any) report.Line {
	return report.Line{Text: prose.Capital(fmt.Sprintf(format, a...))}
}

var (
	attacks = noun{one: "attack", many: "attacks"}
	dice    = noun{one: "die", many: "dice"}
)

type noun struct{ one, many string }

func (w noun) count(n int) string {
	if n == 1 {
		return "1 " + w.one
	}
	return fmt.Sprintf("%d %s", n, w.many)
}
