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

// name returns a territory's owner as a sentence names it.
func name(who seat) string {
	switch who {
	case nobody:
		return "nobody"
	case warlord:
		return "the warlord"
	default:
		return prose.Capital(string(who))
	}
}

func seatNames(seats []seat) string {
	names := make([]string, len(seats))
	for i, who := range seats {
		names[i] = name(who)
	}
	return prose.Join(names)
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
