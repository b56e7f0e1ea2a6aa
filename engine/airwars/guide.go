package airwars

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
	"github.com/sortie/sortie/orders"
)

// howToWin says who the seat is, how it wins, and how long the game lasts.
func (v view) howToWin() []string {
	var sentences []string
	if v.seat != "" {
		sentences = append(sentences, fmt.Sprintf("You command the air force of %s, the %s, against %s.",
			v.name(v.seat), v.seat, v.name(v.enemy())))
	}
	goal := fmt.Sprintf("%s wins if it ends with a lead of %s or more, and otherwise %s does.",
		v.name(intruder), prose.Count(v.config.Victory.Margin, "point"), v.name(interceptor))
	return without(append(sentences,
		"Each side scores for the enemy's installations that it bombs, and for each enemy unit that is destroyed.",
		marked(goal, v.config.source.House("victory.margin")),
		v.config.decisiveLeads(),
		v.config.length(),
	), "")
}

func (c *config) length() string {
	text := fmt.Sprintf("The game lasts %s of %s.", prose.Count(c.Days, "day"), prose.Count(c.Hours, "hour"))
	if c.rulebook.endsWhenDecided {
		text += " It ends sooner if the result can no longer change."
	}
	return text
}

// inquire answers ODDS, REACH and SCORE.
func (v view) inquire(o orders.Order) (answer []report.Table, refusal string) {
	if o.Verb == "score" {
		return v.scoreTables(), ""
	}
	if v.seat == "" {
		return nil, "Only a player can ask this."
	}
	d := v.draft()
	named := d.units(o)
	switch {
	case !d.onMap(o, "square"), d.problems != nil:
		return nil, d.problems[0].Cause
	case o.Verb == "reach":
		return v.reach(named[0]), ""
	}
	return v.odds(o, named)
}

// marked adds the mark of a house value to a text that rests on one.
func marked(text string, house bool) string {
	if house {
		return text + " [house]"
	}
	return text
}

// addFilled adds a row to a list, if there is anything to say.
func addFilled(t *report.Table, label, text string) {
	if text != "" {
		t.Add(label, text)
	}
}
