package tabletop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

func (v view) page() report.Page {
	return report.Page{
		Title: cmp.Or(v.Label, fmt.Sprint("turn ", v.Turn)),
		Tables: prose.Filled(
			v.moveTable(), v.handTable(), v.handSizes(), v.deckTable(), v.openPiles(), v.counterTable(), v.fileTable()),
	}
}

func (v view) moveTable() report.Table {
	if v.Agreed != nil {
		return report.Table{Title: "The end", Rows: [][]string{{"Result", v.Agreed.String() + ", by agreement"}}}
	}
	t := report.Table{Title: "The move"}
	t.Add("With", string(v.holder()))
	for _, q := range v.Questions {
		t.Add(fmt.Sprintf("%s asks %s", title(q.From), q.To), q.Text)
	}
	if v.Round != nil {
		t.Add("First", "a sealed round of "+prose.Spell(v.Round.Seats))
	}
	if playing := without(v.Seats, v.Out...); len(playing) > 2 {
		t.Add("Order of play", prose.Spell(playing))
	}
	for _, who := range v.Seats {
		if vote, cast := v.voteOf(who); cast {
			t.Add(title(who)+" proposes", vote.String())
		}
	}
	return t
}

func (v view) handTable() report.Table {
	t := report.Table{Title: "Your hand"}
	for _, name := range rules.Keys(v.Decks) {
		for _, r := range runsOf(v.Decks[name][handOf(v.seat)]) {
			t.Add(name, v.inFull(r))
		}
	}
	return t
}

// inFull names a card with its notes.
func (v view) inFull(r run) string {
	c := v.card(r.id)
	return strings.TrimSpace(r.times(c.String()) + " " + c.Notes)
}

func (v view) handSizes() report.Table {
	t := report.Table{Title: "Hands"}
	for _, who := range v.Seats {
		if len(v.Decks) > 0 {
			t.Add(string(who), cmp.Or(backs(v.hand(who, "")), "empty"))
		}
	}
	return t
}

func (v view) deckTable() report.Table {
	t := report.Table{Title: "Decks"}
	for _, name := range rules.Keys(v.Decks) {
		d := v.Decks[name]
		text := fmt.Sprintf("%d to draw, %d discarded", d.left(), len(d[faceUp])+len(d[faceDown]))
		if n := len(d[faceDown]); n > 0 {
			text += fmt.Sprintf(" (%d face down)", n)
		}
		t.Add(name, text)
	}
	return t
}

func (v view) openPiles() report.Table {
	t := report.Table{Title: "Face up"}
	add := func(label string, ids []cardID) {
		if len(ids) > 0 {
			t.Add(label, v.list(ids))
		}
	}
	for _, who := range v.Seats {
		inPlay := v.cardsIn(func(_ string, where place) bool { return where == before(who) })
		add("In play for "+string(who), idsOf(inPlay))
	}
	for _, name := range rules.Keys(v.Decks) {
		add("Discards of "+name, v.Decks[name][faceUp])
		add("Removed from "+name, v.Decks[name][removed])
	}
	return t
}

func (v view) counterTable() report.Table {
	t := report.Table{Title: "Counters"}
	for _, name := range rules.Keys(v.Counters) {
		t.Add(name, fmt.Sprint(v.Counters[name]))
	}
	return t
}

func (v view) fileTable() report.Table {
	const mostShown = 3
	t := report.Table{Title: "Latest files"}
	for _, file := range slices.Backward(v.Files[max(0, len(v.Files)-mostShown):]) {
		t.Add("From "+string(file.Seat), fmt.Sprintf("%s, %s, SHA-256 %.12s...", file.Name, sizeOf(file), file.SHA256))
	}
	return t
}
