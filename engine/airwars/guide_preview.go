package airwars

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/report"
)

// preview says for CHECK what the tasks of an answer would come to.
func (v view) preview(q question, tasks []task) []report.Table {
	d := v.draft()
	d.secrets.Readied = maps.Clone(d.secrets.Readied)
	for _, t := range tasks {
		d.suppose(t)
	}
	switch q.(type) {
	case askPlanning, askFlying:
		if d.pauses {
			return []report.Table{d.pauseTable(tasks)}
		}
		d.Hour = max(1, d.Hour)
		return prose.Filled(slices.Concat([]report.Table{d.deploymentTable()}, d.rehearse(), d.leftOver())...)
	}
	l := d.outlook()
	var tables []report.Table
	for _, t := range tasks {
		tables = append(tables, l.foretell(t)...)
	}
	return prose.Filled(tables...)
}

// suppose changes the draft's view as a task will change the position.
func (d *draft) suppose(t task) {
	switch t := t.(type) {
	case play:
		d.layDown(t.Card, t.At)
	case ready:
		d.secrets.Readied[t.Card] = t.At
	case keep:
		delete(d.secrets.Readied, t.Card)
	case deploy:
		for _, p := range t.Units {
			d.update(d.own.named(p.Unit), func(u *status) {
				u.Where = p.Where
				u.At = p.At
			})
		}
		d.countHeadquarters() // one may have come back
	case filePlan:
		flight := d.own.named(t.Units...)
		d.update(flight, func(u *status) { u.Plan = t.Plan })
		if t.Plan != nil {
			d.stack(flight)
		}
	case setIntercept:
		d.update(d.own.named(t.Units...), func(u *status) { u.Intercept = t.Intercept })
	case propose:
		d.pauses = true
	case setPriorities:
		d.secrets.Priorities = t.Priorities
	case setWait:
		d.secrets.Wait = t.Wait
	}
}

// pauseTable says what comes of a mail after which its question is put again.
func (v view) pauseTable(tasks []task) report.Table {
	t := report.Table{Title: "After these orders"}
	for _, next := range tasks {
		switch next := next.(type) {
		case play:
			t.Add(string(next.Card), v.config.Cards[v.seat][next.Card].String())
		case propose:
			t.Add(v.name(v.enemy())+" is asked to let you", v.describe(next.Changes))
		}
	}
	t.Add("You are next asked", "the same question, once that is done")
	return t
}

func (d *draft) deploymentTable() report.Table {
	t := report.Table{Title: "Deployment"}
	for _, p := range d.deployment().Units {
		from := whereIs(d.before.own.named(p.Unit)[0])
		t.Add(string(p.Unit), fmt.Sprintf("now %s, then %s", from, whereIs(d.own.named(p.Unit)[0])))
	}
	return t
}

// leftOver says what a day's orders leave unused, and when the seat is next asked.
func (d *draft) leftOver() []report.Table {
	t := report.Table{Title: "After these orders"}
	unplanned := d.own.where(func(u unit) bool { return u.canFly() && u.Plan.leg(d.Hour) == idle })
	guards := unplanned.where(func(u unit) bool { return u.Intercept != nil })
	waits := func(name cardName) bool {
		_, readied := d.secrets.Readied[name]
		return readied
	}
	unused := slices.DeleteFunc(slices.Clone(d.secrets.Hand), waits)
	addFilled(&t, "Ready to intercept", guards.String())
	t.Add("Aircraft with no order", prose.OrNone(unplanned.except(guards.holds).String()))
	addFilled(&t, "Cards waiting for a combat", prose.Join(without(d.secrets.Hand, unused...)))
	t.Add("Cards left", prose.OrNone(prose.Join(unused)))
	addFilled(&t, "Resolved first", prose.Join(d.secrets.Priorities))
	t.Add("You are next asked to fly", d.nextAsked())
	return []report.Table{t}
}

func (d *draft) nextAsked() string {
	wait := d.secrets.Wait
	next := d.before.Hour + 1
	if !d.config.Options.HourByHour {
		next = max(next, wait.Until)
	}
	when := fmt.Sprint("in hour ", next)
	switch {
	case d.looks:
		return "at once, when you have seen what the card shows"
	case next > d.config.Hours && d.Day == d.config.Days:
		when = "no more"
	case next > d.config.Hours:
		when = "tomorrow"
	}
	if len(wait.Unless) > 0 && next > d.before.Hour+1 {
		when += ", unless an alarm wakes you: " + prose.Join(wait.Unless)
	}
	return when
}

// foretell says what could come of a task that answers one of the smaller questions.
func (l outlook) foretell(t task) []report.Table {
	switch t := t.(type) {
	case pick:
		return []report.Table{l.pickTable(t)}
	case lose:
		return []report.Table{l.lossTable(t)}
	case fire:
		raiders := l.others.in(airborne).at(t.At)
		table := report.Table{Title: fmt.Sprintf("Odds at %s against %s", t.At, raiders)}
		l.addAA(&table, l.battery(l.seat, l.own, t), len(raiders))
		return []report.Table{table}
	case enact:
		return []report.Table{{Title: "The enemy would", Rows: [][]string{{l.describe(t.Changes)}}}}
	case approach:
		return l.foretell(strike(t))
	case strike:
		table := report.Table{Title: "Odds at " + t.At.String()}
		l.addAttacks(&table, t)
		return []report.Table{table}
	}
	return nil
}

func (v view) pickTable(p pick) report.Table {
	t := report.Table{Title: "The chance of picking each card"}
	deck := without(v.unseen(v.seat), v.secrets.Hand...)
	for _, name := range deck {
		t.Add(fmt.Sprint(name, ", ", chance(p.Cards)/chance(len(deck))), v.config.cardText(v.seat, name))
	}
	return t
}

func (v view) lossTable(losses lose) report.Table {
	t := report.Table{Title: "Losses"}
	for _, u := range v.own.named(losses.Killed...) {
		t.Add(u.String(), fmt.Sprintf("shot down, and %s scores %d", v.name(v.enemy()), v.config.worth(u)))
	}
	taken := v.own.named(slices.Concat(losses.Killed, losses.Aborted)...)
	for _, u := range v.own.named(losses.Aborted...) {
		t.Add(u.String(), "aborts, and is out for the day")
	}
	addFilled(&t, "Still there", v.own.in(airborne).at(taken[0].At).except(taken.holds).faces())
	return t
}
