package millennium

import (
	"fmt"

	"github.com/sortie/sortie/engine/internal/prose"
	"github.com/sortie/sortie/engine/internal/rules"
	"github.com/sortie/sortie/orders"
)

// chooseSEAD asks each firer that has a real choice how to split its result.
func chooseSEAD(c ctx, firers []seat) {
	s := c.State()
	askEach(c, firers, func(who seat) question {
		side := s.Sides[who]
		switch {
		case side.AirResult.size() == 0, s.defense(s.enemy(who)) == 0,
			s.config.Options.SEADNeedsAircraft && len(side.Units[airSuperiority]) == 0:
		case len(s.exposure(s.enemy(who), side.AirResult).stacks) == 0:
			c.Then(s.suppressMost(who, side.AirResult))
		default:
			return askSEAD{}
		}
		return nil
	})
}

// suppressMost spends as much of the given results on SEAD as there is to destroy.
func (o openState) suppressMost(who seat, v airResult) suppress {
	level := o.defense(o.enemy(who))
	kills := min(v.Kills, level)
	return suppress{Seat: who, Aborts: min(v.Aborts, level-kills), Kills: kills}
}

// suppress is Suppression of Enemy Air Defenses. Only aborts can be repaired.
type suppress struct {
	Seat   seat `json:"seat"`
	Aborts int  `json:"aborts"`
	Kills  int  `json:"kills"`
}

func (t suppress) Run(c ctx) {
	used := airResult{Aborts: t.Aborts, Kills: t.Kills}
	if used.size() == 0 {
		return
	}
	s := c.State()
	enemy := s.enemy(t.Seat)
	left := s.Sides[t.Seat].AirResult
	before := s.defense(enemy)
	left.Aborts -= t.Aborts
	left.Kills -= t.Kills
	c.Emit(fired{Seat: t.Seat, AirResult: left})
	c.Emit(defenseChanged{Seat: enemy, By: -used.size(), Repairable: t.Aborts})
	c.Announce(line("%s spends %s on SEAD. The Air Defense of %s falls from %d to %d, with %d of that repairable.",
		s.name(t.Seat), used, s.name(enemy), before, s.defense(enemy), t.Aborts))
}

func (t suppress) order() []string {
	if t.Aborts+t.Kills == 0 {
		return []string{"sead none"}
	}
	return []string{fmt.Sprintf("sead %s, %s", prose.Count(t.Aborts, "abort"), prose.Count(t.Kills, "kill"))}
}

type askSEAD struct{}

func (askSEAD) Form(v view) rules.Form {
	result := v.own().AirResult
	enemy := v.enemy(v.seat)
	exposed := v.exposure(enemy, result)
	f := v.form("sead", fmt.Sprintf("You scored %s. How much of it goes on the enemy's Air Defense?", result))
	f.Choices = []string{
		fmt.Sprintf("Its Air Defense is %d. Each result takes one level: a kill for good, an abort until repaired.",
			v.defense(enemy)),
		"What you do not spend there falls on its air units: " + exposed.String() + ".",
	}
	if !v.config.Options.FirerPicksBoxes {
		f.Choices = append(f.Choices, "The enemy picks which of those are hit, and you cannot.")
	}
	f.Examples = []string{"SEAD all"}
	// By default the aircraft take what they can, and nothing is wasted.
	kills, aborts := exposed.due()
	f.Default = v.suppressMost(v.seat, airResult{Aborts: result.Aborts - aborts, Kills: result.Kills - kills}).order()
	f.Facts["aborts"] = result.Aborts
	f.Facts["kills"] = result.Kills
	f.Facts["enemy-defense"] = v.defense(enemy)
	return f
}

func (askSEAD) Plan(v view, list []orders.Order) ([]task, []orders.Problem) {
	o, problems := onlyOrder(list)
	result := v.own().AirResult
	level := v.defense(v.enemy(v.seat))
	if o.Has("all") {
		switch o.Word("result") {
		case "abort":
			result.Kills = 0
		case "kill":
			result.Aborts = 0
		}
		return []task{v.suppressMost(v.seat, result)}, problems
	}
	t := suppress{Seat: v.seat}
	for _, item := range o.Each("result") {
		if item.Word("result") == "kill" {
			t.Kills += item.Int("n", 0)
		} else {
			t.Aborts += item.Int("n", 0)
		}
	}
	if t.Aborts > result.Aborts || t.Kills > result.Kills {
		problems = append(problems, o.Refuse("You scored %s. Spend no more than that.", result))
	} else if t.Aborts+t.Kills > level {
		problems = append(problems, o.Refuse(
			"The enemy's Air Defense is %d and cannot go below 0. Spend no more than that.",
			level))
	}
	return []task{t}, problems
}
