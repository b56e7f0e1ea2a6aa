package supremacy

import (
	"fmt"

	"github.com/sortie/sortie/engine/report"
)

// A bulletin holds back the narration of one stage. However often a territory changes
// in it, players with their own board are then told only once what to put there.
type bulletin struct {
	game  ctx
	items []newsItem
}

type newsItem struct {
	line    report.Line
	changes []territoryHolds
	reader  seat // nobody, if it is public
}

func (b *bulletin) Emit(e event) { b.game.Emit(e) }

func (b *bulletin) announce(l report.Line, changes []territoryHolds) {
	b.items = append(b.items, newsItem{line: l, changes: changes})
}

func (b *bulletin) tell(who seat, l report.Line) {
	b.items = append(b.items, newsItem{line: l, reader: who})
}

func (b *bulletin) publish() {
	lastChange := map[place]int{}
	for i, item := range b.items {
		for _, change := range item.changes {
			lastChange[change.At] = i
		}
	}
	for i, item := range b.items {
		if item.reader != nobody {
			b.game.Tell(item.reader, item.line)
			continue
		}
		var results []result
		for _, change := range item.changes {
			results = append(results, change)
			if lastChange[change.At] == i {
				item.line.Map = append(item.line.Map, fmt.Sprintf("%s: %s", change.At, change.Territory.describe()))
			}
		}
		b.game.AnnounceResults(item.line, results...)
	}
}
