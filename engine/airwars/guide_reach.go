package airwars

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/engine/report"
)

// reach answers REACH.
func (v view) reach(u unit) []report.Table {
	v.Hour = v.nextHourToFly()
	t := report.Table{Title: "Reach of " + force{u}.faces()}
	switch {
	case u.At == "":
		t.Add(fmt.Sprintf("It is %s, and so goes nowhere yet.", whereIs(u)))
	case !u.flies():
		free := rules.Where(v.config.grid.squares(), func(q square) bool { return v.obstacle(u, q, v.own) == "" })
		t.Add("In planning, PLACE moves it to any of", prose.Join(free))
	case !u.canFly() || v.Hour > v.config.Hours:
		t.Add("It cannot fly again today.")
	default:
		return []report.Table{v.reachList(t, u), v.reachMap(u)}
	}
	return []report.Table{t}
}

// nextHourToFly returns the hour of the seat's next Flying segment.
func (v view) nextHourToFly() int {
	hasFlown := v.Phasing == v.seat && len(v.Sides[v.seat].Trails) > 0
	if v.Hour == 0 || hasFlown || v.seat == intruder && v.Phasing == interceptor {
		return v.Hour + 1
	}
	return v.Hour
}

// arrivalAt returns the hour in which an aircraft that sets out now gets to a square,
// and whether it could then still land in time.
func (v view) arrivalAt(u unit, q square) (hour int, safe bool) {
	return v.Hour + v.chase(u, q).hoursOut(u.At) - 1, v.canVisit(u, q)
}

func (v view) reachList(t report.Table, u unit) report.Table {
	t.Add("Sets out", fmt.Sprintf("from %s in hour %d, and must land by hour %d", u.At, v.Hour, v.deadline(u)))
	var targets, stacks []string
	for _, p := range v.targetSheet(v.enemy()) {
		if hour, safe := v.arrivalAt(u, p.At); safe {
			targets = append(targets, fmt.Sprintf("%s at %s in hour %d", p, p.At, hour))
		}
	}
	for _, q := range v.others.in(airborne).squares() {
		if hour, safe := v.arrivalAt(u, q); safe && hour == v.Hour {
			stacks = append(stacks, q.String())
		}
	}
	t.Add("Installations", prose.OrNone(prose.Join(targets)))
	addFilled(&t, "Enemy aircraft in one move", prose.Join(stacks))
	t.Add("Not counted", "enemy aircraft in the way, the stacking limit, and bases that are full")
	return t
}

func (v view) reachMap(u unit) report.Table {
	return v.config.grid.table("Hour of arrival, where it can still get home", func(q square) string {
		if hour, safe := v.arrivalAt(u, q); safe {
			return fmt.Sprint(hour)
		}
		return "-"
	})
}
